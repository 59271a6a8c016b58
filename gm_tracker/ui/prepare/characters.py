"""The sections that list characters: the party, those who recur, and the library.

Their dialogs are loaded on first use, so that Prepare opens sooner.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.records import Character, Creature, Side
from gm_tracker.core.typed.names import Namer
from gm_tracker.play.commands.base import Command
from gm_tracker.play.commands.cast import Add, AddRegular, Join, Remove
from gm_tracker.play.commands.edits import AddCreature, DeleteCreatures
from gm_tracker.play.commands.running import Aside
from gm_tracker.play.flows.asker import Asker
from gm_tracker.text.campaign import fight_name
from gm_tracker.text.games import kind_of
from gm_tracker.text.language import _, pgettext
from gm_tracker.text.log import step_name
from gm_tracker.text.sheets import Statistic
from gm_tracker.transfer.campaigns import creatures_by_name
from gm_tracker.ui.dialogs.joining import follow_up
from gm_tracker.ui.dock.asking import open_dialog
from gm_tracker.ui.dock.game_forms import forms_for, new_member
from gm_tracker.ui.prepare.listing import Heading
from gm_tracker.ui.prepare.section import Act, Desk, Listed

if TYPE_CHECKING:  # Opening Prepare prints nothing.
    from gm_tracker.transfer.documents.document import Document

_STATISTIC_WIDTH = 48


def _statistic(statistic: Statistic, rank: int) -> Heading:
    def read(character: Character) -> tuple[int | None, str]:
        return statistic.read(character.sheet) if character.sheet else (None, "")

    return Heading(
        statistic.short,
        max(_STATISTIC_WIDTH, 8 * len(statistic.short) + 24),
        lambda each: read(each)[1],
        lambda each: read(each)[0],
        tip=statistic.name,
        gives_way=rank,
    )


class Characters(Listed):
    def tags(self, character: Character) -> Sequence[str]:
        return character.tags

    def tags_title(self) -> str:
        return _("Tags")

    def headings(self) -> list[Heading]:
        game, statistics = self.context.state.game, self.context.words.statistics()
        return [
            Heading(_("Name"), 180, lambda each: each.name, stretches=True),
            Heading(_("Kind"), 132, partial(kind_of, game), gives_way=2 + len(statistics)),
            *(_statistic(each, 1 + len(statistics) - at) for at, each in enumerate(statistics)),
            Heading(
                self.tags_title(),
                150,
                lambda each: ", ".join(self.tags(each)),
                tags=self.tags,
                stretches=True,
                gives_way=1,
            ),
        ]

    def searchable(self, item: Character) -> str:
        kind = kind_of(self.context.state.game, item)
        return " ".join((item.name, item.alias, item.player, kind, *self.tags(item), item.notes))

    def documents(self) -> "list[Document]":
        from gm_tracker.transfer.documents.sheets import sheet_document

        chosen = self.several()[:1] if self.desk.chosen() else []
        return [sheet_document(self.context.state, each) for each in chosen]

    def acts(self) -> list[Act]:
        return [
            Act(_("Edit"), self._edit, "edit", "Enter"),
            Act(_("Powers"), self._edit_abilities, "abilities"),
            Act("", self._edit_portrait, "portrait"),
        ]

    def create(
        self, title: str, model: Character, add: Callable[[Character], Command], is_new: bool = True
    ) -> None:
        from gm_tracker.ui.dialogs.character import ask_character

        def flow(ask: Asker) -> Command:
            ask.set_title(title)
            return add(ask_character(ask, model, is_new))

        open_dialog(self.context, flow)

    def _edit(self) -> None:
        from gm_tracker.ui.dialogs.character import ask_edit

        open_dialog(self.context, partial(ask_edit, character=self.several()[0], has_tags=True))

    def _edit_abilities(self) -> None:
        from gm_tracker.ui.dialogs.abilities import ask_abilities

        open_dialog(self.context, partial(ask_abilities, everyone=self.several()[:1]))

    def _edit_portrait(self) -> None:
        from gm_tracker.ui.dialogs.portrait import open_portrait

        open_portrait(self.context, self.several()[0])

    def bringing(self, create: Callable[[], object], add: Callable[[], object]) -> list[Act]:
        """New sheets come in, and go on to the fight that is being built."""
        target = self.desk.target
        label = (
            _("Add to {fight}").format(fight=fight_name(target.name))
            if target
            else _("Add to a new fight")
        )
        return [
            Act(_("New"), create, "create", button="plain"),
            Act(_("Import"), command="import", button="plain"),
            Act(label, add, "add", button="primary", short=_("Add to the fight")),
        ]

    def bring_in(self, command: Command) -> None:
        target, before = self.desk.target, self.context.state
        self.context.session.perform(
            command, Aside(target.id if target else None, needs_fight=True)
        )
        if undone := self.context.session.would_undo():
            self.context.informed.emit(step_name(before.game, undone))
        follow_up(self.context, before)


class Regulars(Characters):
    """The party, or else those who recur."""

    def __init__(self, desk: Desk, is_party: bool) -> None:
        super().__init__(desk)
        self._is_party = is_party

    def title(self) -> str:
        return _("Party") if self._is_party else pgettext("characters", "Recurring")

    def items(self) -> list[Character]:
        regulars = self.context.state.characters(self.context.state.campaign.regulars)
        return [each for each in regulars if (each.side is Side.PARTY) == self._is_party]

    def tags(self, character: Character) -> Sequence[str]:
        absent = _("Absent") if character.absent else ""
        return [*filter(None, (absent, character.player)), *character.tags]

    def when_empty(self) -> str:
        if self._is_party:
            return _("No player’s character yet. Choose New, or import a roster.")
        return _(
            "Someone who recurs keeps their wounds from fight to fight. Choose New to add one."
        )

    def acts(self) -> list[Act]:
        return [
            *self.bringing(self._create, self._join),
            *super().acts(),
            Act(_("State"), command="states"),
            Act(_("Remove"), self._remove, "remove"),
            Act("", command="shelve"),
        ]

    def _create(self) -> None:
        forms = forms_for(self.context.state.game)
        title, model = _("New recurring character"), Character(name="", sheet=forms.new_enemy())
        if self._is_party:
            title = _("New player’s character")
            model = new_member(self.context.state.game, "")
        self.create(title, model, AddRegular)

    def _join(self) -> None:
        self.bring_in(Join(tuple(each.id for each in self.several())))

    def _remove(self) -> None:
        self.context.session.perform(Remove(tuple(each.id for each in self.several())), Aside(None))


class Library(Characters):
    takes_count = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._known: tuple[list[Creature] | None, list[Character]] = (None, [])

    def title(self) -> str:
        return _("Library")

    def items(self) -> list[Character]:
        """Most steps leave it alone, and thousands take a while to sort."""
        state = self.context.state
        if (creatures := state.every(Creature)) != self._known[0]:
            self._known = creatures, creatures_by_name(state)
        return self._known[1]

    def acts(self) -> list[Act]:
        return [
            *self.bringing(self._create, self._add),
            *super().acts(),
            Act(_("Duplicate"), self._duplicate, "duplicate"),
            Act(_("Delete"), self._delete, "remove"),
        ]

    def _create(self) -> None:
        model = Character(name="", sheet=forms_for(self.context.state.game).new_enemy())
        self.create(_("New creature"), model, AddCreature)

    def _duplicate(self) -> None:
        model = self.several()[0]
        name = Namer(each.name for each in self.items()).free(model.name)
        self.create(_("New creature"), replace(model, id=0, name=name), AddCreature, is_new=False)

    def _add(self) -> None:
        models, count = self.several(), self.desk.take_count()
        self.bring_in(Add(tuple(models), count))

    def _delete(self) -> None:
        chosen = self.several()
        if not (own := [each.id for each in chosen if each.id]):
            raise Refusal(Fault.SHIPPED_CREATURE, name=chosen[0].name)
        self.context.make_step(DeleteCreatures(tuple(own)))
