"""Cleaning, comparing and numbering names."""

import re
import unicodedata
from collections.abc import Collection

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.limits import LONGEST_NAME

_ACCENTS = re.compile("[\u0300-\u036f]")
_NUMBERED = re.compile(r"(.*\S) ([0-9]{1,6})")
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "’": "'"})


def fold(text: str) -> str:
    """`text` without case or accents, for comparing and searching."""
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(_LIGATURES)


def clean_name(text: str) -> str:
    name = " ".join(text.split())
    if not name:
        raise Refusal(Fault.NO_NAME, field="name")
    if len(name) > LONGEST_NAME:
        raise Refusal(Fault.NAME_TOO_LONG, field="name", most=LONGEST_NAME)
    return name


def stem(name: str) -> str:
    """`Cultist 3` without its number."""
    numbered = _NUMBERED.fullmatch(name)
    return numbered[1] if numbered else name


def new_names(name: str, count: int, taken: Collection[str]) -> list[str]:
    """`count` names that are not `taken`: the name itself if it can be, else numbered on."""
    folded = {fold(other) for other in taken}
    base = stem(name)
    numbers = [int(other[len(stem(other)) :] or 1) for other in folded if stem(other) == fold(base)]
    if count == 1 and fold(name) not in folded and (name != base or not numbers):
        return [name]
    first = max(numbers, default=0) + 1
    base = base[: LONGEST_NAME - len(f" {first + count}")]
    return [f"{base} {number}" for number in range(first, first + count)]
