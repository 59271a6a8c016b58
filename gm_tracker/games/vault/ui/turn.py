"""What the GM should know of a Vault sheet when its turn comes."""

from gm_tracker.core.fight.targets import is_enemy
from gm_tracker.core.records import Character
from gm_tracker.core.state import State
from gm_tracker.games.vault.rules import combat, numbers
from gm_tracker.games.vault.rules.sheets import (
    Npc,
    Weapon,
)
from gm_tracker.text import phrases
from gm_tracker.text.language import _
from gm_tracker.text.rich import Tone, join, toned

_MOST_ATTACKS = 3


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
