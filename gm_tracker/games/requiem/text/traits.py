"""Trait names. This table mixes languages in one pool, so both always match."""

from collections.abc import Iterable

from gm_tracker.core.typed.matching import slip_for
from gm_tracker.core.typed.names import fold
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
