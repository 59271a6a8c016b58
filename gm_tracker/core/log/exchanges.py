"""Log entries, and the exchanges that they are read in."""

from collections.abc import Collection, Sequence
from itertools import takewhile, zip_longest

from msgspec import Struct
from msgspec.structs import replace

from gm_tracker.core.log import events, free_rolls
from gm_tracker.core.log.events import (
    Cancelled,
    Corrected,
    Event,
    KeptSecret,
    Mark,
    Replayed,
    Roll,
    Standing,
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
_NO_OUTCOME = (Roll, Withdrawn, Cancelled, KeptSecret, Replayed)


def kind_of(event: Event | type[Event]) -> str:
    return str(event.__struct_config__.tag)


class Entry(Struct, frozen=True):
    number: int
    """It is 0 for one that was put together from the log of an old format."""
    exchange: int
    """Shared by the rolls and events of one step: the number of the first of them."""
    time: str
    """ISO 8601, in local time with its offset."""
    fight: int | None
    round: int
    event: Event
    redaction: Redaction


class Exchange(Struct, frozen=True):
    """The entries of one step, or the rolls of one that never became a step."""

    entries: tuple[Entry, ...]
    standing: Standing
    subject: "Exchange | None" = None
    """For an undo, a redo, a correction or a striking out, the step that it is about."""
    superseded: tuple[Entry, ...] = ()
    """Once it has been replayed, `entries` are the version that stands, and these the rest."""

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
        later: dict[Who | None, Roll] = {}
        standing: dict[Who | None, Roll] = {}
        for entry in reversed(self.entries):
            event, is_withdrawn = entry.event, entry.number in withdrawn
            if isinstance(event, Roll):
                # Dice that stand are only told by a later roll that stands too.
                whole = (later if is_withdrawn else standing).get(event.roller)
                later[event.roller] = event
                if not is_withdrawn:
                    standing[event.roller] = event
                if whole and event.is_part_of(whole):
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
        """A striking out is one too."""
        return any(isinstance(each.event, Corrected) for each in self.entries)

    @property
    def can_be_corrected(self) -> bool:
        """The line of a correction stands for the step that it corrected."""
        if self.is_correction:
            return self.standing is Standing.DONE
        is_step = self.standing in (Standing.DONE, Standing.STRUCK_OUT, Standing.DROPPED)
        return is_step and not self.subject

    @property
    def is_replayed(self) -> bool:
        """Whether the version that stands is no longer the one that was played."""
        return bool(self.superseded) and self.superseded[0].number == self.id

    @property
    def as_first_played(self) -> list[Event]:
        """Give the first version's rolls and headline, where a correction has replaced them."""
        if not self.is_replayed:
            return []
        own = takewhile(lambda each: not isinstance(each.event, Replayed), self.superseded)
        first, standing = Exchange(tuple(own), Standing.DONE), self.events
        rolls = (each.event for each in first.told if isinstance(each.event, Roll))
        return [each for each in (*rolls, first.headline) if each not in standing]

    @property
    def is_in_story(self) -> bool:
        """A correction is no part of the story: it changes the steps that are."""
        return self.standing is Standing.DONE and not (self.subject or self.is_correction)

    def with_standings(self) -> list[tuple[Entry, str]]:
        """Give each entry that was logged for it, with what became of that entry."""
        own = dict.fromkeys(self.withdrawn, "withdrawn")
        own |= dict.fromkeys(self.unfinished, Standing.UNFINISHED.value)
        return [
            *((each, Standing.CORRECTED.value) for each in self.superseded),
            *((e, own.get(e.number, self.standing.value)) for e in self.entries if e.number),
        ]

    @property
    def _since_outcome(self) -> Sequence[Entry]:
        """Those of second tries that were never applied."""
        for count, entry in enumerate(reversed(self.entries)):
            if is_outcome(entry.event):
                return self.entries[len(self.entries) - count :]
        return ()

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
    return not isinstance(event, _NO_OUTCOME)


def assemble(entries: Sequence[Entry], is_undone: bool, corrections: Collection[int]) -> Exchange:
    """Pick the version that the latest of the `corrections` that stand has left."""
    version, standing, is_taken = list[Entry](), Standing.DONE, True
    for entry, following in zip_longest(entries, entries[1:]):
        if isinstance(event := entry.event, Replayed):
            is_taken = event.by in corrections
            standing = event.standing if is_taken else standing
            # A salvaged file may have lost the new version, and then the old one is all there is.
            has_version = following and not isinstance(following.event, Replayed | KeptSecret)
            if is_taken and standing is Standing.DONE and has_version:
                version = [each for each in version if isinstance(each.event, KeptSecret)]
        elif is_taken or isinstance(event, KeptSecret):
            version.append(entry)
    if any(isinstance(each.event, Cancelled) for each in version):
        standing = Standing.CANCELLED
    elif not any(is_outcome(each.event) for each in version):
        standing = Standing.UNFINISHED
    elif is_undone:
        standing = Standing.UNDONE
    if len(version) == len(entries):
        return Exchange(tuple(version), standing)
    as_played = takewhile(lambda each: not isinstance(each.event, Replayed), entries)
    outcomes = (each.time for each in as_played if is_outcome(each.event))
    shown, time = {each.number for each in version}, next(outcomes, entries[0].time)
    superseded = tuple(each for each in entries if each.number not in shown)
    return Exchange(tuple(replace(each, time=time) for each in version), standing, None, superseded)
