"""`roll requiem` and `odds requiem`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial

from gm_tracker.cli.dice import add_dice_options, report, throw_from
from gm_tracker.cli.parser import add_json_option, number
from gm_tracker.core.dice.chances import at_least
from gm_tracker.core.dice.field import roll_exactly
from gm_tracker.core.progress import finish
from gm_tracker.games.requiem.rules.odds import pool_odds
from gm_tracker.games.requiem.rules.pools import BARE_DICE, Plan, Pool, plain_pool
from gm_tracker.games.requiem.rules.rolls import CRITICAL, SIDES, begin, roll_pool
from gm_tracker.games.requiem.rules.settings import BEAST_DICE
from gm_tracker.games.requiem.rules.sheets import RequiemSheet
from gm_tracker.games.requiem.text import odds, rolls
from gm_tracker.text.language import _
from gm_tracker.text.rich import join


def _add_pool_options(parser: ArgumentParser) -> None:
    dice = number(BARE_DICE)
    parser.add_argument(
        "--dice", type=dice, required=True, metavar="N", help=_("the pool; under 1 is a chance die")
    )
    parser.add_argument(
        "--beast",
        type=number(BEAST_DICE),
        default=0,
        metavar="B",
        help=_("how many of them are Beast dice"),
    )
    parser.add_argument(
        "--again",
        type=int,
        choices=(10, 9, 8),
        default=10,
        help=_("the lowest face that is thrown again"),
    )
    parser.add_argument("--rote", action="store_true", help=_("throw each failed die once more"))
    parser.add_argument(
        "--chance-on", type=int, choices=(8, 10), default=8, help=_("what a chance die needs")
    )


def _pool(arguments: Namespace) -> Pool:
    plan = Plan(terms=(arguments.dice,), again=arguments.again, rote=arguments.rote)
    return plain_pool(plan, RequiemSheet(), arguments.beast, arguments.chance_on)


def add_rolls(add: Callable[..., ArgumentParser]) -> None:
    parser = add("requiem", help=_("a pool in Vampire: the Requiem"))
    _add_pool_options(parser)
    add_dice_options(parser)
    parser.set_defaults(run=_roll)


def _roll(arguments: Namespace) -> None:
    pool = _pool(arguments)
    roll = roll_exactly(partial(roll_pool, pool), throw_from(arguments, SIDES, pool.dice))
    report(
        arguments,
        join([rolls.announce(pool), rolls.working(roll)]),
        faces=roll.faces,
        successes=roll.successes,
        chance_die=pool.is_chance,
        exceptional=roll.is_critical,
        critical_failure=roll.critical_failure,
        bestial_critical=roll.bestial_critical,
        bestial_failure=roll.bestial_failure,
    )


def add_odds(add: Callable[..., ArgumentParser]) -> None:
    parser = add("requiem", help=_("a pool in Vampire: the Requiem"))
    _add_pool_options(parser)
    add_json_option(parser)
    parser.set_defaults(run=_odds)


def _odds(arguments: Namespace) -> None:
    pool = _pool(arguments)
    found = finish(pool_odds(begin(pool)))
    report(
        arguments,
        join([rolls.announce(pool), odds.pool_odds(found, pool.beast > 0)]),
        at_least=[float(at_least(found.successes, count)) for count in range(1, CRITICAL + 1)],
        bestial_critical=float(found.bestial_critical),
        bestial_failure=float(found.bestial_failure),
    )
