"""What the `roll` and `odds` commands share."""

import json
from argparse import ArgumentParser, Namespace
from random import Random, SystemRandom

from gm_tracker.cli.parser import add_json_option
from gm_tracker.core.dice.field import read_dice_field
from gm_tracker.core.dice.throws import RandomDice, Throw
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
