"""Every export, by its format, and saving one."""

from collections.abc import Iterable

from msgspec.structs import replace

from gm_tracker.core.log.exchanges import Exchange
from gm_tracker.core.progress import Reporter, unwatched, watched
from gm_tracker.core.records import Fight, key_of
from gm_tracker.core.state import State
from gm_tracker.players.public import players_log
from gm_tracker.storage.log_reader import LogFilter, LogReader
from gm_tracker.text.language import _
from gm_tracker.transfer.export_json import campaign_json
from gm_tracker.transfer.reports.csv_report import csv_report
from gm_tracker.transfer.reports.html_report import html_report
from gm_tracker.transfer.reports.markdown_report import markdown_report
from gm_tracker.transfer.reports.report import Log
from gm_tracker.transfer.roster.writing import roster_csv

REPORTS = {"html": html_report, "markdown": markdown_report, "csv": csv_report}
SUFFIXES = {"html": ".html", "markdown": ".md", "csv": ".csv", "json": ".json", "roster": ".csv"}


def export(
    format_: str,
    state: State,
    log: LogReader,
    wanted: LogFilter,
    for_players: bool = False,
    progress: Reporter = unwatched,
) -> bytes:
    assert format_ in REPORTS or not for_players, "A roster or a whole campaign holds secrets."
    if format_ == "roster":
        return roster_csv(state)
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
