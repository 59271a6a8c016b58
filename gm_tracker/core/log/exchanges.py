"""Log entries, and the exchanges that they are read in."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import takewhile
from typing import NamedTuple

from gm_tracker.core.log import events, free_rolls
from gm_tracker.core.log.events import (
    Cancelled,
    Corrected,
    Event,
    KeptSecret,
    Mark,
    Roll,
    StruckOut,
    Undone,
    Withdrawn,
)
from gm_tracker.core.records import Redaction, Who

SHARED_EVENTS: tuple[type[Event], ...] = tuple(
    kind
    for module in (events, free_rolls)
    for kind in vars(module).values()
    if isinstance(kind, type)
    and issubclass(kind, Event)
    and kind.__module__ == module.__name__
    and kind not in (Event, Roll, Mark, events.Caution, events.OfTheSheet)
)


def kind_of(event: Event | type[Event]) -> str:
    return str(event.__struct_config__.tag)


class Entry(NamedTuple):
    number: int
    exchange: int
    """Shared by the rolls and events of one step: the number of the first of them."""
    time: str
    """ISO 8601, in local time with its offset."""
    fight: int | None
    round: int
    event: Event
    redaction: Redaction


class Standing(StrEnum):
    DONE = "done"
    UNFINISHED = "unfinished"
    CANCELLED = "cancelled"
    UNDONE = "undone"
    CORRECTED = "corrected"
    STRUCK_OUT = "struck_out"

    @property
    def came_to_nothing(self) -> bool:
        return self in (Standing.UNFINISHED, Standing.CANCELLED, Standing.UNDONE)


class Exchange(NamedTuple):
    """The entries of one step, or the rolls of one that never became a step."""

    entries: tuple[Entry, ...]
    standing: Standing
    subject: "Exchange | None" = None
    """For an undo, a redo or a striking out, the step that it is about."""

    @property
    def id(self) -> int:
        return self.entries[0].exchange

    @property
    def last(self) -> Entry:
        """It says when the exchange took place. One that is made secret later stays where it is."""
        played = (each for each in reversed(self.entries) if not isinstance(each.event, KeptSecret))
        return next(played)

    @property
    def headline(self) -> Event:
        return next(filter(is_outcome, self.events), None) or self.told[0].event

    @property
    def told(self) -> list[Entry]:
        """Less the first dice of a roll that a later entry has whole, and replaced outcomes."""
        withdrawn, told = self.withdrawn | self.unfinished, list[Entry]()
        later: dict[Who | None, Entry] = {}
        for entry in reversed(self.entries):
            event, is_withdrawn = entry.event, entry.number in withdrawn
            if isinstance(event, Roll):
                whole, later[event.roller] = later.get(event.roller), entry
                if (
                    whole
                    and event.is_part_of(whole.event)
                    and (is_withdrawn or whole.number not in withdrawn)
                ):
                    continue
            elif is_withdrawn:
                continue
            told.append(entry)
        return told[::-1]

    @property
    def events(self) -> list[Event]:
        """Every roll, and the outcome as it stands."""
        withdrawn = self.withdrawn
        return [
            entry.event
            for entry in self.entries
            if isinstance(entry.event, Roll) or entry.number not in withdrawn
        ]

    @property
    def is_secret(self) -> bool:
        return any(entry.redaction.is_secret for entry in self.entries)

    @property
    def is_correction(self) -> bool:
        return not self.subject and any(isinstance(each.event, Corrected) for each in self.entries)

    def with_standings(self) -> list[tuple[Entry, str]]:
        """Each entry, with what became of it."""
        own = dict.fromkeys(self.withdrawn, "withdrawn")
        own |= dict.fromkeys(self.unfinished, Standing.UNFINISHED.value)
        return [(each, own.get(each.number, self.standing.value)) for each in self.entries]

    @property
    def _since_outcome(self) -> Sequence[Entry]:
        """Those of second tries that were never applied."""
        later = takewhile(lambda each: not is_outcome(each.event), reversed(self.entries))
        count = len(list(later))
        return self.entries[-count:] if 0 < count < len(self.entries) else ()

    @property
    def withdrawn(self) -> set[int]:
        """A second try that was never applied takes back no roll of the step that stands."""
        tried = self._since_outcome
        made = self.entries[: len(self.entries) - len(tried)]
        withdrawn = _withdrawn_by(made)
        if tried:
            standing = [each.event for each in made if each.number not in withdrawn]
            # One that is given up logs again the rolls that it had taken back.
            withdrawn |= {
                each.number
                for each in tried
                if each.event in standing and isinstance(each.event, Roll)
            }
            withdrawn |= _withdrawn_by(tried) & {each.number for each in tried}
        return withdrawn

    @property
    def unfinished(self) -> set[int]:
        """The rolls of a second try that is still open, or was when the program died."""
        rolls = {each.number for each in self._since_outcome if isinstance(each.event, Roll)}
        return rolls and rolls - self.withdrawn


def _withdrawn_by(entries: Sequence[Entry]) -> set[int]:
    return {each.event.entry for each in entries if isinstance(each.event, Withdrawn)}


def is_outcome(event: Event) -> bool:
    return not isinstance(event, Roll | Withdrawn | Cancelled | KeptSecret)


def standing_of(
    logged: list[Event], latest_mark: Mark | None, correction: Corrected | None
) -> Standing:
    if any(isinstance(event, Cancelled) for event in logged):
        return Standing.CANCELLED
    if not any(map(is_outcome, logged)):
        return Standing.UNFINISHED
    if isinstance(latest_mark, Undone):
        return Standing.UNDONE
    if isinstance(correction, StruckOut):
        return Standing.STRUCK_OUT
    return Standing.CORRECTED if correction else Standing.DONE
