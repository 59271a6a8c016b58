"""The rules refuse what no flow would hand them."""

from functools import partial

import pytest
from msgspec.structs import replace

from gm_tracker.core.characters import cast
from gm_tracker.core.characters.deeds import do_deed
from gm_tracker.core.dice.throws import KnownDice
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight import turns
from gm_tracker.core.log.events import Deed
from gm_tracker.core.powers import DeedKind
from gm_tracker.games.requiem.rules import actions as requiem_actions
from gm_tracker.games.requiem.rules.health import Damage
from gm_tracker.games.vault.rules import actions, checks, combat
from tests.support import refused


def test_a_check_takes_the_dice_and_bonus_of_the_sheet(vault):
    check = combat.check_for(
        vault.session.state, vault["Ash"], checks.Purpose.CHECK, "dexterity", "attack"
    )
    for wrong in (replace(check, dice=9), replace(check, bonus=50)):
        with refused(Fault.ILLEGAL_EXCHANGE):
            vault.do(actions.apply_check, checks.roll_check(wrong, KnownDice((6,) * wrong.dice)))


def test_damage_never_heals_and_lands_once(vault, requiem):
    ash, ines = vault["Ash"].who, requiem["Ines"].who
    for gm, action in (
        (vault, partial(actions.apply_damage, damaged=actions.Damaged(who=(ash,), lost=-5))),
        (vault, partial(actions.apply_damage, damaged=actions.Damaged(who=(ash, ash), lost=2))),
        (vault, partial(actions.heal, members=[ash.id], name="vitality", amount=-5)),
        (
            requiem,
            partial(
                requiem_actions.apply_damage, damaged=requiem_actions.Damaged((ines,), Damage(-2))
            ),
        ),
    ):
        with pytest.raises(Refusal):
            gm.do(action)


def test_a_pool_is_that_of_the_sheet(requiem):
    requiem.attack("Lazare").answer("d1", "")
    attack = requiem.answer("2" * len(requiem.question.sides)).log[-1].headline
    requiem.session.undo()
    requiem.do(cast.edit_sheet, attack.attacker.id, replace(requiem.sheet("Lazare"), strength=1))
    with refused(Fault.ILLEGAL_EXCHANGE):
        requiem.do(requiem_actions.apply_attack, attack)
    for rolls in (attack.rolls, ()):
        with refused(Fault.ILLEGAL_EXCHANGE):
            requiem.do(requiem_actions.apply_rolls, requiem_actions.Rolled(rolls=rolls))


def test_a_deed_costs_one_of_the_games_actions(vault):
    with refused(Fault.ILLEGAL_EXCHANGE):
        vault.do(do_deed, Deed(vault["Ash"].who, "Sings", DeedKind.OTHER, "move"))


def test_a_round_does_not_begin_while_turns_are_owed(vault):
    with refused(Fault.ILLEGAL_EXCHANGE):
        vault.do(turns.begin_round, {vault["Ash"].id: 3})
