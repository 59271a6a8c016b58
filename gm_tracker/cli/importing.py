"""`gm-tracker import`."""

import json
import os
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from gm_tracker.cli.parser import BadUsage, Parser, add_json_option
from gm_tracker.core.campaign import new_campaign
from gm_tracker.core.characters.arrivals import Arrival, already_here
from gm_tracker.core.errors import Refusal
from gm_tracker.core.limits import LONGEST_NAME
from gm_tracker.core.records import Side
from gm_tracker.core.state import rehearse
from gm_tracker.games.registry import GAMES
from gm_tracker.text.games import kind_of
from gm_tracker.text.imports import ImportFault, encoding_name
from gm_tracker.text.language import _
from gm_tracker.text.phrases import names
from gm_tracker.transfer.campaigns import check_game, create_campaign, open_campaign
from gm_tracker.transfer.roster.formats import roster_for
from gm_tracker.transfer.roster.reading import read_roster
from gm_tracker.transfer.roster.roster import Roster
from gm_tracker.transfer.roster.sources import read_source
from gm_tracker.transfer.spreadsheets import read_file


def parser() -> Parser:
    command = Parser(
        prog="gm-tracker import",
        description=_("Read a roster from CSV, TSV, XLSX, ODS, Markdown or stat blocks."),
    )
    command.add_argument("file", type=Path, metavar="FILE")
    command.add_argument("--game", choices=GAMES, required=True)
    where = command.add_mutually_exclusive_group(required=True)
    where.add_argument("--dry-run", action="store_true", help=_("only show what would be imported"))
    where.add_argument(
        "--into", type=Path, metavar="CAMPAIGN", help=_("a campaign, which is created if need be")
    )
    command.add_argument(
        "--existing", choices=("update", "keep-both"), help=_("what to do with a name that exists")
    )
    command.add_argument(
        "--party", action="store_true", help=_("rows with no side and no player join the party")
    )
    command.add_argument(
        "--encoding", metavar="NAME", help=_("of a text file, such as cp1252, mac-roman or cp850")
    )
    add_json_option(command)
    command.set_defaults(run=_import)
    return command


def _import(arguments: Namespace) -> None:
    game = GAMES[arguments.game]
    content = read_file(arguments.file, arguments.encoding)
    source = read_source(content.held, game)
    roster = read_roster(source, game, Side.PARTY if arguments.party else Side.ENEMY)
    if roster.problems:
        raise BadUsage(" ".join([_("Nothing was imported."), *map(str, roster.problems)]))
    if arguments.into:
        _store(roster, arguments.into, arguments.existing)
    warnings = roster.warnings()
    if not (arguments.encoding or (content.encoding or "utf").startswith(("utf", "ascii"))):
        template = _("The file was read as {encoding}. If accents are wrong, give --encoding.")
        warnings.append(template.format(encoding=encoding_name(content.encoding or "")))
    if arguments.json:
        combatants = [_figures(roster, each) for each in roster.arrivals]
        print(
            json.dumps(
                {
                    "combatants": combatants,
                    "unknown_columns": list(roster.noted),
                    "warnings": warnings,
                    "encoding": content.encoding,
                }
            )
        )
        return
    for character, is_regular in roster.arrivals:
        template = (
            _("{name} ({kind}): to the party")
            if is_regular
            else _("{name} ({kind}): to the library")
        )
        print(
            template.format(
                name=character.name,
                kind=kind_of(game, character),
            )
        )
    for remark in warnings:
        print(remark)


def _store(roster: Roster, path: Path, existing: str | None) -> None:
    if not os.path.lexists(path):
        empty = new_campaign(roster.game, path.stem[:LONGEST_NAME])
        rehearse(empty, roster.command(empty, update=False).apply)
        create_campaign(path, empty).close()
    with closing(open_campaign(path)) as session:
        check_game(session.state, roster.game)
        clashes = already_here(session.state, roster.arrivals)
        if clashes and existing is None:
            raise Refusal(ImportFault.NAMES_EXIST, names=names(clashes))
        session.perform(roster.command(session.state, update=existing == "update"))
        if session.trouble:
            raise session.trouble


def _figures(roster: Roster, arrival: Arrival) -> dict[str, object]:
    character = arrival.character
    own = roster_for(roster.game).figures(character.sheet) if character.sheet else {}
    return {
        key: getattr(character, key) for key in ("name", "side", "player", "notes", "tags")
    } | own
