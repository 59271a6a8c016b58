"""One cell as a value. Whatever could mean two things is refused."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any, Generic, NamedTuple, TypeVar, get_origin

import msgspec

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.game import Game
from gm_tracker.core.limits import AMOUNT, Bounds
from gm_tracker.core.powers import DeedKind, Power
from gm_tracker.core.typed.names import clean_name, fold
from gm_tracker.storage.formats.codec import own_types
from gm_tracker.text.imports import ImportFault
from gm_tracker.text.language import _, in_every_language
from gm_tracker.transfer.spreadsheets.grid import Date

T = TypeVar("T")

_BLANKS = {
    "-",
    "–",
    "—",
    "?",
    "/",
    "n/a",
    "na",
    "n.a.",
    "null",
    "nan",
    "none",
    "aucun",
    "aucune",
    "s/o",
}
_YES = {"yes", "y", "true", "x", "1", "oui", "o", "vrai", "✓", "✔"}
_NO = {"no", "n", "false", "0", "non", "faux"}
_WHOLE = re.compile(r"([+-]?) ?([0-9]{1,3}(?: [0-9]{3})?|[0-9]{1,9})(?:[.,]0{1,2}|[.,]0{4,})?")
_SCIENTIFIC = re.compile(r"[+-]?[0-9](?:[.,][0-9]{1,9})?[eE]\+?0?[0-9]")
_DATE = re.compile(
    r"[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{1,4}.*|"
    r"[0-9]{1,2}[- ][a-z]{3,5}\.?(-[0-9]+)?|[a-z]{3,5}\.?-[0-9]{1,2}"
)
_MONTHS = re.compile("jan|fe[bv]|mar|a[pv]r|ma[yi]|ju|a[uo]|sep|oct|nov|dec|[0-9][-/.][0-9]")
_D6 = re.compile(r"(.*?[0-9]) ?(?:d6?|des?|dice|die)", re.IGNORECASE)
FULL_DOTS, EMPTY_DOTS = "●•⬤⚫∙◉*", "○◦⚪◯"
# A star among other dots marks a footnote.
_DOTS = re.compile(rf"(\*+|[{FULL_DOTS.replace('*', '')}]*)[{EMPTY_DOTS}]*")
MARKS = "†‡§*°^¹²³"
_ANNOTATED = re.compile(rf"(.*?[0-9{FULL_DOTS.replace('*', '')}{EMPTY_DOTS}]) ?([{MARKS}]+|\(.*\))")
_BOXES = re.compile(r"[\s\[\]/xX*✗✘]*[□■☐☑☒▢▣◻◼⬜⬛❑❒\[][\s\[\]/xX*✗✘□■☐☑☒▢▣◻◼⬜⬛❑❒]*")
_LONGEST_NUMBER = 200


@lru_cache(maxsize=4096)
def word_key(text: str) -> str:
    """A title or a word without case, accents, spaces or punctuation."""
    return re.sub(r"[\W_]+", "", fold(text))


def is_blank(text: str) -> bool:
    return text.lower() in _BLANKS


def without_note(text: str) -> tuple[str, str]:
    """Part a number from a footnote's mark or a bracket that follows it."""
    found = _ANNOTATED.fullmatch(text) if len(text) < _LONGEST_NUMBER else None
    return (found[1], found[2]) if found else (text, "")


def is_boxes(text: str) -> bool:
    """Boxes to tick may count what is had or what is lost."""
    return len(text) < _LONGEST_NUMBER and bool(_BOXES.fullmatch(text))


def _plain(text: str) -> str:
    if text[-1:] in tuple("¹²³"):  # Normalising would make a digit of it.
        raise Refusal(Fault.NOT_A_NUMBER, text=text)
    plain = (
        unicodedata.normalize("NFKC", text).replace("−", "-").replace("–", "-").lstrip("'").strip()
    )
    folded = fold(plain)
    if isinstance(text, Date) or (_DATE.fullmatch(folded) and _MONTHS.search(folded)):
        raise Refusal(ImportFault.BECAME_A_DATE, text=text)
    return plain


def whole(text: str, bounds: Bounds) -> int:
    """`8`, `+3`, `20,0`, or dots. Not `1,000`, which is 1 in France."""
    if len(text) < 4 and text.isascii() and text.isdigit():
        return bounds.check(int(text))
    plain = _plain(text)
    if found := _WHOLE.fullmatch(plain):
        return bounds.check(int(found[1] + found[2].replace(" ", "")))
    if _SCIENTIFIC.fullmatch(plain) and (number := float(plain.replace(",", "."))).is_integer():
        return bounds.check(int(number))
    if plain and (dots := _DOTS.fullmatch(plain.replace(" ", ""))):
        return bounds.check(len(dots[1]))
    raise Refusal(Fault.NOT_A_NUMBER, text=text)


def dice_count(text: str, bounds: Bounds) -> int:
    """`4`, `4d6` or `4D`."""
    found = _D6.fullmatch(fold(text))
    return whole(found[1] if found and not isinstance(text, Date) else text, bounds)


def pair(text: str, bounds: Bounds, first: Bounds | None = None) -> tuple[int | None, int]:
    """Two numbers with a stroke between them. A lone one is the second."""
    left, slash, right = re.sub(" (sur|of) ", "/", _plain(text).replace("⁄", "/")).partition("/")
    if not slash:
        return None, dice_count(text, bounds)
    return whole(left.strip(), first or bounds), whole(right.strip(), bounds)


def track(text: str, bounds: Bounds) -> tuple[int | None, int]:
    """`9/12` is the current and the full value. A lone number has no current one."""
    return pair(text, bounds, AMOUNT)


def flag(text: str) -> bool:
    if fold(text) not in _YES | _NO:
        raise Refusal(ImportFault.NOT_YES_OR_NO, text=text)
    return fold(text) in _YES


def spellings(words: Mapping[T, str]) -> dict[str, T]:
    """`words` lists each value's spellings with `|` between them."""
    return {word_key(word): value for value, listed in words.items() for word in listed.split("|")}


def one_of(text: str, known: Mapping[str, T], names: Callable[[T], str]) -> T:
    key = word_key(text)
    for spelling in (key, key.removesuffix("s")):
        if spelling in known:
            return known[spelling]
    for value in known.values():
        if key in map(word_key, in_every_language(partial(names, value))):
            return value
    choices = ", ".join(map(names, dict.fromkeys(known.values())))
    raise Refusal(ImportFault.NOT_ONE_OF, text=text, choices=choices)


def is_json(text: str) -> bool:
    return text.startswith(('["', "[{", '{"'))


class Listed(NamedTuple, Generic[T]):
    """A list in one cell. It is written plainly if that reads back the same, else as JSON."""

    kind: Any
    plainly: Callable[[T], str]
    from_plain: Callable[[str], T]
    game: Game | None = None
    """For a list that holds a game's own sheets or attacks."""

    def read(self, text: str) -> T:
        if is_json(text):
            try:
                value: T = msgspec.json.decode(
                    text, type=self.kind, dec_hook=own_types(self.game) if self.game else None
                )
            except (msgspec.DecodeError, RecursionError):
                raise Refusal(ImportFault.NOT_A_LIST, text=text) from None
            return value
        return self.from_plain(text)

    def write(self, value: T) -> str:
        plain = self.plainly(value)
        with suppress(Refusal):
            if not value or (not is_blank(plain) and self.read(plain) == value):
                return plain
        return msgspec.json.encode(value).decode()

    @property
    def is_by_name(self) -> bool:
        return get_origin(self.kind) is dict


def pieces(text: str, separators: str = ",;\n") -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, re.split(f"[{separators}]", text))))


def ratings_text(ratings: Mapping[str, int], name: Callable[[str], str] = str) -> str:
    return ", ".join(f"{name(key)} {value}" for key, value in ratings.items())


def yes(is_so: bool) -> str:
    return _("yes") if is_so else ""


def listed_powers(game: Game, sort: DeedKind) -> Listed[tuple[Power, ...]]:
    """`Name: a note`, or JSON for powers that are more than that."""

    def read(text: str) -> tuple[Power, ...]:
        lines = (line.partition(":") for line in pieces(text, "\n;" if ":" in text else ",;\n"))
        return tuple(
            Power(clean_name(name), note.strip(), sort=sort) for name, _colon, note in lines
        )

    def write(powers: tuple[Power, ...]) -> str:
        return "; ".join(f"{each.name}: {each.note}".removesuffix(": ") for each in powers)

    return Listed(tuple[Power, ...], write, read, game)
