"""Names with numbers, as sheets print them: `Brawl (Grappling) 3`, `Occult ●● (Ghosts)`."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.limits import Bounds
from gm_tracker.core.typed.names import clean_name, fold
from gm_tracker.transfer.roster import values
from gm_tracker.transfer.roster.values import EMPTY_DOTS, FULL_DOTS, MARKS

# Every repetition is bounded, so that the time grows with the text and no faster.
_DOT = f"[{FULL_DOTS}{EMPTY_DOTS}]"
_ROUND = _DOT.replace("*", "")
_DOTS = rf"{_ROUND}(?: ?{_ROUND}){{0,39}}|\*(?: ?[*{EMPTY_DOTS}]){{0,39}}"
_DIGITS = r"[+−–-]?[0-9]{1,9}"
_DICE = r"(?: ?(?:[dD]6?|dice|die|dés?)(?![^\W\d])(?: ?[+−-] ?[0-9]{1,3})?)?"
_NUMBER = rf"{_DOTS}|{_DIGITS}{_DICE}(?: ?(?:/|of|sur) ?[0-9]{{1,9}})?(?![\w/]|[.,][0-9])"
_ASIDE = r"[(\[]([^()\[\]]{0,200})[)\]]"
_RATED = re.compile(
    rf"([^\W\d_](?:[^\W\d_]|[ '’./&-]){{0,60}}?) ?(?:{_ASIDE})? ?[:=]? ?({_NUMBER})"
    rf"([{MARKS}]{{1,3}})?(?: ?{_ASIDE})?"
)
_GAP = re.compile(r"[\s,;|.•·—–/]*")
_ITEM = re.compile(rf"(?:{_ASIDE}|[^,;|\n])+")
_ENDING = re.compile(rf"(?:{_ASIDE})? ?:? ?({_DOTS}|[+−-]? ?[0-9]{{1,12}})(?: ?{_ASIDE})?\.?$")
_LINE = re.compile(r"[^;\n]+")
_NEXT_ASIDE = re.compile(r"[)\]] ?[,;&/]? ?[(\[]")
_LONGEST_ITEM = 500


class Rated(NamedTuple):
    name: str
    number: str
    """Empty if all of `name` is something else than a name with a number."""
    aside: str = ""
    is_qualified: bool = False
    """Whether a bracket comes between the name and the number."""
    mark: str = ""
    """Of a footnote."""

    def __str__(self) -> str:
        return " ".join(filter(None, (self.name, self.number, self.aside and f"({self.aside})")))


def with_one_aside(text: str) -> str:
    """`(Tarot), (Ghosts)` is `(Tarot, Ghosts)`."""
    return _NEXT_ASIDE.sub(", ", text)


def items_of(text: str, by_comma: bool) -> list[str]:
    found = (_ITEM if by_comma else _LINE).finditer(with_one_aside(text) if by_comma else text)
    return list(filter(None, (" ".join(each[0].split()) for each in found)))


def ends_in_a_number(item: str) -> bool:
    return len(item) < _LONGEST_ITEM and bool((end := _ENDING.search(item)) and end.start())


def scan(line: str) -> Iterator[Rated]:
    """With or without commas between them. `line` has single spaces."""
    at, line = 0, with_one_aside(line)
    while (gap := _GAP.match(line, at)) and gap.end() < len(line):
        if found := _RATED.match(line, gap.end()):
            aside = ", ".join(filter(None, (found[2], found[5])))
            yield Rated(found[1].rstrip(" .-"), found[3], aside, bool(found[2]), found[4] or "")
        else:
            found = _ITEM.match(line, gap.end())
            assert found is not None
            yield Rated(found[0], "")
        at = found.end()


def _listed(text: str) -> Iterator[Rated]:
    """A name of the GM's own may hold anything, and then only a comma ends it."""
    for item in items_of(text, by_comma=True):
        parts = list(scan(item)) if len(item) < _LONGEST_ITEM else []
        if parts and all(each.number for each in parts):
            yield from parts
        elif parts and not parts[0].number and (end := _ENDING.search(item)) and end.start():
            aside = ", ".join(filter(None, (end[1], end[3])))
            yield Rated(item[: end.start()].rstrip(" :"), end[2].strip(), aside)
        else:
            raise Refusal(Fault.NOT_NAME_AND_NUMBER, text=item)


def read_rated(
    text: str,
    bounds: Bounds,
    key: Callable[[str], str] = str,
    take_aside: Callable[[str, str], None] | None = None,
) -> dict[str, int]:
    """`key` gives the name to store each under. What is in brackets stays in it, unless taken."""
    ratings, seen = dict[str, int](), set()
    for name, number, aside, *_rest in _listed(text):
        stored = key(clean_name(f"{name} ({aside})" if aside and not take_aside else name))
        if fold(stored) in seen:
            raise Refusal(Fault.LISTED_TWICE, name=name)
        seen.add(fold(stored))
        ratings[stored] = values.whole(number, bounds)
        if aside and take_aside:
            take_aside(stored, aside)
    return ratings
