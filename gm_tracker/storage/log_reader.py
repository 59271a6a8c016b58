"""Reading and searching the log, a page at a time."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gm_tracker.core.events import Corrected, Mark, Redone, Undone
from gm_tracker.core.log import Entry, Exchange, Standing, standing_of
from gm_tracker.core.names import fold
from gm_tracker.storage.campaign_file import CampaignFile
from gm_tracker.storage.errors import trouble_with


class LogFilter(NamedTuple):
    """An exchange passes when one of its entries does."""

    text: str = ""
    kinds: tuple[str, ...] = ()
    fight: int | None = None


class LogReader:
    """The log of `file`, followed by entries that could not be saved to it yet."""

    def __init__(self, file: CampaignFile, unsaved: Sequence[Entry] = ()) -> None:
        self._file = file
        self._unsaved = unsaved

    def _entries(self, condition: str, *values: object) -> list[Entry]:
        rows = self._file.rows(
            "SELECT number, exchange, time, fight, round, event FROM log "
            f"WHERE {condition} ORDER BY number",
            *values,
        )
        decode = self._file.codec.event.decode
        with trouble_with(self._file.path):
            return [Entry._make((*row[:-1], decode(row[-1]))) for row in rows]

    def exchange(self, number: int) -> Exchange:
        entries = self._entries("exchange = ?", number)
        entries += [entry for entry in self._unsaved if entry.exchange == number]
        marks = self._entries("about = ?", number)
        marks += [
            entry
            for entry in self._unsaved
            if isinstance(entry.event, Mark) and entry.event.exchange == number
        ]
        swaps = [mark.event for mark in marks if isinstance(mark.event, Undone | Redone)]
        corrected = any(
            isinstance(mark.event, Corrected)
            and self.exchange(mark.exchange).standing is not Standing.UNDONE
            for mark in marks
        )
        events = [entry.event for entry in entries]
        standing = standing_of(events, swaps[-1] if swaps else None, corrected)
        subject = None
        if isinstance(events[0], Undone | Redone):
            subject = self.exchange(events[0].exchange).headline
        return Exchange(tuple(entries), standing, subject)

    def newest(self, wanted: LogFilter, before: int | None, count: int) -> list[tuple[int, int]]:
        """The number and exchange of up to `count` matching entries, newest first."""
        tests: list[tuple[str, Sequence[object]]] = [
            ("instr(words, ?)", [word]) for word in fold(wanted.text).split()[:20]
        ]
        if before is not None:
            tests.append(("number < ?", [before]))
        if wanted.kinds:
            tests.append((f"kind IN ({', '.join('?' * len(wanted.kinds))})", wanted.kinds))
        if wanted.fight is not None:
            tests.append(("fight = ?", [wanted.fight]))
        condition = " AND ".join(test for test, _ in tests) or "1"
        waiting = [] if tests else [(entry.number, entry.exchange) for entry in self._unsaved]
        return waiting[::-1] + self._file.rows(
            f"SELECT number, exchange FROM log WHERE {condition} ORDER BY number DESC LIMIT ?",
            *(value for _, values in tests for value in values),
            count,
        )

    def exchanges(self, wanted: LogFilter) -> Iterator[Exchange]:
        """Every matching exchange, oldest first."""
        numbers = {exchange for _, exchange in self.newest(wanted, None, -1)}
        return map(self.exchange, sorted(numbers))
