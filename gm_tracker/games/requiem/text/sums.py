"""A pool as a sum of traits, such as `dex+fire-2`: reading one, and writing it."""

import re
from collections.abc import Iterable, Sequence

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.powers import Terms
from gm_tracker.core.typed.matching import best_matches
from gm_tracker.core.typed.numbers import has_words, is_number, read_number
from gm_tracker.games.requiem.rules import sheets
from gm_tracker.games.requiem.rules.pools import BARE_DICE, Term
from gm_tracker.games.requiem.rules.sheets import (
    ATTRIBUTES,
    DISCIPLINES,
    OTHER_TRAITS,
    SKILLS,
    RequiemSheet,
)
from gm_tracker.games.requiem.text.traits import NAMES, trait_name
from gm_tracker.play.questions.options import Option, take_name


def trait_keys(sheet: RequiemSheet) -> list[str]:
    """What a pool can name. The order settles a doubt: "str" is Strength, not Streetwise."""
    others = (name for name in OTHER_TRAITS if getattr(sheet, name) is not None)
    return list(
        dict.fromkeys(
            (
                *ATTRIBUTES,
                *sheet.skills,
                *sheet.disciplines,
                *SKILLS,
                *others,
                *sheet.merits,
                *DISCIPLINES,
            )
        )
    )


def candidates(typed: str, sheet: RequiemSheet | None) -> list[Term]:
    """What one term of a sum could mean, the likeliest first."""
    keys = trait_keys(sheet) if sheet else []
    named = [(key, name) for key in keys for name in NAMES.get(key, (key,))]
    found: list[Term] = [key for key, _name in best_matches(typed, named, lambda pair: pair[1])]
    if is_number(typed, signed=True):
        found.insert(0, read_number(typed, BARE_DICE))
    return list(dict.fromkeys(found))


def split_sum(text: str, sheet: RequiemSheet | None) -> list[str]:
    """`dex+fire-2` as its terms. A minus belongs to the number after it."""
    pieces = re.split(r"[+,]|(?=[-−])", text)
    if len(pieces) > 1 and not pieces[0].strip():
        del pieces[0]
    terms: list[str] = []
    for piece in pieces:
        is_hyphen = piece.startswith("-") and piece[1:2].isalpha() and has_words(piece.split()[0])
        terms.append(terms.pop() + piece if is_hyphen and terms else piece)
    return [word for term in terms for word in _apart(term.strip(), sheet)]


def _apart(text: str, sheet: RequiemSheet | None) -> list[str]:
    """A space does as well as a plus, except inside a name such as Animal Ken."""
    words = text.split()
    if len(words) < 2 or is_number(text, signed=True):
        return [text]
    names = [
        Option(name, key)
        for key in (trait_keys(sheet) if sheet else [])
        for name in NAMES.get(key, (key,))
    ]
    first, rest = take_name(words, names)
    return [first, *(_apart(" ".join(rest), sheet) if rest else [])]


def read_term(typed: str, sheet: RequiemSheet | None) -> Term:
    if not (found := candidates(typed, sheet)):
        raise Refusal(Fault.UNKNOWN_TRAIT, text=typed)
    return found[0]


def sum_name(terms: Iterable[Term]) -> str:
    named = " + ".join(str(term) if isinstance(term, int) else trait_name(term) for term in terms)
    return named.replace("+ -", "− ")


_USUAL_POOLS = range(1, 11)


def dots_of(terms: Terms, sheet: RequiemSheet | None) -> str:
    if sheet is None or all(isinstance(term, int) for term in terms):
        return ""
    return sum_name(term if isinstance(term, int) else sheets.trait(sheet, term) for term in terms)


def read_sums(text: str, sheet: RequiemSheet | None) -> list[Terms]:
    *settled, last = split_sum(text, sheet)
    before = tuple(read_term(term, sheet) for term in settled if term)
    if last.strip("-−"):
        read_term(last, sheet)
        return [(*before, term) for term in candidates(last, sheet)]
    more: Sequence[Term] = candidates("", sheet) or _USUAL_POOLS
    return [each for each in (before, *((*before, term) for term in more)) if each]
