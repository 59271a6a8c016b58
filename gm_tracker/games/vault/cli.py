"""`roll vault`, `roll damage` and `odds vault`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial

from gm_tracker.cli.dice import add_dice_options, report, throw_from
from gm_tracker.cli.parser import add_json_option, number
from gm_tracker.core.dice.field import read_faces, roll_exactly
from gm_tracker.core.dice.throws import KnownDice
from gm_tracker.core.limits import DICE, POSITIVE, SIGNED
from gm_tracker.core.progress import finish
from gm_tracker.games.vault.rules import karma
from gm_tracker.games.vault.rules.checks import SIDES, Check, Threshold, result, roll_check
from gm_tracker.games.vault.rules.damage import CAPS, Blow, Cap, roll_damage
from gm_tracker.games.vault.rules.odds import success
from gm_tracker.games.vault.text import odds, rolls
from gm_tracker.text import phrases
from gm_tracker.text.language import _
from gm_tracker.text.rich import join


def _add_count(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--dice", type=number(DICE), required=True, metavar="N", help=_("how many d6")
    )


def _add_check_options(parser: ArgumentParser, needs_threshold: bool) -> None:
    _add_count(parser)
    parser.add_argument(
        "--skill", type=number(SIGNED), default=0, metavar="K", help=_("the skill’s bonus")
    )
    parser.add_argument(
        "--against",
        type=number(SIGNED),
        required=needs_threshold,
        metavar="T",
        help=_("the threshold to reach"),
    )


def add_rolls(add: Callable[..., ArgumentParser]) -> None:
    check = add("vault", help=_("a check in The Whispering Vault"))
    damage = add("damage", help=_("damage in The Whispering Vault"))
    _add_check_options(check, needs_threshold=False)
    _add_count(damage)
    damage.add_argument(
        "--cap",
        type=number(CAPS),
        default=CAPS.most,
        metavar="C",
        help=_("the highest face that counts"),
    )
    damage.add_argument(
        "--resistance", type=number(POSITIVE), metavar="R", help=_("the victim’s full Resistance")
    )
    for parser, run in ((check, _check), (damage, _damage)):
        add_dice_options(parser)
        parser.set_defaults(run=run)


def _check(arguments: Namespace) -> None:
    thresholds = () if arguments.against is None else (Threshold(arguments.against),)
    check = Check(dice=arguments.dice, bonus=arguments.skill, thresholds=thresholds)
    roll = roll_exactly(partial(roll_check, check), throw_from(arguments, SIDES, check.dice))
    report(
        arguments,
        join([phrases.faces(roll.faces), rolls.check_working(roll)], " → "),
        faces=roll.faces,
        result=result(roll.faces) if roll.faces else roll.total - check.bonus,
        total=roll.total,
        success=not roll.failed if thresholds else None,
    )


def _damage(arguments: Namespace) -> None:
    aimed = (Blow(None, Cap(arguments.cap), arguments.resistance or 1),)
    throw = throw_from(arguments, SIDES, arguments.dice)
    roll = roll_exactly(partial(roll_damage, None, arguments.dice, aimed), throw)
    (blow,) = roll.blows
    working = rolls.blow_working(blow) if arguments.resistance else str(blow.damage)
    report(
        arguments,
        join([join([phrases.faces(roll.faces), rolls.cap_working(blow)]), working], " → "),
        faces=roll.faces,
        damage=blow.damage,
        loss=blow.loss if arguments.resistance else None,
    )


def add_odds(add: Callable[..., ArgumentParser]) -> None:
    parser = add("vault", help=_("a check in The Whispering Vault"))
    _add_check_options(parser, needs_threshold=True)
    parser.add_argument("--faces", help=_("dice already thrown, for advice on which to keep"))
    add_json_option(parser)
    parser.set_defaults(run=_odds)


def _odds(arguments: Namespace) -> None:
    threshold = arguments.against
    check = Check(dice=arguments.dice, bonus=arguments.skill, thresholds=(Threshold(threshold),))
    plain, announce = success(check, threshold), rolls.announce_check(check)
    if arguments.faces is None:
        chances = finish(karma.with_karma(check, threshold))
        report(
            arguments,
            join(
                [
                    announce,
                    odds.check_odds(plain, chances),
                    "" if chances else odds.karma_not_counted(),
                ]
            ),
            success=float(plain),
            with_karma=float(chances[0]) if chances else None,
        )
        return
    thrown = KnownDice(read_faces(arguments.faces, SIDES, check.dice))
    roll = roll_exactly(partial(roll_check, check), thrown)
    advice = karma.advise(roll.faces, threshold - check.bonus)
    report(
        arguments,
        join([announce, odds.check_odds(plain), odds.advice(advice)]),
        success=float(plain),
        with_karma=float(advice.chance),
        keep=advice.keep,
    )
