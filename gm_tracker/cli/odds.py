"""`gm-tracker odds`."""

from gm_tracker.cli.parser import Parser
from gm_tracker.games.registry import GAMES, part
from gm_tracker.text.language import _


def parser() -> Parser:
    odds = Parser(prog="gm-tracker odds", description=_("Work out the exact chances of a roll."))
    kinds = odds.add_subparsers(required=True)
    for game in GAMES:
        part(game, "cli").add_odds(kinds.add_parser)
    return odds
