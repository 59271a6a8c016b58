"""The exact odds of a pool (R1, R2, R6, R8, R10 to R13), with no limit on the rethrows.

A die is a power series whose term k is its chance of k successes, and dice multiply. The first
terms of a product need only the first terms of each factor, so cutting the series loses nothing.
"""

from fractions import Fraction
from operator import mul
from typing import NamedTuple

from gm_tracker.core.dice.chances import Chances, at_least
from gm_tracker.core.dice.throws import Source
from gm_tracker.core.progress import Pausable
from gm_tracker.games.requiem.rules.pools import Pool
from gm_tracker.games.requiem.rules.rolls import CRITICAL, SIDES, TARGET, Origin, PoolRoll

_Series = list[int]
"""Term k of n dice is counted in 100^n * 10^k parts, which keeps it whole."""
_PARTS = SIDES**2
_NEGLIGIBLE = Fraction(1, 1000)


class PoolOdds(NamedTuple):
    successes: Chances
    """The last value stands for that many or more."""
    bestial_critical: Fraction
    bestial_failure: Fraction

    @property
    def success(self) -> Fraction:
        return at_least(self.successes, 1)

    @property
    def critical(self) -> Fraction:
        return at_least(self.successes, CRITICAL)


class _Die(NamedTuple):
    """One die, with all the rethrows that come of it."""

    target: int
    again: int
    rote_faces: int

    @classmethod
    def of(cls, pool: Pool, origin: Origin) -> "_Die":
        rote = pool.plan.rote
        if pool.is_chance and origin is Origin.POOL:
            return cls(pool.chance_on, SIDES + 1, rote * (pool.chance_on - 2))  # R2, R6
        return cls(TARGET, pool.plan.again, rote * (TARGET - 1))

    def series(self, terms: int, ten_is_worth: int | None) -> _Series:
        """With None, only the throws that show no 0."""
        worths = dict.fromkeys(range(self.target, SIDES), 1)
        if ten_is_worth:
            worths[SIDES] = ten_is_worth
        plain = [Fraction(self.target - 1, SIDES)]
        for count in range(1, terms):
            rest = (
                plain[count - worth] if face >= self.again else int(count == worth)
                for face, worth in worths.items()
                if worth <= count
            )
            plain.append(Fraction(sum(rest), SIDES))
        return [
            int(self._with_rote(chance, count == 0) * _PARTS * SIDES**count)
            for count, chance in enumerate(plain)
        ]

    def _with_rote(self, chance: Fraction, failure_counts: bool) -> Fraction:
        """R2: the failed faces that rote replaces give way to a plain throw."""
        return chance + Fraction(self.rote_faces, SIDES) * (chance - failure_counts)

    @property
    def shows_no_ten(self) -> Fraction:
        final = min(self.again, SIDES) - 1
        return self._with_rote(Fraction(final, final + 1), True)

    @property
    def fails(self) -> Fraction:
        return self._with_rote(Fraction(self.target - 1, SIDES), True)

    @property
    def ends_on_one(self) -> Fraction:
        """R13: a 1 that rote replaced is ignored."""
        replaces_ones = self.rote_faces == self.target - 1
        return self._with_rote(Fraction(1, SIDES), False) - Fraction(replaces_ones, SIDES)


def _power(series: _Series, dice: int) -> _Series:
    """J. C. P. Miller's recurrence, which costs one product however many the dice."""
    raised = [series[0] ** dice]
    for k in range(1, len(series)):
        total = sum((j * (dice + 1) - k) * series[j] * raised[k - j] for j in range(1, k + 1))
        raised.append(total // (k * series[0]))
    return raised


def _product(one: _Series, other: _Series) -> _Series:
    return [sum(map(mul, one, other[k::-1])) for k in range(len(one))]


def can_foresee(roll: PoolRoll) -> bool:
    """A called count of successes hides the 0s and 1s that Beast dice turn on."""
    return not (roll.source is Source.CALLED and roll.pool.beast)


def pool_odds(roll: PoolRoll, most: int = CRITICAL) -> Pausable[PoolOdds]:
    """For a roll that has just begun, or that has just been given Willpower's dice."""
    die = _Die.of(roll.pool, roll.owed[0].lot.origin)
    beast = sum(owed.count for owed in roll.owed if owed.lot.beast)
    ordinary = sum(owed.count for owed in roll.owed) - beast
    lying = roll.successes
    below = [Fraction()] * most

    def throw(
        ordinary_ten: int | None, beast_ten: int | None, start: int, sign: int
    ) -> Pausable[None]:
        first = _power(die.series(most, ordinary_ten), ordinary)
        yield
        second = _power(die.series(most, beast_ten), beast)
        yield
        for count, parts in enumerate(_product(first, second)[: max(most - start, 0)]):
            whole = _PARTS ** (ordinary + beast) * SIDES**count
            below[start + count] += Fraction(sign * parts, whole)
        yield

    bestial = Fraction(roll.bestial_critical)
    if roll.bestial_critical:  # R8: it stays one, so each further 0 is worth 2.
        yield from throw(2, 2, lying, 1)
    else:
        yield from throw(1, 1, lying, 1)
    if beast:
        # R11: the throws with no ordinary 0 are counted again, with each 0 doubled.
        yield from throw(None, 1, lying, -1)
        yield from throw(None, 2, lying, 1)
        bestial = die.shows_no_ten**ordinary * (1 - die.shows_no_ten**beast)
    no_beast_one = 0 if roll.bestial_failure else (die.fails - die.ends_on_one) ** beast
    return PoolOdds(
        dict(enumerate([*below, 1 - sum(below, Fraction())])),
        bestial,
        Fraction() if lying else die.fails**ordinary * (die.fails**beast - no_beast_one),
    )


def success_chances(roll: PoolRoll) -> Pausable[Chances]:
    """Every count of successes. The endless tail is gathered in the last, once it is slight."""
    far = roll.successes + sum(owed.count for owed in roll.owed) * 3 // 2 + 2 * CRITICAL
    chances = (yield from pool_odds(roll, far)).successes
    while far > CRITICAL and chances[far] + chances[far - 1] < _NEGLIGIBLE:
        chances[far - 1] += chances.pop(far)
        far -= 1
    return chances
