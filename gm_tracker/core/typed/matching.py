"""Finding a name from a few letters: `bri` is Briar, `c3` is Cultist 3."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from gm_tracker.core.typed.names import fold
from gm_tracker.core.typed.numbers import as_digits

T = TypeVar("T")
_INSIDE = 4


def best_matches(query: str, items: Iterable[T], name: Callable[[T], str]) -> list[T]:
    """The items that `query` could mean, the best first and equals in the order given.

    A French keyboard's top row is read as digits when the keys match no name as they are.
    """
    named = [(name(item), item) for item in items]
    if not query.strip():
        return [item for _, item in named]
    digits = as_digits(query)
    # "cé" must be Cultist 2 rather than Cedric, yet still find Cécile.
    literal = [pair for pair in named if query.strip().casefold() in pair[0].casefold()]
    if digits != query and not literal:
        return _ranked(digits, named) or _ranked(query, named)
    return _ranked(query, named)


def starts_words(query: str, name: str) -> bool:
    """Whether `query` is more than some letters from the middle of `name`."""
    text, words = _split(as_digits(query) if query.casefold() not in name.casefold() else query)
    return _rank(text, "".join(words), *_split(name)) not in (None, _INSIDE)


def _ranked(query: str, named: Sequence[tuple[str, T]]) -> list[T]:
    text, words = _split(query)
    letters = "".join(words)
    ranked = [
        (rank, index)
        for index, (name, _) in enumerate(named)
        if (rank := _rank(text, letters, *_split(name))) is not None
    ]
    return [named[index][1] for _, index in sorted(ranked)]


@lru_cache(maxsize=8192)
def _split(name: str) -> tuple[str, tuple[str, ...]]:
    folded = " ".join(fold(name).split())
    return folded, tuple(re.findall(r"[0-9]+|[^\W0-9_]+", folded))


def _rank(query: str, letters: str, name: str, words: tuple[str, ...]) -> int | None:
    if query == name:
        return 0
    if name.startswith(query) and not query[-1:].isdigit():
        return 1
    if letters and query[-1:].isalnum():
        for start, word in enumerate(words):
            if word[0] == letters[0] and _abbreviates(letters, words[start:]):
                return 2 if start == 0 else 3
    return _INSIDE if query in name else None


def _abbreviates(letters: str, words: tuple[str, ...]) -> bool:
    """Whether `letters` are the start of the first word, then starts of later words.

    A number counts only whole, so that `c1` is never Cultist 12.
    """
    reached = {0}
    for index, word in enumerate(words):
        sizes = [len(word)] if word.isdigit() else range(1, len(word) + 1)
        further = {
            at + size for at in reached for size in sizes if letters.startswith(word[:size], at)
        }
        reached = further | reached if index else further
        if len(letters) in reached:
            return True
    return False


def slip_for(word: str, known: Mapping[str, T]) -> T | None:
    """What `word` looks like a slip for: about one letter in five is wrong."""
    from difflib import get_close_matches  # Slow to load, and seldom needed.

    close = [] if word in known else get_close_matches(word, known, 1, 0.8)
    return known[close[0]] if close else None
