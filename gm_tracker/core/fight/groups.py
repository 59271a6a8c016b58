"""Groups: combatants who share one turn."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight.order import fixed_initiative, initiative, store_initiative
from gm_tracker.core.log.events import Grouped
from gm_tracker.core.records import Order, Side, Slot
from gm_tracker.core.state import Draft


def group(draft: Draft, members: Sequence[int]) -> None:
    """Give `members` one turn, at the place of the first. Groups among them are merged."""
    slots = draft.order.slots
    joining = [slot for slot in slots if any(member in members for member in slot)]
    if len(joining) < 2:
        raise Refusal(Fault.GROUP_TOO_SMALL)
    merged = tuple(member for slot in joining for member in slot)
    sides = {character.side for character in draft.characters(merged)}
    if len(sides) > 1 or Side.PARTY in sides:
        raise Refusal(Fault.GROUP_MIXED)
    shared = initiative(draft, merged[0])
    kept = (merged if slot == joining[0] else slot for slot in slots if slot not in joining[1:])
    draft.put(replace(draft.order, slots=tuple(kept)))
    if shared is not None:
        store_initiative(draft, {merged[0]: shared})
    draft.log(Grouped(draft.who(merged), together=True))


def ungroup(draft: Draft, members: Collection[int]) -> None:
    """Give each of `members` a turn of its own again, right after what is left of its group."""
    slots: list[Slot] = []
    for slot in draft.order.slots:
        staying = tuple(member for member in slot if member not in members)
        slots += [staying] if staying else []
        slots += [(member,) for member in slot if member in members]
    if tuple(slots) == draft.order.slots:
        return
    turn, main = draft.turn, draft.game.actions[0]
    sharing = draft.order.slot_of(turn.current) if turn.current else ()
    done = [member for member in sharing if member != turn.current and draft.spent(member, main)]
    freed = {
        member
        for slot in draft.order.slots
        if len(slot) > 1
        for member in slot
        if member in members
    }
    # One with a fixed initiative goes back to its own.
    values = {
        member: value
        for member, value in draft.order.initiative.items()
        if member not in freed
        or fixed_initiative(draft, member) is None
        or draft.character(member).side is Side.NEUTRAL
    }
    draft.put(Order(turn.fight, tuple(slots), values))
    draft.put(replace(turn, acted=turn.acted.union(done)))
    draft.log(Grouped(draft.who(members), together=False))
