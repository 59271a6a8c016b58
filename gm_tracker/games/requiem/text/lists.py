"""Specialties, Banes and the Derangement as a GM writes them."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from gm_tracker.core.conditions import Effect
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.typed.names import clean_name
from gm_tracker.games.requiem.rules.errors import RequiemFault
from gm_tracker.games.requiem.rules.game import RULES
from gm_tracker.games.requiem.rules.sheets import RequiemSheet
from gm_tracker.games.requiem.text.traits import trait_name
from gm_tracker.text.effects import effects_text
from gm_tracker.text.games import words_for
from gm_tracker.text.phrases import labelled
from gm_tracker.text.typed_effects import read_effects, vocabulary

_SPECIALTIES = re.compile(r"\s*([^(),;:]+?)\s*\(([^()]*)\)[\s,;]*")
Afflictions = dict[str, tuple[Effect, ...]]


def specialties_text(specialties: Mapping[str, Sequence[str]]) -> str:
    return ", ".join(
        f"{trait_name(skill)} ({', '.join(names)})" for skill, names in specialties.items()
    )


def read_specialties(text: str, key: Callable[[str], str]) -> dict[str, tuple[str, ...]]:
    """`Brawl (Biting, Grappling), Occult (Ghosts)`. `key` gives the name to store a skill under."""
    found: dict[str, tuple[str, ...]] = {}
    at, text = 0, " ".join(text.split())
    while at < len(text):
        item = _SPECIALTIES.match(text, at)
        if item is None or not item[2].strip(" ,"):
            raise Refusal(RequiemFault.NOT_A_SPECIALTY, text=text[at:])
        skill, names = key(clean_name(item[1])), filter(str.strip, item[2].split(","))
        found[skill] = tuple(dict.fromkeys((*found.get(skill, ()), *map(clean_name, names))))
        at = item.end()
    return found


def afflictions_text(sheet: RequiemSheet, names: Iterable[str]) -> str:
    said = (
        (name, effects_text(words_for(RULES), sheet.afflictions.get(name, ()))) for name in names
    )
    return "; ".join(labelled(name, effects) for name, effects in said if name)


def read_afflictions(text: str, sheet: RequiemSheet) -> Afflictions:
    """`Bells: all pools -2; Running water`. One that the sheet has may have a colon in its name."""
    words, found = words_for(RULES), Afflictions()
    for item in filter(None, map(str.strip, text.replace("\n", ";").split(";"))):
        is_known = item in (*sheet.banes, sheet.derangement)
        name, _colon, effects = (
            (item, "", "") if is_known or ":" not in item else item.rpartition(":")
        )
        if not name.strip():
            raise Refusal(Fault.NO_NAME)
        found[name.strip()] = (
            read_effects(words, vocabulary(words, [sheet]), effects) if effects else ()
        )
    return found
