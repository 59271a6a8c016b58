"""`gm-tracker roll`."""

from gm_tracker.cli.parser import Parser
from gm_tracker.games.registry import GAMES, part
from gm_tracker.text.language import _


def parser() -> Parser:
    roll = Parser(
        prog="gm-tracker roll", description=_("Throw dice, or work out dice already thrown.")
    )
    kinds = roll.add_subparsers(required=True)
    for game in GAMES:
        part(game, "cli").add_rolls(kinds.add_parser)
    return roll
