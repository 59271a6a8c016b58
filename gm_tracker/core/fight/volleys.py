"""Volleys: the one who acts and its like attack in one step."""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec import Struct

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight import effects, turns
from gm_tracker.core.fight.targets import are_alike
from gm_tracker.core.log.events import Volley
from gm_tracker.core.records import Slot
from gm_tracker.core.state import Action, Draft, State


class VolleyAttack(Struct, frozen=True):
    attacker: int
    target: int
    attack: Action | None
    """None if its target is known to fall first."""


def _alike(state: State, acting: Slot) -> Iterator[int]:
    """The group that acts, or else the one who acts and the copies of it who follow at once."""
    yield from acting
    lead = state.character(acting[0])
    if len(state.order.slot_of(lead.id)) > 1:
        return
    for slot in turns.queue(state.turn, state.order.slots, state.can_act):
        other = state.character(slot[0])
        if len(slot) > 1 or not are_alike(other, lead) or other.id in state.turn.delaying:
            return
        yield other.id


def _ready(state: State, acting: Slot) -> Iterator[int]:
    able = (
        each
        for each in _alike(state, acting)
        if effects.takes_turns(state, each)
        and state.character(each).sheet
        and effects.survives_until_turn(state, each)
    )
    return (each for each in able if not state.spent(each, state.game.actions[0]))


def attackers(state: State) -> list[int]:
    acting = turns.acting(state)
    if not acting:
        raise Refusal(Fault.NOT_STARTED)
    lead = state.character(acting[0])
    if lead.sheet is None:
        raise Refusal(Fault.NO_SHEET, name=lead.name)
    if ready := list(_ready(state, acting)):
        return ready
    raise Refusal(Fault.NOBODY_READY, name=lead.name)


def is_of_several(state: State) -> bool:
    """Asked at every turn, so it looks no further than the second."""
    acting = turns.acting(state)
    return bool(acting) and len(list(islice(_ready(state, acting), 2))) > 1


def reach(draft: Draft, attacker: int) -> None:
    """Pass the turn on to `attacker`, with whatever ends on the way."""
    while not turns.is_acting(draft, attacker):
        if turns.upcoming(draft) is None:
            raise Refusal(Fault.CANNOT_ACT, name=draft.character(attacker).name)
        turns.next_turn(draft)
    draft.passed = None  # A volley names its attackers, so a replay needs no other guide.


def land(draft: Draft, blow: VolleyAttack) -> bool:
    """Whether the attack was made. Whoever's target has fallen in this step keeps the action."""
    reach(draft, blow.attacker)
    if blow.attack is None or has_just_fallen(draft, blow.target):
        return False
    blow.attack(draft)
    draft.log_changes()
    return True


def has_just_fallen(draft: Draft, target: int) -> bool:
    """One who was down already takes only the first blow that does anything."""
    return not draft.is_standing(target) and draft.character(target) != draft.base.character(target)


def land_in_order(draft: Draft, blows: Sequence[VolleyAttack]) -> None:
    start = len(draft.logged)
    idle = [blow.attacker for blow in blows if not land(draft, blow)]
    volley = Volley(
        draft.who(blow.attacker for blow in blows),
        draft.who(blow.target for blow in blows),
        tuple(who for event in draft.logged[start:] for who in event.victims),
        tuple(e.dealer for e in draft.logged[start:] if e.victims and e.dealer),
        draft.who(idle),
    )
    draft.logged.insert(start, volley)
