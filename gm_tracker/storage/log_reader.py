"""Reading and searching the log, a page at a time."""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime, timedelta
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from gm_tracker.core.game import roll_kinds
from gm_tracker.core.log.events import (
    Corrected,
    EveningEnded,
    KeptSecret,
    Mark,
    Redone,
    Replayed,
    TurnBegan,
    Undone,
)
from gm_tracker.core.log.exchanges import Entry, Exchange, assemble, kind_of
from gm_tracker.core.typed.names import fold
from gm_tracker.storage.errors import FileTrouble, trouble_with
from gm_tracker.storage.file.reader import Reader
from gm_tracker.storage.formats.old_corrections import as_corrected, is_estimate

_BETWEEN_EVENINGS = timedelta(hours=6)
_PAGE, _MOST_KNOWN = 20, 40
_WITH_SUBJECT = (Undone, Redone, Corrected)


class Evening(NamedTuple):
    date: str
    first: int
    last: int


class LogFilter(Struct, frozen=True):
    """An exchange passes when one of its entries does.

    It belongs to the evening in which it began, though it may be corrected or made secret later.
    """

    text: str = ""
    kinds: tuple[str, ...] = ()
    fight: int | None = None
    evening: Evening | None = None
    since: int | None = None
    """The oldest exchange to look at."""
    no_secrets: bool = False

    def passes(self, entry: Entry) -> bool:
        """It does not search for `text`, and must agree with the query in `LogReader.newest`."""
        return (
            (not self.kinds or kind_of(entry.event) in self.kinds)
            and (bool(self.text) or not isinstance(entry.event, KeptSecret))
            and entry.exchange >= (self.since or 0)
            and not (self.no_secrets and entry.redaction.is_secret)
            and self.fight in (None, entry.fight)
            and (not self.evening or self.evening.first <= entry.exchange <= self.evening.last)
        )


class LogEnd:
    """The newest entries, saved or not. An exchange that began among them is not read back."""

    def __init__(self, entries: Sequence[Entry] = ()) -> None:
        self.entries = entries
        self.known: dict[int, Exchange] = {}
        """The exchanges that were last put together, of any age."""

    def holds(self, exchange: int) -> bool:
        return bool(self.entries) and exchange >= self.entries[0].number

    def since(self, exchange: int) -> Sequence[Entry]:
        """Give those that may name `exchange`, which has the number of its first entry."""
        return self.entries[bisect_left(self.entries, exchange, key=lambda each: each.number) :]

    def followed_by(self, added: Sequence[Entry], most: int) -> "LogEnd":
        end = LogEnd([*self.entries, *added][-most:])
        end.known = dict(self.known)
        for entry in added:
            end.known.pop(entry.exchange, None)
            if isinstance(entry.event, Mark):
                end.known.pop(entry.event.exchange, None)
        return end

    def keep(self, exchange: Exchange) -> None:
        self.known[exchange.id] = exchange
        if len(self.known) > _MOST_KNOWN:
            del self.known[next(iter(self.known))]


class LogReader:
    """The log of `file`, followed by entries that could not be saved to it yet."""

    def __init__(
        self, file: Reader, unsaved: Sequence[tuple[Entry, str]] = (), end: LogEnd | None = None
    ) -> None:
        """Each of `unsaved` comes with the words that a search finds it by."""
        self._file, self._end = file, end or LogEnd()
        self._unsaved = [entry for entry, _words in unsaved]
        self._words = {entry.number: words for entry, words in unsaved}

    def _entries(self, condition: str, *values: object) -> list[Entry]:
        rows = self._file.stored("log", f"WHERE {condition} ORDER BY number", *values)
        event, redaction = self._file.codec.event.decode, self._file.codec.redaction.decode
        with trouble_with(self._file.path):
            return [
                Entry(number, exchange, time, fight, round_, event(told), redaction(veil))
                for number, exchange, time, fight, round_, _, _, _, told, veil, *_ in rows
            ]

    def entry(self, number: int) -> Entry | None:
        unsaved = (each for each in self._unsaved if each.number == number)
        return next(unsaved, None) or next(iter(self._entries("number = ?", number)), None)

    def latest(self) -> Entry | None:
        return self._unsaved[-1] if self._unsaved else self.entry(self._file.last_entry())

    def end_after(self, number: int) -> LogEnd:
        """One read, in place of two for each exchange. Damage is reported by whoever needs it."""
        try:
            return LogEnd(self._entries("number > ?", number))
        except FileTrouble:
            return LogEnd()

    def exchange(self, number: int) -> Exchange:
        """Give the version of it that stands."""
        exchange = self._without_subject(number)
        events = (each.event for each in exchange.entries)
        mark = next((each for each in events if isinstance(each, _WITH_SUBJECT)), None)
        # Format 1 has no checksums, so a damaged mark may name itself.
        if mark is None or mark.exchange >= number:
            return exchange
        if isinstance(mark, Corrected):
            return replace(exchange, subject=self._without_subject(mark.exchange, number))
        return replace(exchange, subject=self.exchange(mark.exchange))

    def _candidates(self, column: str, exchange: int) -> Sequence[Entry]:
        """At least the entries that name `exchange` in `column`. None is older than it."""
        held = self._end.since(exchange)
        if self._end.holds(exchange):
            return held
        # What was unsaved may be in the file by now, and a salvage may have lost what is held.
        everywhere = (*self._entries(f"{column} = ?", exchange), *held, *self._unsaved)
        by_number = {each.number: each for each in everywhere}
        return [by_number[number] for number in sorted(by_number)]

    def _without_subject(self, number: int, as_left_by: int = 0) -> Exchange:
        """A correction speaks of the version that it left, whatever has become of that since."""
        if known := self._end.known.get(number):
            return known
        entries = [each for each in self._candidates("exchange", number) if each.exchange == number]
        marks = self._marks(number)
        replays = [each.event.by for each in entries if isinstance(each.event, Replayed)]
        estimates = [each.exchange for each in marks if is_estimate(each)]
        standing = [each for each in replays or estimates if not _is_undone(self._marks(each))]
        if as_left_by and replays:
            standing = [*(each for each in standing if each < as_left_by), as_left_by]
        exchange = assemble(entries, _is_undone(marks), standing)
        if standing and not replays:
            return as_corrected(exchange, self._without_subject(standing[0]))
        # Undoing a correction changes this one with no entry that names it.
        if entries and not (replays or estimates):
            self._end.keep(exchange)
        return exchange

    def _marks(self, number: int) -> list[Entry]:
        return [
            entry
            for entry in self._candidates("about", number)
            if isinstance(entry.event, Mark) and entry.event.exchange == number
        ]

    def newest(self, wanted: LogFilter, before: int | None, count: int) -> list[int]:
        """Give up to `count` matching exchanges that are older than `before`, the newest first."""
        words = fold(wanted.text).split()[:20]
        tests: list[tuple[str, Sequence[object]]] = [("instr(words, ?)", [word]) for word in words]
        if not wanted.text:
            tests.append(("kind != ?", [kind_of(KeptSecret)]))
        if before is not None:
            tests.append(("exchange < ?", [before]))
        if wanted.since is not None:
            tests.append(("exchange >= ?", [wanted.since]))
        if wanted.kinds:
            tests.append((f"kind IN ({', '.join('?' * len(wanted.kinds))})", wanted.kinds))
        if wanted.no_secrets:
            tests.append(("json_extract(veil, '$.is_secret') IS NULL", []))
        if wanted.fight is not None:
            tests.append(("fight = ?", [wanted.fight]))
        if wanted.evening:
            tests.append(("exchange BETWEEN ? AND ?", wanted.evening[1:]))
        condition = " AND ".join(test for test, _ in tests) or "1"
        found = {
            entry.exchange
            for entry in self._unsaved
            if all(word in self._words[entry.number] for word in words)
            and (before is None or entry.exchange < before)
            and wanted.passes(entry)
        }
        rows = self._file.rows(
            f"SELECT DISTINCT exchange FROM log WHERE {condition} ORDER BY exchange DESC LIMIT ?",
            *(value for _, values in tests for value in values),
            count,
        )
        return sorted(found.union(each for (each,) in rows), reverse=True)

    def newest_first(self, wanted: LogFilter) -> Iterator[Exchange]:
        """For one who needs only the first few. The file is read no sooner than it must be."""
        held = () if wanted.text else self._end.entries
        before = held[0].number if held else None
        found = {each.exchange for each in held if wanted.passes(each)}
        yield from map(self.exchange, sorted(filter(self._end.holds, found), reverse=True))
        while before != 1 and (older := self.newest(wanted, before, _PAGE)):
            yield from map(self.exchange, older)
            before = older[-1]

    def exchange_ids(self, wanted: LogFilter) -> list[int]:
        """Of every matching exchange, oldest first."""
        return self.newest(wanted, None, -1)[::-1]

    def exchanges(self, wanted: LogFilter) -> Iterator[Exchange]:
        return map(self.exchange, self.exchange_ids(wanted))

    def story(self, fight: int, leaving_out: Collection[int] = ()) -> Iterator[Exchange]:
        """Give the steps of a fight as they now stand, in the order in which they were played."""
        numbers = self.exchange_ids(LogFilter(fight=fight))
        every = (self.exchange(each) for each in numbers if each not in leaving_out)
        return (each for each in every if each.is_in_story and each.last.fight == fight)

    def evenings(self) -> list[Evening]:
        """Stretches of play, the latest first. One that runs past midnight is still one."""
        ends = self.exchanges(LogFilter(kinds=(kind_of(EveningEnded),)))
        bounds = [0, *(each.id for each in ends if each.is_in_story), self._file.last_entry()]
        evenings: list[Evening] = []
        for after, until in pairwise(bounds):
            count = len(evenings)
            evenings += self._between_pauses(after + 1, until)
            if 0 < count < len(evenings) and self._only_tidies_up(*evenings[count - 1 : count + 1]):
                evenings[count - 1] = evenings[count - 1]._replace(last=evenings.pop(count).last)
        return evenings[::-1]

    def _between_pauses(self, first: int, last: int) -> list[Evening]:
        """Only a stretch as long as a pause can hold one, so most entries are never read."""

        @cache
        def time(entry: int) -> datetime:
            query = "SELECT time FROM log WHERE number >= ? ORDER BY number LIMIT 1"
            return datetime.fromisoformat(self._file.rows(query, entry)[0][0])

        def after_pauses(low: int, high: int) -> list[int]:
            if abs(time(high) - time(low)) <= _BETWEEN_EVENINGS:
                return []
            if (middle := (low + high) // 2) == low:
                return [high]
            return after_pauses(low, middle) + after_pauses(middle, high)

        starts = [first, *after_pauses(first, last), last + 1] if first <= last else []
        return [Evening(str(time(at).date()), at, then - 1) for at, then in pairwise(starts)]

    def _only_tidies_up(self, ended: Evening, after: Evening) -> bool:
        """Corrections and edits just after an evening's end are still part of it."""
        kinds = (*roll_kinds(self._file.game), kind_of(TurnBegan))
        played = self.newest_first(LogFilter(kinds=kinds, evening=after))
        return after.date == ended.date and not any(each.is_in_story for each in played)

    def picture(self, digest: str) -> bytes:
        return self._file.portrait(digest)


def _is_undone(marks: Sequence[Entry]) -> bool:
    swaps = (mark.event for mark in reversed(marks) if isinstance(mark.event, Undone | Redone))
    return isinstance(next(swaps, None), Undone)
