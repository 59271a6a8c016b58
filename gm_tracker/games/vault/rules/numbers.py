"""A Vault character's numbers as effects leave them."""

from msgspec.structs import replace

from gm_tracker.core.conditions import INITIATIVE, Effect
from gm_tracker.core.errors import Refusal
from gm_tracker.core.fight.effects import figure_of
from gm_tracker.core.figures import Figure
from gm_tracker.core.limits import DICE, POSITIVE, SIGNED
from gm_tracker.core.records import Character
from gm_tracker.core.state import State
from gm_tracker.games.vault.rules.errors import VaultFault
from gm_tracker.games.vault.rules.natures import can_be_hurt
from gm_tracker.games.vault.rules.settings import VaultSettings
from gm_tracker.games.vault.rules.sheets import (
    DAMAGE_DICE,
    FIXED,
    Npc,
    Stalker,
    VaultSheet,
    Weapon,
    sheet_of,
    trait,
)
from gm_tracker.games.vault.rules.wounds import lose_vitality, restore

CHECKS, CHECK_DICE, DAMAGE, CAP = "checks", "check_dice", "damage", "cap"
FIGHTING_SKILLS = ("attack", "defend")
"""A sheet that lacks one of these is unfinished. Any other skill that it lacks is untrained."""
RECURRING: tuple[str, ...] = ("vitality", "karma")


def known(character: Character, name: str) -> int:
    sheet = sheet_of(character)
    if not isinstance(sheet, Stalker):
        raise Refusal(VaultFault.NOT_A_STALKER, name=character.name)
    value = trait(sheet, name)
    if value is None:
        raise Refusal(VaultFault.TRAIT_MISSING, name=character.name)
    return value


def _trained(stalker: Character, skill: str) -> int:
    sheet = sheet_of(stalker)
    return sheet.skills.get(skill, 0) if isinstance(sheet, Stalker) else 0


def dice(state: State, stalker: Character, attribute: str) -> Figure:
    return figure_of(state, stalker, attribute, known(stalker, attribute), DICE, CHECK_DICE)


def bonus(state: State, stalker: Character, skill: str | None, own: int | None = None) -> Figure:
    """`own` is a named attack's, in place of the skill's."""
    if skill is None:
        return figure_of(state, stalker, CHECKS, 0, SIGNED)
    if own is None:
        own = known(stalker, skill) if skill in FIGHTING_SKILLS else _trained(stalker, skill)
    return figure_of(state, stalker, "defence" if skill == "defend" else skill, own, SIGNED, CHECKS)


def fixed(state: State, character: Character, number: str, base: int) -> Figure:
    """A fixed number stands for a check, so what changes all checks changes it too."""
    if number == "resistance":
        return resistance(state, character)
    if number == INITIATIVE:  # V5: it is no check.
        return figure_of(state, character, number, base, FIXED)
    return figure_of(state, character, number, base, FIXED, CHECKS)


def attack(state: State, character: Character, weapon: Weapon) -> Figure:
    """The fixed Attack, or the bonus of a Stalker's."""
    sheet = sheet_of(character)
    if isinstance(sheet, Stalker):
        return bonus(state, character, "attack", weapon.bonus)
    return fixed(state, character, "attack", sheet.attack if weapon.bonus is None else weapon.bonus)


def defence(state: State, character: Character) -> Figure:
    sheet = sheet_of(character)
    if isinstance(sheet, Stalker):
        return bonus(state, character, "defend")
    return fixed(state, character, "defence", sheet.defence)


def damage_dice(state: State, attacker: Character, weapon: Weapon) -> Figure:
    """V11: the attack's own, a Stalker's Strength, or a non-player character's Damage."""
    if weapon.damage is not None:
        return figure_of(state, attacker, DAMAGE, weapon.damage, DAMAGE_DICE)
    sheet = sheet_of(attacker)
    base = sheet.damage if isinstance(sheet, Npc) else known(attacker, "strength")
    return figure_of(state, attacker, DAMAGE, base, DAMAGE_DICE, "strength")


def resistance(state: State, character: Character) -> Figure:
    """V13: what damage is divided by."""
    base = sheet_of(character).full_resistance or known(character, "resistance")
    return figure_of(state, character, "resistance", base, POSITIVE)


def recur(sheet: VaultSheet, effect: Effect, settings: VaultSettings) -> VaultSheet:
    if effect.amount > 0:
        return restore(sheet, effect.number, effect.amount)
    if effect.number == "karma":
        if isinstance(sheet, Stalker) and sheet.karma:
            return replace(sheet, karma=max(sheet.karma + effect.amount, 0))
        return sheet
    is_hurtable = sheet.vitality is not None and can_be_hurt(sheet)
    return lose_vitality(sheet, -effect.amount, settings) if is_hurtable else sheet
