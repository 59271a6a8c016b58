"""What a character of Requiem can act with."""

from collections.abc import Sequence

from gm_tracker.core.powers import Power, Use
from gm_tracker.core.records import Character
from gm_tracker.core.state import State
from gm_tracker.core.typed.names import fold
from gm_tracker.core.value import NamedAttack, Sheet
from gm_tracker.games.requiem.rules import combat, disciplines
from gm_tracker.games.requiem.rules.settings import settings_of
from gm_tracker.games.requiem.rules.sheets import DISCIPLINES, as_requiem
from gm_tracker.games.requiem.text import terms
from gm_tracker.games.requiem.text.traits import known_key, trait_name


def prefers_range(state: State, character: Character) -> bool:
    return character.sheet is not None and combat.in_hand(state, character).style.is_ranged


def attacks(state: State, character: Character) -> dict[NamedAttack, str]:
    return {each: terms.weapon(each) for each in combat.weapons(state, character)}


def powers(state: State, sheet: Sheet) -> Sequence[Power]:
    """A power that the GM has saved under a Discipline's name stands for it."""
    own = as_requiem(sheet)
    saved = {fold(known_key(each.name, DISCIPLINES) or each.name) for each in own.powers}

    def of_dots(key: str, dots: int) -> Power:
        gives = disciplines.activated(own, settings_of(state), key)
        use = Use(price={"vitae": 1}, outcomes=(gives,)) if gives else None
        return Power(trait_name(key), "●" * dots, use=use)

    named = (of_dots(*each) for each in own.disciplines.items() if fold(each[0]) not in saved)
    return (*own.powers, *named)


def power_name(name: str) -> str:
    return trait_name(key) if (key := known_key(name, DISCIPLINES)) else name
