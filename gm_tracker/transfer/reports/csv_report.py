"""The log as CSV, with a row for each entry."""

from collections.abc import Iterable, Iterator

from gm_tracker.core.log.exchanges import kind_of
from gm_tracker.text import phrases
from gm_tracker.transfer.csv_file import csv_bytes
from gm_tracker.transfer.reports.report import Log, title_of

# Programs read these, so they are not translated.
_COLUMNS = (
    "number",
    "exchange",
    "time",
    "fight",
    "round",
    "kind",
    "standing",
    "text",
    "detail",
    "faces",
)


def csv_report(log: Log) -> bytes:
    state = log.state

    def rows() -> Iterator[Iterable[object]]:
        yield _COLUMNS
        for exchange in log.exchanges:
            for entry, standing in exchange.with_standings():
                event, told = entry.event, log.tell(entry.event)
                fight = title_of(state, entry.fight) if entry.fight else ""
                faces = phrases.faces(log.faces(event))
                where = (entry.number, entry.exchange, entry.time, fight, entry.round)
                yield (
                    *where,
                    kind_of(event),
                    standing,
                    told.headline,
                    told.detail,
                    faces,
                )

    return csv_bytes(rows())
