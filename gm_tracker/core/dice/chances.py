"""Exact distributions, and those of dice that are added up."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import accumulate

from gm_tracker.core.dice.formulas import Formula
from gm_tracker.core.progress import Pausable

Chances = dict[int, Fraction]
"""The chance of each value that can come up, lowest value first."""


def at_least(chances: Chances, least: int) -> Fraction:
    return sum((chance for value, chance in chances.items() if value >= least), Fraction())


def mean(chances: Chances) -> Fraction:
    return sum((value * chance for value, chance in chances.items()), Fraction())


def _sum_of(dice: Iterable[tuple[int, int]]) -> Pausable[Chances]:
    """Each die is its sides and its highest face that counts. Higher faces add nothing."""
    ways, throws = [1], 1
    for sides, cap in dice:
        below, most = [0, *accumulate(ways)], len(ways)
        longer = []
        for total in range(most + cap):
            counted = below[min(total, most)] - below[max(total - cap, 0)]
            longer.append(counted + (ways[total] * (sides - cap) if total < most else 0))
            if total % 1000 == 0:
                yield
        ways, throws = longer, throws * sides
    chances = {}
    for total, count in enumerate(ways):
        if count:
            chances[total] = Fraction(count, throws)
            yield
    return chances


def capped_sum(count: int, sides: int, cap: int) -> Pausable[Chances]:
    return _sum_of([(sides, cap)] * count)


def formula_chances(formula: Formula) -> Pausable[Chances]:
    # A die that is taken away is spread like one that is added, only sides + 1 lower.
    lowered = sum(term.count * (term.sides + 1) for term in formula.terms if term.sign < 0)
    chances = yield from _sum_of((sides, sides) for sides in formula.sides)
    return {total + formula.bonus - lowered: chance for total, chance in chances.items()}


def formula_mean(formula: Formula) -> Fraction:
    doubled = sum(term.sign * term.count * (term.sides + 1) for term in formula.terms)
    return Fraction(doubled, 2) + formula.bonus
