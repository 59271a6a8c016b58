"""Reading the dice field: faces in any spelling, or a called total."""

import re
from collections.abc import Callable
from typing import TypeVar

from gm_tracker.core.dice.throws import Called, Faces, KnownDice, Throw
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.limits import Bounds
from gm_tracker.core.typed.numbers import as_digits, read_number

T = TypeVar("T")

TOTAL_MARKS = ("=", "+", "*")
_TOTALS = Bounds(0, 999_999)


def read_dice_field(text: str, sides: int, count: int | None) -> KnownDice | Called:
    """Read `text` for dice of `sides`, of which `count` are expected if that is known."""
    text = text.strip()
    if text.startswith(TOTAL_MARKS):
        return Called(read_number(text[1:], _TOTALS))
    return KnownDice(read_faces(text, sides, count))


def read_faces(text: str, sides: int, count: int | None) -> Faces:
    groups = re.findall(r"[^\s,;]+", as_digits(text))
    if not groups:
        raise Refusal(Fault.NO_FACES)
    if not all(re.fullmatch("[0-9]+", group) for group in groups):
        raise Refusal(Fault.NOT_FACES, text=text.strip())
    faces: list[int] = []
    for group in groups:
        is_ten = sides == 10 and group == "10" and (len(groups) > 1 or count == 1)
        if is_ten or (sides > 10 and len(group) <= len(str(sides))):
            faces.append(int(group))
        elif sides > 10:
            raise Refusal(Fault.NO_SUCH_FACE, face=group, sides=sides)
        else:
            faces += [10 if digit == "0" and sides == 10 else int(digit) for digit in group]
    for face in faces:
        if not 1 <= face <= sides:
            raise Refusal(Fault.NO_SUCH_FACE, face=face, sides=sides)
    return tuple(faces)


def roll_exactly(rule: Callable[[Throw], T], throw: Throw) -> T:
    """Run `rule`, and refuse faces that it had no use for rather than trim them."""
    result = rule(throw)
    if isinstance(throw, KnownDice):
        throw.check_all_used()
    return result


def pick_dice(faces: Faces, wanted: Faces) -> frozenset[int]:
    """The positions of the dice that show the `wanted` faces."""
    picked: set[int] = set()
    for face in wanted:
        left = [at for at, shown in enumerate(faces) if shown == face and at not in picked]
        if not left:
            raise Refusal(Fault.NO_SUCH_DIE, face=face)
        picked.add(left[-1])
    return frozenset(picked)
