"""Numbers as a GM types them, on any keyboard."""

import re
from collections.abc import Callable

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.limits import AMOUNT, SIGNED, Bounds
from gm_tracker.core.typed.names import clean_name, fold

_TOP_ROW = dict(zip("&é\"'(-è_çà§!ÉÈÇÀ", "1234567890682790", strict=True))
"""With a Mac's 6 and 8, and the capitals that Caps Lock makes of it."""
TOP_ROW_KEYS = "".join(_TOP_ROW)
_UNSIGNED = str.maketrans(_TOP_ROW)
_SIGNED = str.maketrans({**_TOP_ROW, "-": "-", "−": "-"})
# Longer than any bound, and short enough for int() whatever is pasted.
_LONGEST_NUMBER = 12


def as_digits(text: str, *, signed: bool = False) -> str:
    """Read the unshifted top row of a French keyboard as digits. If `signed`, `-` stays minus."""
    return text.translate(_SIGNED if signed else _UNSIGNED)


def read_number(text: str, bounds: Bounds) -> int:
    signed = bounds.least < 0
    # A French 6 is a "-", but "-3" where no minus belongs is a mistake to report, not 63.
    digits = as_digits(text, signed=signed or bool(re.fullmatch(r"\s*-[0-9]+\s*", text))).strip()
    if not digits:
        raise Refusal(Fault.NO_NUMBER)
    if not re.fullmatch(r"[+-]? ?[0-9]+", digits):
        raise Refusal(Fault.NOT_A_NUMBER, text=text.strip())
    if len(digits) > _LONGEST_NUMBER:
        raise Refusal(Fault.OUT_OF_RANGE, least=bounds.least, most=bounds.most)
    return bounds.check(int(digits.replace(" ", "")))


def read_optional(text: str, bounds: Bounds) -> int | None:
    return read_number(text, bounds) if text.strip() else None


def is_number(text: str, *, signed: bool = False) -> bool:
    return bool(re.fullmatch(r"[+-]? ?[0-9]+", as_digits(text.strip(), signed=signed)))


def has_words(text: str) -> bool:
    """Whether it can be a name, and is not just faces that were typed in the wrong place."""
    return any(map(str.isalpha, as_digits(text)))


def read_track(
    text: str, full: int | None, bounds: Bounds, may_exceed: bool = False
) -> tuple[int, int]:
    """Read `9/12` as current and full. A lone `9` is the current value, or both if `full` is None.

    `bounds` are those of the full value.
    """
    current_text, slash, full_text = text.partition("/")
    if slash:
        full = read_number(full_text, bounds)
    elif full is None:
        full = read_number(text, bounds)
    current = read_number(current_text, AMOUNT)
    if current > full and not may_exceed:
        raise Refusal(Fault.ABOVE_FULL, current=current, full=full)
    return current, full


def read_ratings(
    text: str, bounds: Bounds = SIGNED, key: Callable[[str], str] = str
) -> dict[str, int]:
    """Read a list such as `Evoke +2, Bind 4`. `key` gives the name to store each under."""
    ratings, seen = dict[str, int](), set()
    for item in filter(None, map(str.strip, re.split(r"[,;\n]", text))):
        name, _, number = re.sub(r"([+−-]) (?=\S+$)", r"\1", item).rpartition(" ")
        if not name and (glued := re.fullmatch(r"(\D+?)([+-]?[0-9]+)", item)):
            name, number = glued.groups()
        if not name.strip(" :") or not is_number(number, signed=bounds.least < 0):
            raise Refusal(Fault.NOT_NAME_AND_NUMBER, text=item)
        stored = key(clean_name(name.rstrip(" :")))
        if fold(stored) in seen:
            raise Refusal(Fault.LISTED_TWICE, name=name)
        seen.add(fold(stored))
        ratings[stored] = read_number(number, bounds)
    return ratings
