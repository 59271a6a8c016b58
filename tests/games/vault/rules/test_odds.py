from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gm_tracker.core.dice.throws import RandomDice
from gm_tracker.core.progress import finish
from gm_tracker.games.vault.rules import karma
from gm_tracker.games.vault.rules.checks import Check, Threshold, reroll, result, roll_check
from gm_tracker.games.vault.rules.damage import Blow, Cap, damage, roll_damage
from gm_tracker.games.vault.rules.damage_odds import blow_odds, damage_chances
from gm_tracker.games.vault.rules.odds import reach, success, totals
from gm_tracker.games.vault.rules.settings import VaultSettings
from gm_tracker.games.vault.rules.sheets import Nature, Status
from tests import oracle
from tests.support import creature, dice, stalker

FACE = st.integers(1, 6)


def with_karma(count, need, rerolls=1):
    return finish(karma.with_karma(Check(dice=count), need, rerolls))


def odds_of_blow(count, cap, sheet, **chosen):
    return finish(blow_odds(finish(damage_chances(count, cap)), sheet, VaultSettings(**chosen)))


def test_the_manuals_figures():
    assert reach(3, 8) < Fraction(1, 4)
    assert success(Check(dice=4, bonus=3), 11) == Fraction(517, 1296)
    assert round(float(with_karma(4, 8)[0]), 4) == 0.7305


@pytest.mark.parametrize(
    ("faces", "need", "keep", "chance"),
    [
        ("5321", 8, (5,), Fraction(59, 108)),
        ("6331", 8, (6,), Fraction(59, 108)),
        ("64421", 12, (6, 4, 4), Fraction(5, 9)),
        ("66", 13, (), 0),
        ("4421", 8, (4, 4, 2, 1), 1),
    ],
)
def test_advice(faces, need, keep, chance):
    advice = karma.advise(dice(faces).faces, need)
    assert (advice.keep, advice.chance) == (keep, chance)
    assert len(advice.rethrow) == len(faces) - len(keep)


@given(st.lists(FACE, max_size=5), st.integers(1, 4), st.integers(-2, 32))
def test_a_check_against_brute_force(kept, thrown, need):
    count = len(kept) + thrown
    assert reach(count, need, tuple(kept)) == oracle.brute_reach(count, need, tuple(kept))


@pytest.mark.parametrize(
    ("count", "kept"), [(1, ()), (4, ()), (7, ()), (7, (6, 4, 4)), (12, (1, 1)), (25, ())]
)
def test_every_total_against_icepool(count, kept):
    die = oracle.icepool_results(count, kept) + 2
    assert finish(totals(Check(dice=count, bonus=2), kept)) == {
        total: die.probability(total) for total in die
    }


@settings(max_examples=300)
@given(st.lists(FACE, min_size=1, max_size=11).map(tuple), st.integers(1, 14))
def test_no_keep_of_any_kind_beats_the_advice(faces, short_by):
    need = result(faces) + short_by
    advice = karma.advise(faces, need)
    assert advice.chance == max(reach(len(faces), need, kept) for kept in oracle.keeps(faces))
    assert advice.chance == reach(len(faces), need, advice.keep)
    assert advice.keep == tuple(f for at, f in enumerate(faces) if at not in advice.rethrow)


def test_advice_against_icepool():
    faces = dice("6544321").faces
    best = oracle.icepool_best_reroll(faces, 15, oracle.keeps(faces))
    assert karma.advise(faces, 15).chance == best


def test_advice_aims_at_the_lowest_threshold_that_was_missed():
    check = Check(dice=5, bonus=2, thresholds=tuple(map(Threshold, (9, 20, 14))))
    assert karma.advice_for(roll_check(check, dice("64421"))).keep == (6, 4, 4)


@pytest.mark.parametrize(
    ("count", "need"), [(1, 4), (1, 7), (2, 1), (2, 7), (3, 8), (3, 18), (4, 5), (4, 13), (5, 12)]
)
def test_karma_in_hand_against_brute_force(count, need):
    expected = [oracle.brute_with_karma(count, need, rerolls) for rerolls in (1, 2, 3)]
    assert with_karma(count, need, 3) == expected


def test_karma_in_hand_is_the_advice_averaged_over_every_throw():
    average = sum(chance * karma.advise(hand, 16).chance for hand, chance in oracle.hands(7))
    assert with_karma(7, 16) == [average]


def test_the_setting_decides_how_many_rerolls_count():
    once, often = VaultSettings(), VaultSettings(karma_once=False)
    assert [karma.rerolls_in_hand(held, once) for held in (0, 3)] == [0, 1]
    assert [karma.rerolls_in_hand(held, often) for held in (0, 3, 99)] == [0, 3, 5]


def test_the_largest_pool():
    assert sum(finish(totals(Check(dice=100))).values()) == 1
    assert reach(100, 600) == Fraction(1, 6**100)
    assert (with_karma(100, 18), with_karma(100, 120)) == ([1], [])
    assert karma.advise((6,) * 99 + (1,), 600).chance == Fraction(1, 6)


@given(st.integers(1, 4), FACE)
def test_damage_against_brute_force(count, cap):
    throws = Counter(damage(faces, cap) for faces in product(range(1, 7), repeat=count))
    assert finish(damage_chances(count, cap)) == {
        amount: Fraction(ways, 6**count) for amount, ways in throws.items()
    }


def test_a_blow_against_icepool():
    lost = (7 @ icepool.Die([1, 2, 3, 4, 5, 0]) // 4).clip(None, 5)
    found = odds_of_blow(7, 5, stalker(vitality=5))
    assert (found.loss, found.fells) == (lost.mean(), lost.probability(5))
    assert found.felling_damage == 20


def test_a_blow_that_cannot_wound():
    found = odds_of_blow(2, 2, creature(resistance=5))
    assert (found.loss, found.fells, found.felling_damage) == (0, 0, None)


def test_a_vessel_follows_the_setting():
    minion = creature(Nature.MINION, resistance=1, vitality=3)
    wounds, absorbs = (odds_of_blow(1, 5, minion, vessel_absorbs=on) for on in (False, True))
    assert (wounds.loss, wounds.fells, wounds.breaks_vessel) == (2, Fraction(1, 2), Fraction(5, 6))
    assert (absorbs.loss, absorbs.fells, absorbs.breaks_vessel) == (0, 0, Fraction(5, 6))


def test_an_unconscious_mortal_stands_to_lose_resistance():
    mortal = creature(vitality=0, status=Status.UNCONSCIOUS)
    divided, whole = (odds_of_blow(1, 6, mortal, overflow_divided=on) for on in (True, False))
    assert (divided.track, divided.loss, divided.fells) == ("resistance", Fraction(5, 6), 0)
    assert whole.fells == Fraction(2, 3)


def test_the_trackers_own_dice_fit_the_odds():
    thrown, check = RandomDice(Random(7)), Check(dice=5, bonus=2, thresholds=(Threshold(14),))
    rolls = [roll_check(check, thrown) for _ in range(10_000)]
    seen = Counter(roll.total for roll in rolls)
    assert oracle.fits(seen, finish(totals(check)))
    assert not oracle.fits(seen, {**finish(totals(check)), 10: 0.25})
    second = (
        reroll(roll, karma.advice_for(roll).rethrow, thrown) if roll.failed else roll
        for roll in rolls
    )
    (chance,) = with_karma(5, 12)
    assert oracle.fits(Counter(roll.failed for roll in second), {False: chance, True: 1 - chance})
    blows = (roll_damage(None, 4, (Blow(None, Cap(5), 1),), thrown).blows for _ in range(10_000))
    assert oracle.fits(Counter(blow.damage for (blow,) in blows), finish(damage_chances(4, 5)))
