"""The same odds by other roads: icepool, and every throw passed through the rules of play."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement, product
from math import factorial, prod

import icepool

from gm_tracker.games.vault.rules.checks import result


def keeps(faces):
    """Every choice of dice to keep that leaves one to throw."""
    ordered = sorted(faces)
    return {kept for size in range(len(faces)) for kept in combinations(ordered, size)}


@cache
def hands(count, sides=6):
    """Each hand of `count` dice, with its chance."""
    return [
        (
            hand,
            Fraction(factorial(count), sides**count * prod(map(factorial, Counter(hand).values()))),
        )
        for hand in combinations_with_replacement(range(1, sides + 1), count)
    ]


def brute_reach(dice, need, kept=()):
    throws = list(product(range(1, 7), repeat=dice - len(kept)))
    return Fraction(sum(result(kept + throw) >= need for throw in throws), len(throws))


@cache
def brute_with_karma(dice, need, rerolls, kept=()):
    def worth(hand):
        if result(hand) >= need:
            return 1
        if not rerolls:
            return 0
        return max(brute_with_karma(dice, need, rerolls - 1, each) for each in keeps(hand))

    return sum(chance * worth(kept + hand) for hand, chance in hands(dice - len(kept)))


class BestSet(icepool.MultisetEvaluator):
    def next_state(self, state, order, face, thrown, kept):
        return max(state or 0, face * (thrown + kept))


def icepool_results(dice, kept=(), evaluator=None):
    return (evaluator or BestSet()).evaluate(icepool.d6.pool(dice - len(kept)), kept)


def icepool_best_reroll(faces, need, candidates):
    evaluator = BestSet()
    return max(
        icepool_results(len(faces), kept, evaluator).probability(">=", need) for kept in candidates
    )


def icepool_pool(pool, depth=6):
    """A die of (successes up to five, Bestial critical, Bestial failure).

    icepool ends each chain at `depth`. By then it has five successes, so only a 0 is missed.
    """
    target = pool.chance_on if pool.is_chance else 8
    again = 11 if pool.is_chance else pool.plan.again

    def add(one, other):
        return tuple(min(a + b, most) for a, b, most in zip(one, other, (5, 5, 1), strict=True))

    def lands(face, then):
        alone = (int(face >= target), int(face == 10), int(face == 1))
        return then.map(lambda rest: add(alone, rest), star=False) if face >= again else alone

    nothing = plain = icepool.Die([(0, 0, 0)])
    for _ in range(depth):
        plain = icepool.Die([lands(face, plain) for face in range(1, 11)])
    replaced = range(1 + pool.is_chance, target) if pool.plan.rote else ()
    die = icepool.Die([plain if face in replaced else lands(face, plain) for face in range(1, 11)])

    def several(count):
        total = nothing
        for _ in range(count):
            total = icepool.map(add, total, die, star=False)
        return total

    def judge(ordinary, beast):
        bestial = beast[1] > 0 and ordinary[1] == 0
        successes = ordinary[0] + beast[0] + bestial * beast[1]
        return min(successes, 5), bestial, successes == 0 and beast[2] > 0

    return icepool.map(judge, several(pool.dice - pool.beast), several(pool.beast), star=False)


def fits(counts, chances):
    """Pearson's test at the 0.1% level. Rare values are pooled, as the test requires."""
    assert set(counts) <= {value for value, chance in chances.items() if chance}
    throws, cells = counts.total(), [[0, 0]]
    for value, chance in sorted(chances.items(), key=lambda each: each[1]):
        if cells[-1][1] >= 5:
            cells.append([0, 0])
        cells[-1][0] += counts[value]
        cells[-1][1] += float(chance) * throws
    statistic = sum((seen - expected) ** 2 / expected for seen, expected in cells)
    freedom = len(cells) - 1
    spread = 2 / (9 * freedom)  # Wilson and Hilferty's approximation of the quantile.
    return statistic < freedom * (1 - spread + 3.09 * spread**0.5) ** 3
