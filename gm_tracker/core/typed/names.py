"""Cleaning, comparing and numbering names."""

import re
import unicodedata
from collections.abc import Iterable

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.limits import LONGEST_NAME

_ACCENTS = re.compile("[\u0300-\u036f]")
_NUMBERED = re.compile(r"(.*\S) ([0-9]{1,6})")

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "’": "'"})

_PLURALS = (("[sx]", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("men", "man"), ("aux", "al"))


def fold(text: str) -> str:
    """`text` without case or accents, for comparing and searching."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(_LIGATURES)


def _is_visible(character: str) -> bool:
    kind = unicodedata.category(character)
    return kind[0] not in "ZM" and kind != "Cf" and character not in _BLANK_LETTERS


def clean_name(text: str) -> str:
    name = " ".join(text.split())
    if odd := _UNPRINTABLE.search(name):
        raise Refusal(Fault.UNPRINTABLE_NAME, field="name", character=f"U+{ord(odd[0]):04X}")
    if not any(map(_is_visible, name)):
        raise Refusal(Fault.NO_NAME, field="name")
    if len(name) > LONGEST_NAME:
        raise Refusal(Fault.NAME_TOO_LONG, field="name", most=LONGEST_NAME)
    return name


def numbered(name: str) -> tuple[str, int]:
    """`Cultist 3` as its kind and its number, which is 0 if it has none."""
    found = _NUMBERED.fullmatch(name)
    return (found[1], int(found[2])) if found else (name, 0)


def singulars(text: str) -> list[str]:
    """Give what a plural in English or French may stand for, such as `wolf` for `wolves`."""
    forms = [re.sub(rf"(?<=\w\w){ending}\b", one, fold(text)) for ending, one in _PLURALS]
    return [each for each in dict.fromkeys(forms) if each != fold(text)]


def stem(name: str) -> str:
    """`Cultist 3` without its number."""
    return numbered(name)[0]


class Namer:
    """Gives out names that are not taken, numbering on from the highest of their kind."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._taken: set[str] = set()
        self._highest: dict[str, int] = {}
        for name in taken:
            self._take(name)

    def _take(self, name: str) -> str:
        base = stem(name)
        self._taken.add(fold(name))
        self._highest[fold(base)] = max(
            self._highest.get(fold(base), 0), int(name[len(base) :] or 1)
        )
        return name

    def numbered(self, name: str) -> str:
        base = stem(name)[: LONGEST_NAME - 7].rstrip()
        while True:
            number = self._highest[fold(base)] = self._highest.get(fold(base), 0) + 1
            if fold(candidate := f"{base} {number}") not in self._taken:
                return self._take(candidate)

    def free(self, name: str) -> str:
        """`name` itself if it can be."""
        return self.numbered(name) if fold(name) in self._taken else self._take(name)

    def batch(self, name: str, count: int) -> list[str]:
        """A lone newcomer is numbered only if others of its kind are there."""
        if count == 1 and fold(name) not in self._highest:
            return [self.free(name)]
        return [self.numbered(name) for _ in range(count)]
