"""What Karma is worth (V5): the best dice to keep, and the odds with rerolls in hand."""

from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, combinations
from typing import NamedTuple

from gm_tracker.core.dice.throws import Faces
from gm_tracker.core.progress import Pausable
from gm_tracker.games.vault.rules.checks import SIDES, Check, CheckRoll, result
from gm_tracker.games.vault.rules.odds import most_of_each, reach, success
from gm_tracker.games.vault.rules.settings import VaultSettings

MOST_HANDS = 300_000
"""Enough for any check of up to 20 dice. Past it, memory and time run away."""
MOST_REROLLS = 5
"""Each costs as much time again, and few checks are worth more."""
_HANDS_AT_A_TIME = 500


class Advice(NamedTuple):
    keep: Faces
    rethrow: frozenset[int]
    """Positions among the faces."""
    chance: Fraction


@lru_cache(maxsize=8192)
def _best_faces(faces: Faces, need: int) -> tuple[tuple[int, ...], Fraction]:
    """A face is best kept whole or not at all, which leaves 64 keeps: see docs/odds-method.md."""
    shown = sorted(set(faces), reverse=True)
    keeps = (each for size in range(len(shown)) for each in combinations(shown, size))
    chances = (
        (held, reach(len(faces), need, tuple(face for face in faces if face in held)))
        for held in keeps
    )
    return max(chances, key=lambda each: each[1])


def advise(faces: Faces, need: int) -> Advice:
    """The reroll that is likeliest to give a result of `need`. A success is left as it lies."""
    if result(faces) >= need:
        return Advice(faces, frozenset(), Fraction(1))
    held, chance = _best_faces(tuple(sorted(faces)), need)
    rethrow = frozenset(at for at, face in enumerate(faces) if face not in held)
    return Advice(tuple(face for face in faces if face in held), rethrow, chance)


def goal(roll: CheckRoll) -> int:
    """The threshold that a reroll aims at: the lowest that was missed."""
    return min(each.value for each in roll.check.thresholds if each.value > roll.total)


def advice_for(roll: CheckRoll) -> Advice:
    return advise(roll.faces, goal(roll) - roll.check.bonus)


def rerolls_in_hand(karma: int, settings: VaultSettings) -> int:
    return min(karma, 1 if settings.karma_once else MOST_REROLLS)


def _count_hands(dice: int, limits: tuple[int, ...]) -> int:
    by_size = [1] + [0] * dice
    for limit in limits:
        below = [0, *accumulate(by_size)]
        by_size = [below[size + 1] - below[max(size - limit, 0)] for size in range(dice + 1)]
    return sum(by_size)


def _short_hands(dice: int, limits: tuple[int, ...], units: list[int]) -> Pausable[list[list[int]]]:
    """By size, every hand that falls short. A hand is a number with a digit for each face."""
    hands: list[list[int]] = [[0], *([] for _ in range(dice))]
    for limit, unit in zip(limits, units, strict=True):
        for size in range(dice, 0, -1):
            for count in range(1, min(limit, size) + 1):
                hands[size] += map((count * unit).__add__, hands[size - count])
                yield
    return hands


def with_karma(check: Check, threshold: int, rerolls: int = 1) -> Pausable[list[Fraction]]:
    """The chance of success with 1, 2 and up to `rerolls` rerolls, each played at its best.

    Empty if the pool has more than `MOST_HANDS` ways to fall short.
    """
    plain, dice = success(check, threshold), check.dice
    if plain in (0, 1):
        return [plain] * rerolls
    limits = most_of_each(threshold - check.bonus)
    if _count_hands(dice, limits) > MOST_HANDS:
        return []
    # A spare value in each digit, so that a die too many or too few is never another hand.
    units = [(dice + 2) ** place for place in range(SIDES)]
    hands = yield from _short_hands(dice, limits, units)
    failing, chances = dict.fromkeys(hands[dice], 1), []
    for throws in range(1, rerolls + 2):
        yield from _fill_in_throws(failing, hands, units)
        chances.append(1 - Fraction(failing[0], SIDES ** (dice * throws)))
        if throws <= rerolls:
            failing = yield from _after_best_keep(failing, hands, units)
    return chances[1:]


def _batches(hands: list[int]) -> list[list[int]]:
    return [hands[at : at + _HANDS_AT_A_TIME] for at in range(0, len(hands), _HANDS_AT_A_TIME)]


def _fill_in_throws(
    failing: dict[int, int], hands: list[list[int]], units: list[int]
) -> Pausable[None]:
    """From the failures of each full hand, those of each part hand when the rest are thrown."""
    one, two, three, four, five, six = units
    ways = failing.get
    for alike in reversed(hands[:-1]):
        for batch in _batches(alike):
            # Spelt out, since this line is most of the time that a dialog's odds take.
            for hand in batch:
                failing[hand] = (
                    ways(hand + one, 0)
                    + ways(hand + two, 0)
                    + ways(hand + three, 0)
                    + ways(hand + four, 0)
                    + ways(hand + five, 0)
                    + ways(hand + six, 0)
                )
            yield


def _after_best_keep(
    failing: dict[int, int], hands: list[list[int]], units: list[int]
) -> Pausable[dict[int, int]]:
    """For each full hand, the failures of the best part of it to keep."""
    smaller: dict[int, int] = {}
    for size, alike in enumerate(hands):
        best, scale = {}, SIDES**size
        for batch in _batches(alike):
            for hand in batch:
                least = failing[hand] * scale
                for unit in units:
                    if (other := smaller.get(hand - unit, least)) < least:
                        least = other
                best[hand] = least
            yield
        smaller = best
    return smaller
