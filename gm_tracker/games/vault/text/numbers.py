"""What effects can change in the Vault, and its named attacks, in words."""

from collections.abc import Sequence
from functools import lru_cache, partial

from gm_tracker.core.conditions import INITIATIVE
from gm_tracker.core.typed.names import fold
from gm_tracker.core.value import NamedAttack, Sheet
from gm_tracker.games.vault.rules.numbers import CAP, CHECK_DICE, CHECKS, DAMAGE, RECURRING
from gm_tracker.games.vault.rules.sheets import ATTRIBUTES, SKILLS, Npc, Stalker, Weapon, as_vault
from gm_tracker.games.vault.text import terms
from gm_tracker.text import phrases
from gm_tracker.text.language import N_, _, in_every_language
from gm_tracker.text.rich import join

FLAGS: tuple[str, ...] = ()
_NAMES = {
    "vessel": N_("Vessel"),
    DAMAGE: N_("Damage dice"),
    CAP: N_("Cap"),
    CHECKS: N_("All checks"),
    CHECK_DICE: N_("Dice of all checks"),
}
_OTHER_NAMES = {
    "defence": ("Defense", "Defend", "Défendre"),
    DAMAGE: ("Dégâts", "Dommages"),
    "vitality": ("Health each turn",),
    "resistance": ("Armour", "Armor", "Armure"),
}


def numbers(sheets: Sequence[Sheet]) -> list[str]:
    """The order settles a doubt: "d" is the damage."""
    own = (
        number_key(name)
        for sheet in map(as_vault, sheets)
        for name in (sheet.skills if isinstance(sheet, Stalker) else sheet.attributes)
    )
    usual = (DAMAGE, "attack", "defence", CHECKS, *ATTRIBUTES, CAP, INITIATIVE, *RECURRING)
    return [each for each in (*usual, CHECK_DICE, *SKILLS, *own) if each != "defend"]


def number(key: str) -> str:
    return _(_NAMES[key]) if key in _NAMES else terms.trait(key)


def other_names(key: str) -> tuple[str, ...]:
    return _OTHER_NAMES.get(key, ())


@lru_cache(maxsize=1024)
def number_key(name: str) -> str:
    """The game's key for what a GM has called Willpower or Volonté on a sheet."""
    known = (
        key for key in ATTRIBUTES if fold(name) in in_every_language(partial(_folded_trait, key))
    )
    return next(known, name)


def _folded_trait(key: str) -> str:
    return fold(terms.trait(key))


def weapon_name(weapon: Weapon) -> str:
    return weapon.name or _("Plain attack")


def attack_text(attack: NamedAttack) -> str:
    assert isinstance(attack, Weapon)
    details = [
        _("at range") if attack.ranged else _("close"),
        _("mortal weapon") if attack.mortal_weapon else "",
        "" if attack.bonus is None else f"{terms.own_trait('attack')} {attack.bonus}",
        "" if attack.damage is None else phrases.dice(attack.damage),
    ]
    return f"{weapon_name(attack)} ({join(details, ', ')})"


def harm_name(kind: str) -> str:
    return _("Dice of damage") if kind == "dice" else _("Vitality lost")


def has_number(sheet: Sheet, key: str) -> bool:
    if not isinstance(sheet, Npc):
        return True
    fixed = (
        DAMAGE,
        CAP,
        CHECKS,
        INITIATIVE,
        "attack",
        "defence",
        "strength",
        "resistance",
        "vitality",
    )
    return key in (*fixed, *map(number_key, sheet.attributes))
