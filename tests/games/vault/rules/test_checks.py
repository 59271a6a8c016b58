import pytest
from hypothesis import given
from hypothesis import strategies as st

from gm_tracker.core.dice.field import pick_dice
from gm_tracker.core.dice.throws import Called, Source
from gm_tracker.core.errors import Fault
from gm_tracker.core.records import Who
from gm_tracker.games.vault.rules import checks
from gm_tracker.games.vault.rules.checks import Check, Threshold, reroll, roll_check
from gm_tracker.games.vault.rules.errors import VaultFault
from gm_tracker.games.vault.rules.settings import VaultSettings
from tests.support import dice, refused

ASH, FOE = Who(1, "Ash"), Who(2, "Foe")


def check(count=4, bonus=0, needed=8):
    return Check(dice=count, bonus=bonus, thresholds=(Threshold(needed),), who=ASH)


@pytest.mark.parametrize(("faces", "result"), [("4421", 8), ("226", 6), ("33344", 9), ("123", 3)])
def test_v1_best_total_of_one_face(faces, result):
    assert roll_check(check(len(faces)), dice(faces)).total == result


@given(st.lists(st.integers(1, 6), min_size=1, max_size=12), st.integers(1, 6))
def test_v1_another_die_never_lowers_the_result(faces, extra):
    assert max(faces) <= checks.result(tuple(faces)) <= checks.result((*faces, extra))


@pytest.mark.parametrize(("needed", "failed"), [(10, False), (11, False), (12, True)])
def test_v2_v3_the_skill_is_added_and_equal_is_enough(needed, failed):
    roll = roll_check(check(bonus=3, needed=needed), dice("4421"))
    assert (roll.total, roll.failed) == (11, failed)


def test_a_called_total_already_has_the_skill():
    roll = roll_check(check(bonus=3, needed=15), Called(14))
    assert (roll.total, roll.failed, roll.source) == (14, True, Source.CALLED)


def test_v4_ladders():
    assert list(checks.DIFFICULTIES.values()) == [8, 10, 12, 15, 18]
    assert list(checks.CIRCUMSTANCES.values()) == [-4, -2, 0, 3, 5]


def test_v4_circumstances_move_the_threshold_and_never_a_difficulty():
    assert Threshold(11, FOE, "defence").moved(-4) == Threshold(11, FOE, "defence", -4)
    assert Threshold(11, FOE, "defence", -4).value == 7
    assert Threshold(12).moved(1) == Threshold(13)


def test_v5_karma_throws_the_picked_dice_again():
    first = roll_check(check(), dice("5321"))
    second = reroll(first, pick_dice(first.faces, (3, 2, 1)), dice("541"))
    assert (second.faces, second.total, second.failed, second.karma) == ((5, 5, 4, 1), 10, False, 1)


def test_v5_the_new_result_stands_even_if_worse():
    assert reroll(roll_check(check(), dice("6321")), {0}, dice("4")).total == 4


def test_v5_once_or_as_often_as_karma_lasts():
    again = reroll(roll_check(check(), dice("5321")), {1}, dice("4"))
    assert checks.why_no_karma(again, 5, VaultSettings()).reason is VaultFault.KARMA_USED
    assert checks.why_no_karma(again, 2, VaultSettings(karma_once=False)) is None
    assert (
        checks.why_no_karma(again, 1, VaultSettings(karma_once=False)).reason is VaultFault.NO_KARMA
    )


def test_v5_needs_a_failure_a_point_and_dice():
    failure = roll_check(check(), dice("5321"))
    assert (
        checks.why_no_karma(roll_check(check(), dice("4421")), 5, VaultSettings()).reason
        is VaultFault.KARMA_NOT_ALLOWED
    )
    assert checks.why_no_karma(failure, 0, VaultSettings()).reason is VaultFault.NO_KARMA
    with refused(Fault.NO_DICE_PICKED):
        reroll(failure, set(), dice("4"))
    with refused(Fault.NO_SUCH_DIE):
        pick_dice(failure.faces, (3, 3))


def test_v5_after_a_called_total_the_new_total_is_called_too():
    first = roll_check(check(), Called(5))
    with refused(Fault.TOTAL_NEEDED):
        reroll(first, (), dice("4421"))
    assert reroll(first, (), Called(9)).total == 9
