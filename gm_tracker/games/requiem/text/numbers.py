"""What effects can change in Requiem, in words."""

from collections.abc import Sequence

from gm_tracker.core.conditions import INITIATIVE
from gm_tracker.core.value import NamedAttack, Sheet
from gm_tracker.games.requiem.rules import numbers as rules
from gm_tracker.games.requiem.rules.health import Burn
from gm_tracker.games.requiem.rules.sheets import (
    ATTRIBUTES,
    DISCIPLINES,
    SKILLS,
    Weapon,
    as_requiem,
    has_vitae,
)
from gm_tracker.games.requiem.text import terms
from gm_tracker.games.requiem.text.sums import sum_name
from gm_tracker.games.requiem.text.traits import NAMES
from gm_tracker.text.language import N_, _
from gm_tracker.text.phrases import signed
from gm_tracker.text.rich import join

FLAGS: tuple[str, ...] = (rules.IGNORES_WOUNDS,)
_NAMES = {
    rules.POOLS: N_("All pools"),
    rules.PHYSICAL: N_("Physical pools"),
    rules.MENTAL: N_("Mental pools"),
    rules.SOCIAL: N_("Social pools"),
    rules.DAMAGE: N_("Damage"),
    rules.IGNORES_WOUNDS: N_("ignores wounds"),
    rules.WOUNDS: N_("Wound penalty"),
    "bashing": N_("Bashing damage"),
    "lethal": N_("Lethal damage"),
    "aggravated": N_("Aggravated damage"),
}
_OTHER_NAMES = {
    rules.DEFENSE: ("Defence",),
    rules.ARMOUR: ("Armor",),
    rules.DAMAGE: ("Dégâts",),
    "bashing": ("Contondant", "Dégâts contondants"),
    "lethal": ("Létal", "Dégâts létaux"),
    "aggravated": ("Aggravé", "Dégâts aggravés"),
    rules.IGNORES_WOUNDS: ("ignore wound penalties", "ignoring wound penalties"),
}


def numbers(sheets: Sequence[Sheet]) -> list[str]:
    """The order settles a doubt: "str" is Strength, not Streetwise."""
    own = (
        name
        for each in map(as_requiem, sheets)
        for name in (*each.skills, *each.disciplines, *each.merits)
    )
    return [
        *(rules.POOLS, rules.DAMAGE, rules.DEFENSE, rules.HEALTH, rules.ARMOUR, INITIATIVE),
        *(*ATTRIBUTES, rules.PHYSICAL, rules.MENTAL, rules.SOCIAL, *FLAGS, *rules.RECURRING),
        *(*SKILLS, *DISCIPLINES, *own),
    ]


def number(key: str) -> str:
    return _(_NAMES[key]) if key in _NAMES else terms.field(key)


def other_names(key: str) -> tuple[str, ...]:
    return _OTHER_NAMES.get(key) or NAMES.get(key, ())


def attack_text(attack: NamedAttack) -> str:
    assert isinstance(attack, Weapon)
    details = (_(terms.STYLES[attack.style]), f"{signed(attack.damage)} {terms.deals(attack)}")
    return f"{terms.weapon(attack)} ({join([*details, sum_name(attack.pool)], ', ')})"


def harm_name(kind: str) -> str:
    armed = {"weaponry": _("Lethal, as from a weapon"), "firearms": _("Lethal, as from a firearm")}
    return terms.burn(Burn(kind)) if kind in tuple(Burn) else armed.get(kind) or number(kind)


def has_number(sheet: Sheet, key: str) -> bool:
    return key != "vitae" or has_vitae(as_requiem(sheet))
