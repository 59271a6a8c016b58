"""The log as a spreadsheet, with a row for each entry."""

from collections.abc import Iterable, Iterator

from gm_tracker.core.log.exchanges import kind_of
from gm_tracker.text import phrases
from gm_tracker.text.campaign import title_of
from gm_tracker.transfer.reports.report import Log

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


def rows_of(log: Log) -> Iterator[Iterable[object]]:
    yield _COLUMNS
    for exchange in log.exchanges:
        for entry, standing in exchange.with_standings():
            event, told = entry.event, log.tell(entry.event)
            fight = title_of(log.state, entry.fight) if entry.fight else ""
            where = (entry.number, entry.exchange, entry.time, fight, entry.round)
            faces = phrases.faces(log.faces(event))
            yield (*where, kind_of(event), standing, told.headline, told.detail, faces)
