"""Names with numbers, as sheets print them: `Brawl (Grappling) 3`, `Occult ●● (Ghosts)`."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.limits import Bounds
from gm_tracker.core.typed.names import clean_name, fold
from gm_tracker.transfer.roster import values
from gm_tracker.transfer.roster.values import EMPTY_DOTS, FULL_DOTS

# Every repetition is bounded, so that the time grows with the text and no faster.
_DOT = f"[{FULL_DOTS}{EMPTY_DOTS}]"
_DOTS = f"{_DOT}(?: ?{_DOT}){{0,39}}"
_DIGITS = r"[+−–-]?[0-9]{1,9}"
_DICE = r"(?: ?(?:[dD]6?|dice|die|dés?)(?![^\W\d])(?: ?[+−-] ?[0-9]{1,3})?)?"
_NUMBER = rf"{_DOTS}|{_DIGITS}{_DICE}(?: ?(?:/|of|sur) ?[0-9]{{1,9}})?(?![\w/]|[.,][0-9])"
_ASIDE = r"[(\[]([^()\[\]]{0,200})[)\]]"
_RATED = re.compile(
    rf"([^\W\d_](?:[^\W\d_]|[ '’./&-]){{0,60}}?) ?(?:{_ASIDE})? ?[:=]? ?({_NUMBER})(?: ?{_ASIDE})?"
)
_GAP = re.compile(r"[\s,;|.•·—–/]*")
_ITEM = re.compile(rf"(?:{_ASIDE}|[^,;|\n])+")
_ENDING = re.compile(rf"(?:{_ASIDE})? ?:? ?({_DOTS}|[+−-]? ?[0-9]{{1,12}})(?: ?{_ASIDE})?\.?$")
_LONGEST_ITEM = 500


class Rated(NamedTuple):
    name: str
    number: str
    """Empty if all of `name` is something else than a name with a number."""
    aside: str = ""

    def __str__(self) -> str:
        return " ".join(filter(None, (self.name, self.number, self.aside and f"({self.aside})")))


def scan(line: str) -> Iterator[Rated]:
    """With or without commas between them. `line` has single spaces."""
    at = 0
    while (gap := _GAP.match(line, at)) and gap.end() < len(line):
        if found := _RATED.match(line, gap.end()):
            yield Rated(
                found[1].rstrip(" .-"), found[3], ", ".join(filter(None, (found[2], found[4])))
            )
        else:
            found = _ITEM.match(line, gap.end())
            assert found is not None
            yield Rated(found[0], "")
        at = found.end()


def _listed(text: str, is_known: Callable[[str], bool]) -> Iterator[Rated]:
    """A name of the GM's own may hold anything, so only a known one ends without a comma."""
    for found in _ITEM.finditer(text):
        item = " ".join(found[0].split())
        parts = list(scan(item)) if len(item) < _LONGEST_ITEM else []
        if parts and all(each.number and is_known(each.name) for each in parts):
            yield from parts
        elif parts and (end := _ENDING.search(item)) and end.start():
            aside = ", ".join(filter(None, (end[1], end[3])))
            yield Rated(item[: end.start()].rstrip(" :"), end[2].strip(), aside)
        elif item:
            raise Refusal(Fault.NOT_NAME_AND_NUMBER, text=item)


def read_rated(
    text: str,
    bounds: Bounds,
    key: Callable[[str], str] = str,
    is_known: Callable[[str], bool] = lambda name: False,
    take_aside: Callable[[str, str], None] | None = None,
) -> dict[str, int]:
    """`key` gives the name to store each under. What is in brackets stays in it, unless taken."""
    ratings, seen = dict[str, int](), set()
    for name, number, aside in _listed(text, is_known):
        stored = key(clean_name(f"{name} ({aside})" if aside and not take_aside else name))
        if fold(stored) in seen:
            raise Refusal(Fault.LISTED_TWICE, name=name)
        seen.add(fold(stored))
        ratings[stored] = values.whole(number, bounds)
        if aside and take_aside:
            take_aside(stored, aside)
    return ratings
