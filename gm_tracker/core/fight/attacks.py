"""Named attacks: those on a sheet, those that a condition grants, and the last ones used."""

from collections.abc import Sequence
from typing import TypeVar, cast

from msgspec.structs import replace

from gm_tracker.core.records import Character
from gm_tracker.core.state import Draft, State
from gm_tracker.core.value import NamedAttack

A = TypeVar("A", bound=NamedAttack)


def attacks_of(state: State, character: Character, plain: Sequence[A]) -> list[A]:
    """The last used first, then the granted, the sheet's own, and the game's `plain` ones."""
    granted = [each.attack for each in state.conditions(character.id) if each.attack]
    own = state.game.attacks(character.sheet) if character.sheet else ()
    used = last_used(state, character.id)
    every = cast(list[A], list(dict.fromkeys((*granted, *own, *plain))))
    return sorted(every, key=lambda each: used.index(each) if each in used else len(used))


def last_used(state: State, member: int) -> tuple[NamedAttack, ...]:
    """In this fight, the latest first."""
    return state.place(member).last_attacks if state.in_fight else ()


def note_use(draft: Draft, member: int, attack: NamedAttack) -> None:
    if draft.in_fight:
        place = draft.place(member)
        others = (each for each in place.last_attacks if each != attack)
        draft.put(replace(place, last_attacks=(attack, *others)))


def as_it_is_now(known: Sequence[A], attack: A) -> A | None:
    """Find an attack that was chosen earlier. A correction may have changed or removed it."""
    if attack in known or not attack.name:
        return attack
    return next((each for each in known if each.name == attack.name), None)
