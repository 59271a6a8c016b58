from functools import partial
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gm_tracker.core.dice.field import roll_exactly
from gm_tracker.core.dice.throws import RandomDice, Source
from gm_tracker.games.requiem.rules import rolls
from gm_tracker.games.requiem.rules.errors import RequiemFault
from gm_tracker.games.requiem.rules.pools import Plan, plain_pool
from gm_tracker.games.requiem.rules.sheets import RequiemSheet
from gm_tracker.games.requiem.text.rolls import faces
from tests.support import dice, refused

FLAGS = ("is_critical", "critical_failure", "bestial_critical", "bestial_failure")


def pool(count, beast=0, chance_on=8, **plan):
    return plain_pool(Plan(terms=(count,), **plan), RequiemSheet(), beast, chance_on)


def roll(thrown, *arguments, **named):
    return roll_exactly(partial(rolls.roll_pool, pool(*arguments, **named)), dice(thrown))


def verdict(rolled):
    return rolled.successes, {flag for flag in FLAGS if getattr(rolled, flag)}


@pytest.mark.parametrize(
    ("count", "beast", "thrown", "successes", "flags"),
    [
        (4, 0, "8 3 1 0 / 0 / 4", 3, set()),
        (3, 1, "8 3 [0] / [5]", 3, {"bestial_critical"}),
        (1, 1, "[0] / [0] / [8]", 5, {"bestial_critical", "is_critical"}),
        (3, 1, "0 3 [0] / 2 [5]", 2, set()),
        (3, 1, "1 4 [5]", 0, set()),
        (3, 1, "7 4 [1]", 0, {"bestial_failure"}),
        (3, 1, "9 4 [1]", 1, set()),
        (0, 0, "0", 1, set()),
        (0, 1, "[1]", 0, {"critical_failure", "bestial_failure"}),
        (0, 1, "[0]", 2, {"bestial_critical"}),
        (1, 0, "1", 0, {"critical_failure"}),
        (1, 0, "0 / 1", 1, set()),
        (5, 0, "8 8 9 9 8", 5, {"is_critical"}),
    ],
)
def test_r10_to_r13_worked_examples(count, beast, thrown, successes, flags):
    rolled = roll(thrown, count, beast)
    assert (*verdict(rolled), faces(rolled)) == (successes, flags, thrown)


def test_r2_wider_rethrows_leave_the_target_at_8():
    assert roll("9 8 7 / 7", 3, again=9).successes == 2
    assert roll("9 8 7 / 8 3 / 2", 3, again=8).successes == 3


def test_r2_rote_rethrows_each_failure_once_and_first():
    rolled = roll("0 3 [2] / 0 [4] / 5 6", 3, 1, rote=True)
    assert (faces(rolled), rolled.successes) == ("0 3 [2] / 0 [4] / 5 6", 2)


def test_r11_a_0_on_an_ordinary_rethrow_undoes_a_bestial_critical():
    assert verdict(roll("9 [0] / 0 [2] / 3", 2, 1, again=9)) == (3, set())


def test_r12_r13_a_1_that_rote_replaced_is_ignored_but_a_chance_dies_stands():
    assert verdict(roll("[1] / [5]", 1, 1, rote=True)) == (0, set())
    assert verdict(roll("5 / 1", 1, rote=True)) == (0, {"critical_failure"})
    assert verdict(roll("1", 0, rote=True)) == (0, {"critical_failure"})
    assert verdict(roll("5 / 0", 0, rote=True)) == (1, set())


@pytest.mark.parametrize(
    ("chance_on", "face", "successes"), [(8, "8", 1), (8, "7", 0), (10, "9", 0), (10, "0", 1)]
)
def test_r6_the_chance_die(chance_on, face, successes):
    assert roll(face, -4, chance_on=chance_on, again=8).successes == successes


@pytest.mark.parametrize(("count", "successes"), [(6, 2), (8, 2), (2, 0), (-1, 0)])
def test_r5_automatic_successes(count, successes):
    assert rolls.automatic(pool(count)).successes == successes


def test_r8_willpower_before_goes_into_the_sum():
    assert (pool(-1, willpower=True).dice, pool(-1, willpower=True).is_chance) == (2, False)


def test_r8_willpower_after_has_the_whole_roll_judged_again():
    more = rolls.add_willpower(roll("[1]", 0, 1, chance_on=10))
    assert verdict(rolls.throw_all(more, dice("8 0 2 / 3"))) == (2, set())
    assert verdict(rolls.throw_all(more, dice("2 2 2"))) == (0, {"bestial_failure"})
    bestial = rolls.add_willpower(roll("[0] / [2]", 1, 1))
    assert verdict(rolls.throw_all(bestial, dice("0 2 2 / 2"))) == (4, {"bestial_critical"})


def test_r8_once_in_a_roll_and_never_on_automatic_successes():
    for spent in (
        roll("2222", 1, willpower=True),
        rolls.throw_all(rolls.add_willpower(roll("2", 1)), dice("222")),
    ):
        with refused(RequiemFault.WILLPOWER_USED):
            rolls.add_willpower(spent)
    with refused(RequiemFault.WILLPOWER_NOT_ALLOWED):
        rolls.add_willpower(rolls.automatic(roll("2", 1).pool))


def test_r11_dice_that_the_beasts_vitae_adds_do_not_undo_it():
    more = rolls.add_vitae(roll("[0] / [2]", 1, 1), 2)
    assert verdict(rolls.throw_all(more, dice("0 8 / 3"))) == (
        5,
        {"bestial_critical", "is_critical"},
    )


def test_dice_that_always_show_ten_stop_with_a_message():
    class Tens:
        source = Source.THROWN

        def throw(self, count, sides):
            return (10,) * count

    with refused(RequiemFault.ENDLESS):
        rolls.roll_pool(pool(100), Tens())


@given(
    st.integers(-3, 12),
    st.integers(0, 6),
    st.sampled_from([8, 9, 10]),
    st.booleans(),
    st.integers(),
)
def test_typing_what_the_tracker_threw_gives_the_same_verdict(count, beast, again, rote, seed):
    thrown = rolls.roll_pool(pool(count, beast, again=again, rote=rote), RandomDice(Random(seed)))
    typed = roll(
        "".join(str(face % 10) for face in thrown.faces), count, beast, again=again, rote=rote
    )
    assert (typed.dice, verdict(typed)) == (thrown.dice, verdict(thrown))
    assert not (thrown.successes and (thrown.critical_failure or thrown.bestial_failure))
