"""Trait names. This table mixes languages in one pool, so both always match."""

import re
from collections.abc import Iterable

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.matching import best_matches, slip_for
from gm_tracker.core.names import fold
from gm_tracker.core.numbers import as_digits, is_number, read_number
from gm_tracker.games.requiem.rules.pools import BARE_DICE, Term
from gm_tracker.games.requiem.rules.sheets import (
    ATTRIBUTES,
    DISCIPLINES,
    OTHER_TRAITS,
    SKILLS,
    RequiemSheet,
)
from gm_tracker.play.options import Option, take_name
from gm_tracker.text.language import N_, _

NAMES: dict[str, tuple[str, ...]] = {
    "intelligence": (N_("Intelligence"),),
    "wits": (N_("Wits"), "Astuce"),
    "resolve": (N_("Resolve"), "Résolution"),
    "strength": (N_("Strength"), "Force"),
    "dexterity": (N_("Dexterity"), "Dextérité"),
    "stamina": (N_("Stamina"), "Vigueur"),
    "presence": (N_("Presence"), "Présence"),
    "manipulation": (N_("Manipulation"),),
    "composure": (N_("Composure"), "Calme"),
    "academics": (N_("Academics"), "Érudition"),
    "computer": (N_("Computer"), "Informatique"),
    "crafts": (N_("Crafts"), "Artisanat"),
    "investigation": (N_("Investigation"),),
    "medicine": (N_("Medicine"), "Médecine"),
    "occult": (N_("Occult"), "Occultisme"),
    "politics": (N_("Politics"), "Politique"),
    "science": (N_("Science"), "Sciences"),
    "athletics": (N_("Athletics"), "Athlétisme", "Sport", "Sports"),
    "brawl": (N_("Brawl"), "Bagarre"),
    "drive": (N_("Drive"), "Conduite"),
    "firearms": (N_("Firearms"), "Armes à feu"),
    "larceny": (N_("Larceny"), "Larcin"),
    "stealth": (N_("Stealth"), "Furtivité", "Discrétion"),
    "survival": (N_("Survival"), "Survie"),
    "weaponry": (N_("Weaponry"), "Mêlée", "Armes blanches"),
    "animal_ken": (N_("Animal Ken"), "Animaux"),
    "empathy": (N_("Empathy"), "Empathie"),
    "expression": (N_("Expression"),),
    "intimidation": (N_("Intimidation"),),
    "persuasion": (N_("Persuasion"),),
    "socialize": (N_("Socialize"), "Entregent"),
    "streetwise": (N_("Streetwise"), "Connaissance de la rue", "Expérience de la rue"),
    "subterfuge": (N_("Subterfuge"),),
    "animalism": (N_("Animalism"), "Animalisme"),
    "auspex": (N_("Auspex"),),
    "celerity": (N_("Celerity"), "Célérité"),
    "dominate": (N_("Dominate"), "Domination"),
    "majesty": (N_("Majesty"), "Majesté"),
    "nightmare": (N_("Nightmare"), "Cauchemar"),
    "obfuscate": (N_("Obfuscate"), "Occultation"),
    "protean": (N_("Protean"), "Protéisme"),
    "resilience": (N_("Resilience"), "Résilience"),
    "vigor": (N_("Vigor"), "Puissance"),
    "humanity": (N_("Humanity"), "Humanité"),
    "blood_potency": (N_("Blood Potency"), "Puissance du sang"),
    "pool": (N_("Pool"), "Groupement"),
}


def trait_name(key: str) -> str:
    """The game's word for a trait, or the GM's own for one that the GM named."""
    return _(NAMES[key][0]) if key in NAMES else key


def known_key(typed: str, keys: Iterable[str]) -> str | None:
    """The one of `keys` that has exactly this name, in either language."""
    return next((key for key in keys if fold(typed) in map(fold, NAMES[key])), None)


def stored_key(typed: str, keys: Iterable[str]) -> str:
    """A GM's own trait must not be taken for one of the game's that is called the same."""
    return known_key(typed, keys) or (typed.capitalize() if typed in NAMES else typed)


def nearly(typed: str, keys: Iterable[str]) -> str | None:
    """The one of `keys` that `typed` looks like a slip for."""
    return slip_for(fold(typed), {fold(name): key for key in keys for name in NAMES[key]})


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
        is_hyphen = piece.startswith("-") and as_digits(piece[1:2]).isalpha()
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
