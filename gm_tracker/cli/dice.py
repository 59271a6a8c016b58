"""`gm-tracker roll` and `gm-tracker odds`, to which each game adds its own."""

import json
from argparse import ArgumentParser, Namespace
from random import Random, SystemRandom

from gm_tracker.cli.parser import Parser, add_json_option
from gm_tracker.core.dice.field import read_dice_field
from gm_tracker.core.dice.throws import RandomDice, Throw
from gm_tracker.games.registry import PACKAGES
from gm_tracker.text.language import _


def add_dice_options(parser: ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument(
        "--faces", help=_("dice already thrown, such as 4,4,2,1, or a total such as =14")
    )
    source.add_argument("--seed", type=int, metavar="S", help=_("throw the same dice every time"))
    add_json_option(parser)


def throw_from(arguments: Namespace, sides: int, count: int | None) -> Throw:
    if arguments.faces is None:
        return RandomDice(SystemRandom() if arguments.seed is None else Random(arguments.seed))
    return read_dice_field(arguments.faces, sides, count)


def report(arguments: Namespace, for_people: str, **figures: object) -> None:
    print(json.dumps(figures) if arguments.json else for_people)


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
