"""`gm-tracker roll` and `gm-tracker odds`, to which each game adds its own."""

from gm_tracker.cli.parser import Parser
from gm_tracker.games.registry import PACKAGES
from gm_tracker.text.language import _


def roll_parser() -> Parser:
    roll = Parser(
        prog="gm-tracker roll", description=_("Throw dice, or work out dice already thrown.")
    )
    kinds = roll.add_subparsers(required=True)
    for game in PACKAGES.values():
        game.cli.add_rolls(kinds.add_parser)
    return roll


def odds_parser() -> Parser:
    odds = Parser(prog="gm-tracker odds", description=_("Work out the exact chances of a roll."))
    kinds = odds.add_subparsers(required=True)
    for game in PACKAGES.values():
        game.cli.add_odds(kinds.add_parser)
    return odds
