from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from gm_tracker.core.dice.chances import mean
from gm_tracker.core.dice.throws import KnownDice, RandomDice
from gm_tracker.core.progress import finish
from gm_tracker.games.requiem.rules import rolls
from gm_tracker.games.requiem.rules.odds import can_foresee, pool_odds, success_chances
from gm_tracker.games.requiem.rules.pools import Plan, plain_pool
from gm_tracker.games.requiem.rules.sheets import RequiemSheet
from tests import oracle
from tests.support import dice

# Faces that the rules cannot tell apart share a branch.
BRANCHES = {1: 1, 2: 6, 8: 1, 9: 1, 10: 1}


def pool(size, beast=0, again=10, rote=False, chance_on=8):
    return plain_pool(Plan(terms=(size,), again=again, rote=rote), RequiemSheet(), beast, chance_on)


def odds(*arguments, **named):
    return finish(pool_odds(rolls.begin(pool(*arguments, **named))))


def endings(roll, most):
    """Each way that the real rules can finish `roll` under `most` successes, with its chance."""
    if sum(rolls.succeeds(roll.pool, die) for die in roll.dice) >= most:
        return
    if not roll.owed:
        yield roll, 1
        return
    for faces in product(BRANCHES, repeat=roll.owed[0].count):
        chance = Fraction(6 ** faces.count(2), 10 ** len(faces))
        for ending, rest in endings(rolls.throw_next(roll, KnownDice(faces)), most):
            yield ending, chance * rest


def check_against_brute_force(roll, most):
    exact, failures = Counter(), 0
    for ending, chance in endings(roll, most):
        exact[ending.successes] += chance
        failures += chance * ending.bestial_failure
    found = finish(pool_odds(roll))
    assert [found.successes[count] for count in range(most)] == [exact[n] for n in range(most)]
    assert found.bestial_failure == failures


@pytest.mark.parametrize(("size", "beast"), [(1, 0), (1, 1), (2, 1), (2, 2)])
@pytest.mark.parametrize("again", [10, 9, 8])
@pytest.mark.parametrize("rote", [False, True])
def test_a_pool_against_brute_force(size, beast, again, rote):
    check_against_brute_force(rolls.begin(pool(size, beast, again, rote)), 6 - size)


@pytest.mark.parametrize(("beast", "rote", "on"), list(product((0, 1), (False, True), (8, 10))))
def test_a_chance_die_against_brute_force(beast, rote, on):
    roll = rolls.begin(pool(0, beast, 8, rote, on))
    check_against_brute_force(roll, 5)
    bestial = sum(chance for ending, chance in endings(roll, 5) if ending.bestial_critical)
    assert finish(pool_odds(roll)).bestial_critical == bestial


@pytest.mark.parametrize(
    ("thrown", "faces", "bestial"),
    [
        (pool(2, 1), "41", 0),
        (pool(2, 1), "84", 0),
        (pool(2, 1), "305", 1),
        (pool(2, 1), "0035", 0),
        (pool(0, 1, chance_on=10), "8", 0),
    ],
)
def test_willpower_after_the_throw_against_brute_force(thrown, faces, bestial):
    roll = rolls.add_willpower(rolls.roll_pool(thrown, dice(faces)))
    check_against_brute_force(roll, 4)
    assert finish(pool_odds(roll)).bestial_critical == bestial


def test_willpower_after_a_called_count():
    plain, beast = (rolls.call(rolls.begin(pool(5, count)), 4) for count in (0, 2))
    assert (can_foresee(plain), can_foresee(beast)) == (True, False)
    assert finish(pool_odds(rolls.add_willpower(plain))).critical == Fraction(657, 1000)


@pytest.mark.parametrize(("size", "beast"), [(0, 0), (0, 1), (4, 0), (3, 3), (7, 2), (20, 5)])
@pytest.mark.parametrize("again", [10, 9, 8])
@pytest.mark.parametrize("rote", [False, True])
def test_a_pool_against_icepool(size, beast, again, rote):
    found = odds(size, beast, again, rote)
    successes, critical, failure = (
        oracle.icepool_pool(pool(size, beast, again, rote), 16).marginals[at] for at in range(3)
    )
    assert found.successes == {count: successes.probability(count) for count in range(6)}
    assert found.bestial_failure == failure.probability(True)
    assert found.bestial_critical == pytest.approx(critical.probability(True), abs=1e-9)


def test_the_manuals_formulas():
    found, tenth = odds(7, 2), Fraction(1, 10)
    assert found.bestial_critical == (1 - (9 * tenth) ** 2) * (9 * tenth) ** 5
    assert found.bestial_failure == ((7 * tenth) ** 2 - (6 * tenth) ** 2) * (7 * tenth) ** 5


@pytest.mark.parametrize("size", [1, 9, 100])
def test_the_chart_holds_every_outcome(size):
    chances = finish(success_chances(rolls.begin(pool(size))))
    assert sum(chances.values()) == 1
    assert float(mean(chances)) == pytest.approx(size / 3, abs=0.01)


@pytest.mark.parametrize("thrown", [pool(6, 2), pool(4, 3, 8, True), pool(0, 1, rote=True)])
def test_the_trackers_own_dice_fit_the_odds(thrown):
    source = RandomDice(Random(7))
    seen = [rolls.roll_pool(thrown, source) for _ in range(4000)]
    found = finish(pool_odds(rolls.begin(thrown), 8))
    assert oracle.fits(Counter(min(roll.successes, 8) for roll in seen), found.successes)
    bestial = {(True, False): found.bestial_critical, (False, True): found.bestial_failure}
    assert oracle.fits(
        Counter((roll.bestial_critical, roll.bestial_failure) for roll in seen),
        {**bestial, (False, False): 1 - sum(bestial.values())},
    )
