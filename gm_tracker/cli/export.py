"""`gm-tracker export`."""

import sys
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from gm_tracker.cli.parser import BadUsage, Parser
from gm_tracker.core.errors import Refusal
from gm_tracker.core.records import Fight
from gm_tracker.core.state import State
from gm_tracker.core.typed.names import fold
from gm_tracker.storage.export_files import save_export
from gm_tracker.storage.file.reader import Reader
from gm_tracker.storage.log_reader import LogFilter, LogReader
from gm_tracker.text.imports import ImportFault
from gm_tracker.text.language import _
from gm_tracker.transfer.exports import REPORTS, SUFFIXES, export


def parser() -> Parser:
    command = Parser(
        prog="gm-tracker export", description=_("Write out a campaign, its log or its roster.")
    )
    command.add_argument("campaign", type=Path, metavar="CAMPAIGN", help=_("a campaign file"))
    command.add_argument("--format", choices=SUFFIXES, required=True)
    command.add_argument(
        "--output", type=Path, metavar="FILE", help=_("write here instead of printing")
    )
    part = command.add_mutually_exclusive_group()
    part.add_argument("--fight", metavar="NAME", help=_("only the log of this fight"))
    part.add_argument(
        "--evening", metavar="DATE", help=_("only the evening that began on YYYY-MM-DD, or “last”")
    )
    command.add_argument(
        "--players", action="store_true", help=_("the players’ version of the log, without secrets")
    )
    command.set_defaults(run=_export)
    return command


def fight_called(state: State, name: str) -> int:
    """It is the latest of that name, or the one of that id."""
    every = state.every(Fight)
    if fights := [each.id for each in every if fold(name) in (fold(each.name), str(each.id))]:
        return max(fights)
    raise Refusal(ImportFault.NO_SUCH_FIGHT, text=name)


def _wanted(arguments: Namespace, state: State, log: LogReader) -> LogFilter:
    if arguments.fight is not None:
        return LogFilter(fight=fight_called(state, arguments.fight))
    if arguments.evening is not None:
        evenings = [each for each in log.evenings() if arguments.evening in (each.date, "last")]
        if not evenings:
            raise Refusal(ImportFault.NO_SUCH_EVENING, text=arguments.evening)
        return LogFilter(evening=evenings[0])
    return LogFilter()


def _export(arguments: Namespace) -> None:
    if arguments.players and arguments.format not in REPORTS:
        raise BadUsage(_("--players is for the log: html, markdown, csv or xlsx."))
    if SUFFIXES[arguments.format] == ".xlsx" and not arguments.output and sys.stdout.isatty():
        raise BadUsage(_("XLSX is not text. Name a file for it with --output."))
    with closing(Reader.snapshot(arguments.campaign)) as file:
        state, log = file.read_saved().state, LogReader(file)
        data = export(
            arguments.format, state, log, _wanted(arguments, state, log), arguments.players
        )
    if arguments.output:
        save_export(arguments.output, data)
    else:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
