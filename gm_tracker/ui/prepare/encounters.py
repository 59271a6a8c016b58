"""The sections about fights and scenes: all of them, one that is being built, and a recap."""

from collections.abc import Sequence
from functools import partial
from textwrap import shorten

from gm_tracker.core import fights
from gm_tracker.core.records import Character, Fight, Side
from gm_tracker.core.state import State
from gm_tracker.storage.log_reader import LogFilter
from gm_tracker.text.campaign import cast_size, fight_name, fight_stage
from gm_tracker.text.characters import standing_in_fight
from gm_tracker.text.highlights import by_kind
from gm_tracker.text.language import _
from gm_tracker.text.rich import Tone, join, toned
from gm_tracker.transfer.documents.document import Document
from gm_tracker.transfer.documents.recap import recap_document
from gm_tracker.transfer.documents.sheets import fight_document
from gm_tracker.transfer.reports.report import title_of
from gm_tracker.ui.dialogs.command import commands_for
from gm_tracker.ui.prepare.characters import Characters
from gm_tracker.ui.prepare.contents import long_date
from gm_tracker.ui.prepare.fights import open_new_fight, prepare_again
from gm_tracker.ui.prepare.listing import Heading
from gm_tracker.ui.prepare.section import Act, Desk, Listed, Section
from gm_tracker.ui.widgets.progress import with_progress

_LONGEST_NOTES = 200
_AS_IN_PLAY = ("ungroup", "duplicate", "shelve", "counters", "duplicate_fight", "delete_fight")


def in_listed_order(state: State) -> list[Fight]:
    """Those still to be played, then those that have ended, the latest first."""
    return sorted(
        state.every(Fight), key=lambda each: (each.ended, -each.id if each.ended else each.id)
    )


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
                lambda: context.work_on(self.several()[0].id, fights.delete),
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


class Building(Characters):
    """A fight or a scene that has not ended."""

    fight: int

    def __init__(self, desk: Desk, fight: int) -> None:
        super().__init__(desk)
        self.fight = fight

    def title(self) -> str:
        return fight_name(self.context.state.fight.name)

    def items(self) -> list[Character]:
        return self.context.state.characters(self.context.state.present)

    def tags(self, character: Character) -> Sequence[str]:
        state = self.context.state
        is_here = state.find(Character, character.id) and character.id in state.present
        return standing_in_fight(state, character) if is_here else ()

    def tags_title(self) -> str:
        return _("State")

    def note(self) -> str:
        state = self.context.state
        foes = [each.who for each in self.items() if each.side is not Side.PARTY]
        against = by_kind(foes) if foes else _("Add its cast here, or from the library.")
        return join(
            [against, toned(shorten(state.fight.notes, _LONGEST_NOTES, placeholder="…"), Tone.DIM)],
            "\n",
        )

    def documents(self) -> list[Document]:
        return [fight_document(self.context.state), *super().documents()]

    def acts(self) -> list[Act]:
        own = {each.name for each in commands_for(self.context.state.game).commands()}
        forecast = [Act(_("Forecast"), command="forecast", button="plain")]
        return [
            Act(_("Add"), command="add", button="plain"),
            Act(_("Group"), command="group", button="plain"),
            Act(_("Hide"), command="hide", button="plain"),
            Act(_("Notes"), command="rename_fight", button="plain"),
            *(forecast if "forecast" in own else ()),
            Act(_("Play it"), self._play, "initiative", button="primary"),
            *super().acts(),
            Act(_("State"), command="states"),
            Act(_("Remove"), command="remove"),
            *(Act("", command=name) for name in _AS_IN_PLAY),
        ]

    def _play(self) -> None:
        self.context.session.perform(partial(fights.show, fight=self.fight))
        self.desk.play()


class Recap(Section):
    """Of an evening, or of a fight that has ended."""

    def __init__(self, desk: Desk, part: LogFilter) -> None:
        super().__init__(desk)
        self.part, self._for_players = part, False
        self._made: tuple[object, Document | None] = (None, None)

    def title(self) -> str:
        if evening := self.part.evening:
            return _("The evening of {date}").format(date=long_date(evening.date))
        return title_of(self.context.state, self.part.fight)

    def documents(self) -> list[Document]:
        session, title = self.context.session, self.title() if self.part.evening else ""
        if self._made[0] != (source := (session.last_entry, self._for_players)):
            work = partial(recap_document, session, self.part, title, self._for_players)
            self._made = (source, with_progress(_("Reading…"), work))
        return list(filter(None, self._made[1:]))

    def acts(self) -> list[Act]:
        fight = self.context.state.find(Fight, self.part.fight or 0)
        other = _("Show the GM’s") if self._for_players else _("Show the players’")
        again = (
            [
                Act(
                    _("Prepare it again"),
                    partial(prepare_again, self.context, fight),
                    "duplicate_fight",
                    button="plain",
                )
            ]
            if fight
            else []
        )
        return [
            Act(other, self._switch_reader, "hide", button="plain"),
            Act(_("Whole log"), partial(self.desk.play, self.part), key="L", button="plain"),
            *again,
        ]

    def _switch_reader(self) -> None:
        self._for_players = not self._for_players
        self.desk.refresh()
