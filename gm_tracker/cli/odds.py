"""`gm-tracker odds`."""

from gm_tracker.cli.games import COMMAND_MODULES
from gm_tracker.cli.parser import Parser
from gm_tracker.text.language import _


def parser() -> Parser:
    odds = Parser(prog="gm-tracker odds", description=_("Work out the exact chances of a roll."))
    kinds = odds.add_subparsers(required=True)
    for game in COMMAND_MODULES:
        game.add_odds(kinds.add_parser)
    return odds
