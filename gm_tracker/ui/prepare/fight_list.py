"""The section that lists every fight and scene."""

from functools import partial

from gm_tracker.core.records import Fight
from gm_tracker.play.commands.fights import DeleteFight
from gm_tracker.text.campaign import cast_size, fight_name, fight_stage
from gm_tracker.text.language import _
from gm_tracker.ui.prepare.fights import in_listed_order, open_new_fight, prepare_again
from gm_tracker.ui.prepare.listing import Heading
from gm_tracker.ui.prepare.section import Act, Listed


class Fights(Listed):
    def title(self) -> str:
        return _("Fights and scenes")

    def items(self) -> list[Fight]:
        return in_listed_order(self.context.state)

    def _size(self, fight: Fight) -> int:
        return cast_size(self.context.state, fight)

    def headings(self) -> list[Heading]:
        return [
            Heading(_("Name"), 180, lambda each: fight_name(each.name), stretches=True),
            Heading(
                _("State"), 110, lambda each: fight_stage(self.context.state, each), gives_way=1
            ),
            Heading(_("Cast"), 90, lambda each: str(self._size(each)), self._size, gives_way=3),
            Heading(
                _("Notes"),
                240,
                lambda each: " ".join(each.notes.split()),
                stretches=True,
                gives_way=2,
            ),
        ]

    def searchable(self, item: Fight) -> str:
        return f"{fight_name(item.name)} {item.notes}"

    def when_empty(self) -> str:
        return _("No fight yet. Choose New, then fill it from the library.")

    def acts(self) -> list[Act]:
        context = self.context
        return [
            Act(_("New"), partial(open_new_fight, context), "create", button="plain"),
            Act(
                _("Duplicate"),
                lambda: prepare_again(context, self.several()[0]),
                "duplicate",
                button="plain",
            ),
            Act(
                _("Delete"),
                lambda: context.session.perform(DeleteFight(self.several()[0].id)),
                "remove",
                button="plain",
            ),
            Act(
                _("Open"),
                lambda: self.desk.open_fight(self.several()[0].id),
                "edit",
                "Enter",
                "primary",
            ),
        ]
