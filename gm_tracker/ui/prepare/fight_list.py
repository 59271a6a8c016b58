"""The section that lists every fight and scene."""

from collections.abc import Callable
from functools import partial

from gm_tracker.core.fight import hunts
from gm_tracker.core.records import Fight
from gm_tracker.play.commands.base import Command
from gm_tracker.play.commands.fights import DeleteFight
from gm_tracker.play.commands.hunts import PlaceScene
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.questions.options import Option
from gm_tracker.text.campaign import cast_size, fight_name, fight_stage
from gm_tracker.text.language import _, pgettext
from gm_tracker.ui.dock.asking import open_dialog, pick
from gm_tracker.ui.prepare.fights import in_listed_order, open_new_fight, prepare_again
from gm_tracker.ui.prepare.listing import Heading
from gm_tracker.ui.prepare.section import Act, Listed
from gm_tracker.ui.widgets.markdown import gist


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
                lambda each: gist(each.notes),
                stretches=True,
                gives_way=2,
            ),
        ]

    def searchable(self, item: Fight) -> str:
        return f"{fight_name(item.name)} {item.notes}"

    def when_empty(self) -> str:
        return _("No fight yet. Choose New, then fill it from the library.")

    def acts(self) -> list[Act]:
        return [
            Act(_("New"), partial(open_new_fight, self.context), "create", button="plain"),
            Act(self.context.words.hunt_words().new, command="new_hunt", button="plain"),
            *self.scene_acts(),
        ]

    def scene_acts(self) -> list[Act]:
        def on_chosen(do: Callable[[Fight], object]) -> Callable[[], object]:
            return lambda: do(self.several()[0])

        again = on_chosen(partial(prepare_again, self.context))
        delete = on_chosen(lambda fight: self.context.session.perform(DeleteFight(fight.id)))
        go = on_chosen(lambda fight: self.desk.go_to(fight.id))
        return [
            Act(pgettext("a scene", "Move"), on_chosen(self._move_to), key="M", button="plain"),
            Act(_("Duplicate"), again, "duplicate", button="plain"),
            Act(_("Delete"), delete, "remove", button="plain"),
            Act(_("Open"), go, "edit", "Enter", "primary"),
        ]

    def _move_to(self, fight: Fight) -> None:
        others = (each for each in hunts.every(self.context.state) if each.id != fight.hunt)
        options = [Option(each.name, PlaceScene(fight.id, each.id)) for each in others]
        options.append(Option(_("On its own"), PlaceScene(fight.id, None)))

        def flow(ask: Asker) -> Command:
            ask.set_title(fight_name(fight.name))
            return pick(ask, _("Move to"), options, primary=_("Choose"))

        open_dialog(self.context, flow)
