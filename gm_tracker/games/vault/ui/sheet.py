"""A Vault sheet in a few lines."""

from collections.abc import Iterable

from gm_tracker.core.records import Character
from gm_tracker.core.state import State
from gm_tracker.core.targets import is_enemy
from gm_tracker.games.vault.rules import combat, numbers
from gm_tracker.games.vault.rules.sheets import (
    ATTRIBUTES,
    Npc,
    Stalker,
    Weapon,
    powers_of,
    sheet_of,
    trait,
)
from gm_tracker.games.vault.text import terms
from gm_tracker.games.vault.text.numbers import attack_text
from gm_tracker.text import phrases
from gm_tracker.text.language import _
from gm_tracker.text.rich import Tone, join, toned

_MOST_PIPS, _MOST_ATTACKS = 10, 3


def _figures(pairs: Iterable[tuple[str, object]]) -> str:
    return phrases.figures((terms.trait(name), value) for name, value in pairs)


def sheet_lines(state: State, character: Character) -> list[str]:
    sheet = sheet_of(character)
    powers = join([*(each.name for each in powers_of(sheet)), *map(attack_text, sheet.attacks)])
    if isinstance(sheet, Npc):
        fixed = [(name, getattr(sheet, name)) for name in ("initiative", "attack", "defence")]
        fixed += [("damage", phrases.dice(sheet.damage)), ("resistance", sheet.full_resistance)]
        ranged = _("usually attacks at range") if sheet.ranged else ""
        return [_figures(fixed), join([_figures(sheet.attributes.items()), ranged]), powers]
    skills = [
        (terms.own_trait(name), phrases.signed(bonus)) for name, bonus in sheet.skills.items()
    ]
    attributes = _figures((name, trait(sheet, name)) for name in ATTRIBUTES)
    return [join([attributes, _karma(sheet)], phrases.WIDE_SPACE), _figures(skills), powers]


def _karma(sheet: Stalker) -> str:
    if sheet.karma is None or sheet.full_karma is None:
        return ""
    pips = f"{sheet.karma}/{sheet.full_karma}"
    if 0 < sheet.full_karma <= _MOST_PIPS:
        pips = "●" * sheet.karma + "○" * (sheet.full_karma - sheet.karma)
    return join([terms.trait("karma"), toned(pips, Tone.ACCENT)], "\u00a0")


def turn_lines(state: State, character: Character) -> list[str]:
    if character.sheet is None or combat.missing(character, ("dexterity", "attack", "strength")):
        return []
    weapons = combat.weapons(state, character)
    return [_attack_line(state, character, each) for each in weapons[:_MOST_ATTACKS]]


def _attack_line(state: State, character: Character, weapon: Weapon) -> str:
    attack = numbers.attack(state, character, weapon).value
    dice = phrases.dice(numbers.damage_dice(state, character, weapon).value)
    if isinstance(character.sheet, Npc):
        template = (
            _("Its target defends against {attack}. A hit deals {dice}.")
            if is_enemy(character)
            else _("Attacks with {attack}, against a fixed Defence. A hit deals {dice}.")
        )
        line = template.format(attack=attack, dice=dice)
    else:
        pool = phrases.dice(numbers.dice(state, character, "dexterity").value)
        template = _("Attacks with {pool} {bonus}. A hit deals {dice}.")
        line = template.format(pool=pool, bonus=phrases.signed(attack), dice=dice)
    return join([toned(weapon.name, Tone.NAME), line])
