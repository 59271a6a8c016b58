"""A Requiem character's numbers as effects leave them."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from gm_tracker.core.conditions import INITIATIVE, Effect
from gm_tracker.core.fight.effects import derived, figure_of, modifiers, total
from gm_tracker.core.figures import Figure, figure
from gm_tracker.core.limits import SIGNED
from gm_tracker.core.records import Character
from gm_tracker.core.state import State
from gm_tracker.games.requiem.rules import health, sheets
from gm_tracker.games.requiem.rules.sheets import (
    BOUNDS,
    DOTS,
    MODIFIER,
    Harm,
    RequiemSheet,
    Weapon,
    sheet_of,
)

POOLS, DEFENSE, HEALTH, ARMOUR, DAMAGE = "pools", "defense", "health", "armour", "damage"
PHYSICAL, MENTAL, SOCIAL = "physical_pools", "mental_pools", "social_pools"
IGNORES_WOUNDS, WOUNDS = "ignores_wounds", "wounds"
RECURRING: tuple[str, ...] = (*(harm.value for harm in Harm), "vitae", "willpower")

_KINDS_OF_POOL = {
    **dict.fromkeys((*sheets.MENTAL_ATTRIBUTES, *sheets.MENTAL_SKILLS), MENTAL),
    **dict.fromkeys((*sheets.PHYSICAL_ATTRIBUTES, *sheets.PHYSICAL_SKILLS), PHYSICAL),
    **dict.fromkeys((*sheets.SOCIAL_ATTRIBUTES, *sheets.SOCIAL_SKILLS), SOCIAL),
}


def kind_of_pool(terms: Sequence[str | int]) -> str | None:
    """That of its first attribute, or else of its first skill."""
    named = sorted((str(each) for each in terms), key=lambda each: each not in sheets.ATTRIBUTES)
    return next((_KINDS_OF_POOL[each] for each in named if each in _KINDS_OF_POOL), None)


def _with_traits(sheet: RequiemSheet, effects: Sequence[Effect]) -> RequiemSheet:
    """For working out the numbers that follow from traits."""

    def dots(name: str) -> int:
        return DOTS.clamp(sheets.trait(sheet, name) + total(effects, name))

    changed = {each.number for each in effects}
    fields: dict[str, Any] = {name: dots(name) for name in changed & {*sheets.ATTRIBUTES}}
    return replace(sheet, skills={**sheet.skills, "athletics": dots("athletics")}, **fields)


def trait_of(state: State, character: Character, name: str) -> Figure:
    dots = sheets.trait(sheet_of(character), name)
    return figure_of(state, character, name, dots, BOUNDS.get(name, DOTS))


def pool(state: State, character: Character, kind: str | None) -> Figure:
    return figure_of(state, character, POOLS, 0, SIGNED, *filter(None, [kind]))


def wounds(state: State, character: Character) -> Figure:
    """The wound penalty, as the dice that it adds."""
    penalty = health.wound_penalty(sheet_of(character))
    found = modifiers(state, character.id, IGNORES_WOUNDS)[:1] if penalty else []
    lifting = (replace(each, amount=penalty) for each in found)
    return figure(character.who, WOUNDS, -penalty, lifting, SIGNED)


def defense(state: State, character: Character) -> Figure:
    sheet = sheet_of(character)

    def number(effects: Sequence[Effect]) -> int:
        return sheets.full_defense(_with_traits(sheet, effects)) + total(effects, DEFENSE)

    found = derived(state, character.id, number)
    return figure(character.who, DEFENSE, sheets.full_defense(sheet), found, BOUNDS[DEFENSE])


def armour(state: State, character: Character) -> Figure:
    return figure_of(state, character, ARMOUR, sheet_of(character).armour, DOTS)


def damage(state: State, character: Character, weapon: Weapon) -> Figure:
    return figure_of(state, character, DAMAGE, weapon.damage, MODIFIER)


def boxes(state: State, character: Character) -> Figure:
    sheet = sheet_of(character)
    found = derived(state, character.id, partial(_boxes, sheet))
    return figure(character.who, HEALTH, sheets.own_boxes(sheet), found, BOUNDS[HEALTH])


def _boxes(sheet: RequiemSheet, effects: Sequence[Effect]) -> int:
    """B8: what changes Stamina changes Health, even where that is a flat value."""
    through_stamina = _with_traits(sheet, effects).stamina - sheet.stamina
    return sheets.own_boxes(sheet) + through_stamina + total(effects, HEALTH)


def initiative_change(sheet: RequiemSheet, effects: Sequence[Effect]) -> int:
    """B1: directly, or through Dexterity and Composure."""
    by_traits = sheets.own_initiative(_with_traits(sheet, effects)) - sheets.own_initiative(sheet)
    return by_traits + total(effects, INITIATIVE)


def under(sheet: RequiemSheet, effects: Sequence[Effect]) -> RequiemSheet:
    """When boxes go, the damage in them is taken again by those that are left (B4)."""
    if sheet.overfed and sheet.vitae <= sheets.most_vitae(sheet):
        sheet = replace(sheet, overfed=False)
    extra = BOUNDS[HEALTH].clamp(_boxes(sheet, effects)) - sheets.own_boxes(sheet) if effects else 0
    if extra == sheet.extra_health:
        return sheet
    emptied = replace(sheet, extra_health=extra, bashing=0, lethal=0, aggravated=0)
    marked = health.take_damage(emptied, health.wounds(sheet))
    resized = replace(marked, status=sheet.status)
    # More boxes wake nobody.
    is_kept = health.is_gone(sheet) or (
        extra > sheet.extra_health and sheet.status is not sheets.Status.STANDING
    )
    return resized if is_kept else health.settled(sheet, resized)


def recur(sheet: RequiemSheet, effect: Effect) -> RequiemSheet:
    """Damage counts up, as it does on the sheet."""
    if health.is_gone(sheet):
        return sheet
    if effect.number == "willpower":
        return sheets.regain_willpower(sheet, effect.amount)
    if effect.number == "vitae":
        points = max(effect.amount, -sheet.vitae)
        return sheets.regain_vitae(sheet, points) if sheets.has_vitae(sheet) else sheet
    if damage_done := _damage_by(effect):
        return health.take_damage(sheet, damage_done)
    return health.heal(sheet, Harm(effect.number), -effect.amount)


def midway(sheet: RequiemSheet, effect: Effect) -> Iterable[RequiemSheet]:
    return health.before_upgrades(sheet, done) if (done := _damage_by(effect)) else ()


def _damage_by(effect: Effect) -> health.Damage | None:
    is_damage = effect.number in tuple(Harm) and effect.amount >= 0
    return health.damage_of(Harm(effect.number), effect.amount) if is_damage else None
