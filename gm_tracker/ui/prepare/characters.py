"""The sections that list characters: the party, those who recur, and the library."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from gm_tracker.core.characters import cast, library
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight import fights
from gm_tracker.core.records import Character, Creature, Side
from gm_tracker.core.state import Action, Draft
from gm_tracker.core.typed.names import Namer, fold
from gm_tracker.text.campaign import fight_name
from gm_tracker.text.games import kind_of
from gm_tracker.text.language import _, pgettext
from gm_tracker.text.log import step_name
from gm_tracker.text.sheets import Statistic
from gm_tracker.transfer.campaigns import all_creatures
from gm_tracker.transfer.documents.document import Document
from gm_tracker.transfer.documents.sheets import sheet_document
from gm_tracker.ui.dialogs.character import Saver, sheet_stage
from gm_tracker.ui.dialogs.joining import follow_up
from gm_tracker.ui.dialogs.portrait import open_portrait
from gm_tracker.ui.dock.game_forms import forms_for
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.prepare.library import ask_abilities_of
from gm_tracker.ui.prepare.listing import Heading
from gm_tracker.ui.prepare.section import Act, Desk, Listed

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
    def save(self, draft: Draft, character: Character) -> None:
        cast.edit(draft, character)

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

    def documents(self) -> list[Document]:
        chosen = self.several()[:1] if self.desk.chosen() else []
        return [sheet_document(self.context.state, each) for each in chosen]

    def acts(self) -> list[Act]:
        return [
            Act(_("Edit"), self._edit, "edit", "Enter"),
            Act(_("Powers"), self._edit_abilities, "abilities"),
            Act("", lambda: open_portrait(self.context, self.several()[0], self.save), "portrait"),
        ]

    def open_sheet(self, title: str, model: Character, is_new: bool, save: Saver) -> None:
        panel = Panel.on(self.context)
        panel.set_title(title)
        panel.ask(sheet_stage(panel, model, is_new, save))

    def _edit(self) -> None:
        character = self.several()[0]
        self.open_sheet(_("Edit {name}").format(name=character.name), character, False, self.save)

    def _edit_abilities(self) -> None:
        character = self.several()[0]
        ask_abilities_of(Panel.on(self.context), character, self.save)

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

    def bring_in(self, action: Action) -> None:
        target, before = self.desk.target, self.context.state

        def joining(draft: Draft) -> None:
            fights.ensure(draft)
            action(draft)

        self.context.work_on(target.id if target else None, joining)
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
            model = Character(name="", side=Side.PARTY, sheet=forms.new_member())
        self.open_sheet(title, model, True, cast.add_regular)

    def _join(self) -> None:
        chosen = self.several()

        def join(draft: Draft) -> None:
            if not (members := [each.id for each in chosen if each.id not in draft.present]):
                raise Refusal(Fault.ALREADY_IN_FIGHT, name=chosen[0].name)
            cast.join(draft, members)

        self.bring_in(join)

    def _remove(self) -> None:
        self.context.work_on(
            None, partial(cast.remove, members=[each.id for each in self.several()])
        )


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
            self._known = (
                creatures,
                sorted(all_creatures(state), key=lambda each: fold(each.name)),
            )
        return self._known[1]

    def save(self, draft: Draft, character: Character) -> None:
        library.edit(draft, character)

    def acts(self) -> list[Act]:
        return [
            *self.bringing(self._create, self._add),
            *super().acts(),
            Act(_("Duplicate"), self._duplicate, "duplicate"),
            Act(_("Delete"), self._delete, "remove"),
        ]

    def _create(self) -> None:
        model = Character(name="", sheet=forms_for(self.context.state.game).new_enemy())
        self.open_sheet(_("New creature"), model, True, self.save)

    def _duplicate(self) -> None:
        model = self.several()[0]
        name = Namer(each.name for each in self.items()).free(model.name)
        self.open_sheet(_("New creature"), replace(model, id=0, name=name), False, self.save)

    def _add(self) -> None:
        models, count = self.several(), self.desk.take_count()
        self.bring_in(lambda draft: [cast.add(draft, each, count) for each in models])

    def _delete(self) -> None:
        chosen = self.several()
        if not (own := [each.id for each in chosen if each.id]):
            raise Refusal(Fault.SHIPPED_CREATURE, name=chosen[0].name)
        self.context.make_step(partial(library.delete, creatures=own))
