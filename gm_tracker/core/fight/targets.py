"""Who can attack whom, in every game. A game's own rules may forbid more."""

from collections import Counter
from collections.abc import Sequence

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight.secrets import is_hidden
from gm_tracker.core.records import Character, Side, Who
from gm_tracker.core.state import State
from gm_tracker.core.typed.names import stem


def is_enemy(character: Character) -> bool:
    return character.side is Side.ENEMY


def are_foes(one: Character, other: Character) -> bool:
    return is_enemy(one) != is_enemy(other) and Side.NEUTRAL not in (one.side, other.side)


def are_alike(one: Character, other: Character) -> bool:
    """Copies of one creature, on one side."""
    return (stem(one.name), one.side) == (stem(other.name), other.side)


def can_target(attacker: Character, target: Character) -> bool:
    """Friends too. A hazard neither attacks nor is attacked."""
    return attacker.id != target.id and None not in (attacker.sheet, target.sheet)


def candidates(state: State, attacker: int) -> list[Character]:
    """The other side first, and on each side those who are standing, then those in sight."""
    own = state.character(attacker)
    others = (each for each in state.characters(state.present) if can_target(own, each))
    return sorted(others, key=lambda each: (not are_foes(each, own), *out_of_reach(state, each)))


def out_of_reach(state: State, character: Character) -> tuple[bool, bool]:
    """Targets are offered in this order."""
    return state.is_out(character.id), is_hidden(state, character.id)


def usual_targets(state: State, attacker: int) -> tuple[int, ...]:
    """Those of the attacker's last targets who are still standing."""
    last = state.place(attacker).last_targets if state.in_fight else ()
    return tuple(member for member in last if member in state.present and not state.is_out(member))


def check_targets(state: State, attacker: int, targets: Sequence[int]) -> None:
    if not targets:
        raise Refusal(Fault.NOTHING_CHOSEN)
    if not all(map(state.is_present, (attacker, *targets))):
        raise Refusal(Fault.NOT_THERE_YET)
    own = state.character(attacker)
    for target in state.characters(targets):
        if targets.count(target.id) > 1:
            raise Refusal(Fault.LISTED_TWICE, name=target.name)
        if not can_target(own, target):
            raise Refusal(Fault.NOT_A_TARGET, name=own.name, target=target.name)


def check_victims(victims: Sequence[Who]) -> None:
    """Of damage that comes from no attack."""
    if not victims:
        raise Refusal(Fault.NOTHING_CHOSEN)
    for who, count in Counter(victims).items():
        if count > 1:
            raise Refusal(Fault.LISTED_TWICE, name=who.name)
