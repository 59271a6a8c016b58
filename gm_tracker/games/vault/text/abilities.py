"""What a character of the Vault can act with."""

from collections.abc import Sequence

from gm_tracker.core.powers import Power
from gm_tracker.core.records import Character
from gm_tracker.core.state import State
from gm_tracker.core.value import NamedAttack, Sheet
from gm_tracker.games.vault.rules import combat
from gm_tracker.games.vault.rules.sheets import Npc, as_vault, powers_of
from gm_tracker.text.language import _


def prefers_range(state: State, character: Character) -> bool:
    """A Stalker's last attack says nothing of the next, whose key tells the range."""
    return isinstance(character.sheet, Npc) and combat.weapons(state, character)[0].ranged


def attacks(state: State, character: Character) -> dict[NamedAttack, str]:
    unnamed = {False: _("Close attack"), True: _("Ranged attack")}
    every = (*combat.weapons(state, character), *combat.weapons(state, character, ranged=True))
    return {each: each.name or unnamed[each.ranged] for each in every}


def powers(state: State, sheet: Sheet) -> Sequence[Power]:
    return powers_of(as_vault(sheet))


def power_name(name: str) -> str:
    return name
