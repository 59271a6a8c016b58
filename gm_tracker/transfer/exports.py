"""Every export, by its format, and saving one."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from gm_tracker.core.log.exchanges import Exchange
from gm_tracker.core.progress import Reporter, unwatched, watched
from gm_tracker.core.records import Fight, key_of
from gm_tracker.core.state import State
from gm_tracker.players.public import players_log
from gm_tracker.storage.log_reader import LogFilter, LogReader
from gm_tracker.text.language import _
from gm_tracker.transfer.csv_file import csv_bytes
from gm_tracker.transfer.export_json import campaign_json
from gm_tracker.transfer.reports.html_report import html_report
from gm_tracker.transfer.reports.markdown_report import markdown_report
from gm_tracker.transfer.reports.report import Log
from gm_tracker.transfer.reports.spreadsheet_report import rows_of
from gm_tracker.transfer.roster.writing import roster_rows


def _xlsx(rows: Iterable[Iterable[object]]) -> bytes:
    from gm_tracker.transfer.spreadsheets.xlsx import xlsx_bytes  # openpyxl is slow to load.

    return xlsx_bytes(rows)


REPORTS: dict[str, Callable[[Log], bytes]] = {
    "html": html_report,
    "markdown": markdown_report,
    "csv": lambda log: csv_bytes(rows_of(log)),
    "xlsx": lambda log: _xlsx(rows_of(log)),
}
_ROSTERS = {"roster": csv_bytes, "roster-xlsx": _xlsx}
SUFFIXES = {
    "html": ".html",
    "markdown": ".md",
    "csv": ".csv",
    "xlsx": ".xlsx",
    "json": ".json",
    "roster": ".csv",
    "roster-xlsx": ".xlsx",
}


def export(
    format_: str,
    state: State,
    log: LogReader,
    wanted: LogFilter,
    for_players: bool = False,
    progress: Reporter = unwatched,
) -> bytes:
    assert format_ in REPORTS or not for_players, "A roster or a whole campaign holds secrets."
    if format_ in _ROSTERS:
        return _ROSTERS[format_](roster_rows(state))
    exchanges: Iterable[Exchange] = map(log.exchange, watched(log.exchange_ids(wanted), progress))
    if for_players:
        # A fight's name is the GM's own note, and may give away what is in it.
        unnamed = {key_of(each): replace(each, name=_as_known(each)) for each in state.every(Fight)}
        state, exchanges = state.with_writes(unnamed), players_log(state, exchanges)
    if format_ == "json":
        return campaign_json(state, exchanges, log.picture)
    return REPORTS[format_](Log(state, exchanges, for_players))


def _as_known(fight: Fight) -> str:
    return fight.title or (_("A scene") if fight.is_scene else _("A fight"))
