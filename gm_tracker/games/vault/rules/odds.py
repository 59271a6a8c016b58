"""The exact odds of a check (V1 to V3), found by counting the throws that fall short."""

from fractions import Fraction
from functools import lru_cache
from math import comb

from gm_tracker.core.dice.chances import Chances
from gm_tracker.core.dice.throws import Faces
from gm_tracker.core.progress import Pausable
from gm_tracker.games.vault.rules.checks import SIDES, Check

FACES = range(1, SIDES + 1)


def most_of_each(need: int) -> tuple[int, ...]:
    """V1: how many dice can show each face while the result stays under `need`."""
    return tuple((need - 1) // face for face in FACES)


@lru_cache(maxsize=128)
def _choices(dice: int) -> tuple[int, ...]:
    return tuple(comb(dice, chosen) for chosen in range(dice + 1))


@lru_cache(maxsize=2048)
def _ways_within(limits: tuple[int, ...], dice: int) -> tuple[int, ...]:
    """For 0 to `dice` dice, the ways to show only these faces, none past its limit."""
    if len(limits) == 1:
        return tuple(int(count <= limits[0]) for count in range(dice + 1))
    others = _ways_within(limits[1:], dice)
    return tuple(
        sum(
            ways * others[count - shown]
            for shown, ways in enumerate(_choices(count)[: limits[0] + 1])
        )
        for count in range(dice + 1)
    )


def reach(dice: int, need: int, kept: Faces = ()) -> Fraction:
    """The chance of a result of `need` or more from `dice` dice, of which `kept` stay."""
    room = tuple(
        most - kept.count(face) for face, most in zip(FACES, most_of_each(need), strict=True)
    )
    if min(room) < 0:
        return Fraction(1)
    # In two halves, since the keeps that Karma compares have their halves in common.
    low, high = _ways_within(room[: SIDES // 2], dice), _ways_within(room[SIDES // 2 :], dice)
    thrown = dice - len(kept)
    short = sum(ways * low[at] * high[thrown - at] for at, ways in enumerate(_choices(thrown)))
    return 1 - Fraction(short, SIDES**thrown)


def success(check: Check, threshold: int, kept: Faces = ()) -> Fraction:
    return reach(check.dice, threshold - check.bonus, kept)


def totals(check: Check, kept: Faces = ()) -> Pausable[Chances]:
    results = {face * count for face in FACES for count in range(1, check.dice + 1)}
    chances, above = {}, Fraction()
    for result in sorted(results, reverse=True):
        reached = reach(check.dice, result, kept)
        if reached > above:
            chances[result + check.bonus] = reached - above
        above = reached
        yield
    return dict(reversed(chances.items()))
