"""Reading and searching the log, a page at a time."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from gm_tracker.core.log.events import Corrected, KeptSecret, Mark, Redone, StruckOut, Undone
from gm_tracker.core.log.exchanges import Entry, Exchange, kind_of, standing_of
from gm_tracker.core.progress import Reporter
from gm_tracker.core.typed.names import fold
from gm_tracker.storage.errors import trouble_with
from gm_tracker.storage.file.reader import Reader

_BETWEEN_EVENINGS = timedelta(hours=6)
_PAGE, _SHORT_PAGE, _MOST_KNOWN = 500, 20, 40


class Evening(NamedTuple):
    date: str
    first: int
    last: int


class LogFilter(NamedTuple):
    """An exchange passes when one of its entries does.

    Only a search finds the entry that made it secret, which may be from another fight or evening.
    """

    text: str = ""
    kinds: tuple[str, ...] = ()
    fight: int | None = None
    evening: Evening | None = None
    since: int | None = None
    """The number of the oldest entry to look at."""
    no_secrets: bool = False

    def passes(self, entry: Entry) -> bool:
        """It does not search for `text`, and must agree with the query in `LogReader.newest`."""
        return (
            (not self.kinds or kind_of(entry.event) in self.kinds)
            and (bool(self.text) or not isinstance(entry.event, KeptSecret))
            and entry.number >= (self.since or 0)
            and not (self.no_secrets and entry.redaction.is_secret)
            and self.fight in (None, entry.fight)
            and (not self.evening or self.evening.first <= entry.number <= self.evening.last)
        )


class LogEnd:
    """The newest entries, saved or not. An exchange that began among them is not read back."""

    def __init__(self, entries: Sequence[Entry] = ()) -> None:
        self.entries = entries
        self.known: dict[int, Exchange] = {}
        """The exchanges that were last put together, of any age."""
        self.by_column: dict[str, dict[int, list[Entry]]] = {
            "exchange": defaultdict(list),
            "about": defaultdict(list),
        }
        for entry in entries:
            self.by_column["exchange"][entry.exchange].append(entry)
            if isinstance(entry.event, Mark):
                self.by_column["about"][entry.event.exchange].append(entry)

    def holds(self, exchange: int) -> bool:
        return bool(self.entries) and exchange >= self.entries[0].number

    def followed_by(self, added: Sequence[Entry], most: int) -> "LogEnd":
        end = LogEnd([*self.entries, *added][-most:])
        changed = {entry.exchange for entry in added}
        changed.update(entry.event.exchange for entry in added if isinstance(entry.event, Mark))
        end.known = {number: each for number, each in self.known.items() if number not in changed}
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

    def read_ahead(self, first: int, progress: Reporter) -> None:
        """For one who will ask for every exchange from `first` on. One pass is far quicker."""
        if self._end.holds(first):
            return
        entries, last = list[Entry](), self._file.last_entry()
        for start in range(first, last + 1, _PAGE):
            progress(start - first, last - first)
            entries += self._entries("number BETWEEN ? AND ?", start, min(start + _PAGE - 1, last))
        self._end = LogEnd(entries + self._unsaved)

    def _entries(self, condition: str, *values: object) -> list[Entry]:
        rows = self._file.stored("log", f"WHERE {condition} ORDER BY number", *values)
        event, redaction = self._file.codec.event.decode, self._file.codec.redaction.decode
        with trouble_with(self._file.path):
            return [Entry._make((*row[:5], event(row[8]), redaction(row[9]))) for row in rows]

    def entry(self, number: int) -> Entry | None:
        unsaved = (each for each in self._unsaved if each.number == number)
        return next(unsaved, None) or next(iter(self._entries("number = ?", number)), None)

    def latest(self) -> Entry | None:
        return self._unsaved[-1] if self._unsaved else self.entry(self._file.last_entry())

    def exchange(self, number: int) -> Exchange:
        exchange = self._without_subject(number)
        first = exchange.entries[0].event
        # Format 1 has no checksums, so a damaged mark may name itself.
        if isinstance(first, Undone | Redone | StruckOut) and first.exchange < number:
            return exchange._replace(subject=self.exchange(first.exchange))
        return exchange

    def _candidates(self, column: str, exchange: int) -> Sequence[Entry]:
        """At least the entries that name `exchange` in `column`. None is older than it."""
        held = self._end.by_column[column].get(exchange, ())
        if self._end.holds(exchange):
            return held
        # What was unsaved may be in the file by now, and a salvage may have lost what is held.
        everywhere = (*self._entries(f"{column} = ?", exchange), *held, *self._unsaved)
        return sorted({each.number: each for each in everywhere}.values())

    def _without_subject(self, number: int) -> Exchange:
        if known := self._end.known.get(number):
            return known
        entries = [each for each in self._candidates("exchange", number) if each.exchange == number]
        marks = self._marks(number)
        corrections = (
            mark.event
            for mark in marks
            if isinstance(mark.event, Corrected)
            and not isinstance(_last_swap(self._marks(mark.exchange)), Undone)
        )
        events = [entry.event for entry in entries]
        exchange = Exchange(
            tuple(entries), standing_of(events, _last_swap(marks), next(corrections, None))
        )
        # Undoing a correction changes this one with no entry that names it.
        if entries and not any(isinstance(mark.event, Corrected) for mark in marks):
            self._end.keep(exchange)
        return exchange

    def _marks(self, number: int) -> list[Entry]:
        return [
            entry
            for entry in self._candidates("about", number)
            if isinstance(entry.event, Mark) and entry.event.exchange == number
        ]

    def newest(self, wanted: LogFilter, before: int | None, count: int) -> list[tuple[int, int]]:
        """The number and exchange of up to `count` matching entries, newest first."""
        words = fold(wanted.text).split()[:20]
        tests: list[tuple[str, Sequence[object]]] = [("instr(words, ?)", [word]) for word in words]
        if not wanted.text:
            tests.append(("kind != ?", [kind_of(KeptSecret)]))
        if before is not None:
            tests.append(("number < ?", [before]))
        if wanted.since is not None:
            tests.append(("number >= ?", [wanted.since]))
        if wanted.kinds:
            tests.append((f"kind IN ({', '.join('?' * len(wanted.kinds))})", wanted.kinds))
        if wanted.no_secrets:
            tests.append(("json_extract(veil, '$.is_secret') IS NULL", []))
        if wanted.fight is not None:
            tests.append(("fight = ?", [wanted.fight]))
        if wanted.evening:
            tests.append(("number BETWEEN ? AND ?", wanted.evening[1:]))
        condition = " AND ".join(test for test, _ in tests) or "1"
        waiting = [
            (entry.number, entry.exchange)
            for entry in self._unsaved
            if all(word in self._words[entry.number] for word in words)
            and (before is None or entry.number < before)
            and wanted.passes(entry)
        ]
        return waiting[::-1] + self._file.rows(
            f"SELECT number, exchange FROM log WHERE {condition} ORDER BY number DESC LIMIT ?",
            *(value for _, values in tests for value in values),
            count,
        )

    def newest_first(self, wanted: LogFilter) -> Iterator[Exchange]:
        """For one who needs only the first few. The file is read no sooner than it must be."""
        seen: set[int] = set()
        for number in self._going_back(wanted):
            if number not in seen:
                seen.add(number)
                yield self.exchange(number)

    def _going_back(self, wanted: LogFilter) -> Iterator[int]:
        held = () if wanted.text else self._end.entries
        yield from (entry.exchange for entry in reversed(held) if wanted.passes(entry))
        before = held[0].number if held else None
        while found := self.newest(wanted, before, _SHORT_PAGE):
            yield from (exchange for _number, exchange in found)
            before = found[-1][0]

    def exchange_ids(self, wanted: LogFilter) -> list[int]:
        """Of every matching exchange, oldest first."""
        return sorted({exchange for _, exchange in self.newest(wanted, None, -1)})

    def exchanges(self, wanted: LogFilter) -> Iterator[Exchange]:
        return map(self.exchange, self.exchange_ids(wanted))

    def evenings(self) -> list[Evening]:
        """Stretches of play, the latest first. One that runs past midnight is still one."""
        evenings: list[Evening] = []
        latest = None
        for time, first, last in self._file.rows(
            "SELECT min(time), min(number), max(number) FROM log "
            "GROUP BY substr(time, 1, 16) ORDER BY 2"
        ):
            moment = datetime.fromisoformat(time)
            if latest is None or moment - latest > _BETWEEN_EVENINGS:
                evenings.append(Evening(time[:10], first, last))
            evenings[-1], latest = evenings[-1]._replace(last=max(last, evenings[-1].last)), moment
        return evenings[::-1]


def _last_swap(marks: Sequence[Entry]) -> Mark | None:
    swaps = (mark.event for mark in reversed(marks) if isinstance(mark.event, Undone | Redone))
    return next(swaps, None)
