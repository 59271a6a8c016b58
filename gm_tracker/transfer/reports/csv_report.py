"""The log as CSV, with a row for each entry."""

from collections.abc import Iterable, Iterator

from gm_tracker.core.events import Roll
from gm_tracker.core.log import Exchange, kind_of
from gm_tracker.core.state import State
from gm_tracker.text import phrases
from gm_tracker.text.events import tell
from gm_tracker.text.games import words_for
from gm_tracker.transfer.csv_file import csv_bytes
from gm_tracker.transfer.reports.report import title_of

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


def csv_report(state: State, exchanges: Iterable[Exchange]) -> bytes:
    def rows() -> Iterator[Iterable[object]]:
        yield _COLUMNS
        for exchange in exchanges:
            for entry in exchange.entries:
                event, told = entry.event, tell(words_for(state.game), entry.event)
                fight = title_of(state, entry.fight) if entry.fight else ""
                faces = phrases.faces(event.faces) if isinstance(event, Roll) else ""
                where = (entry.number, entry.exchange, entry.time, fight, entry.round)
                yield (
                    *where,
                    kind_of(event),
                    exchange.standing_of(entry),
                    told.headline,
                    told.detail,
                    faces,
                )

    return csv_bytes(rows())
