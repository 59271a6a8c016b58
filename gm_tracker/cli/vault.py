"""`roll vault` and `roll damage`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial

from gm_tracker.cli.dice import add_dice_options, report, throw_from
from gm_tracker.cli.parser import number
from gm_tracker.core.dice_field import roll_exactly
from gm_tracker.core.limits import DICE, POSITIVE, SIGNED
from gm_tracker.rules.vault.checks import SIDES, Check, Threshold, result, roll_check
from gm_tracker.rules.vault.damage import CAPS, Blow, Cap, roll_damage
from gm_tracker.text import phrases
from gm_tracker.text.language import _
from gm_tracker.text.rich import join
from gm_tracker.text.vault import rolls


def add_rolls(add: Callable[..., ArgumentParser]) -> None:
    check = add("vault", help=_("a check in The Whispering Vault"))
    damage = add("damage", help=_("damage in The Whispering Vault"))
    for parser in (check, damage):
        parser.add_argument(
            "--dice", type=number(DICE), required=True, metavar="N", help=_("how many d6")
        )
    check.add_argument(
        "--skill", type=number(SIGNED), default=0, metavar="K", help=_("the skill’s bonus")
    )
    check.add_argument(
        "--against", type=number(SIGNED), metavar="T", help=_("the threshold to reach")
    )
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
