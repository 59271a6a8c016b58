"""The order of a fight: initiative, and moving by hand."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import accumulate, pairwise
from operator import itemgetter

from msgspec.structs import replace

from gm_tracker.core.conditions import INITIATIVE, Effect
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight import effects
from gm_tracker.core.figures import Figure, affected, figure
from gm_tracker.core.limits import SIGNED
from gm_tracker.core.log.events import EntrySet, InitiativeSet, InitiativeTaken, Moved, Tie
from gm_tracker.core.records import Order, Side, Slot
from gm_tracker.core.state import CanAct, Draft, State


def fixed_initiative(state: State, member: int) -> int | None:
    sheet = state.character(member).sheet
    return None if sheet is None else state.game.fixed_initiative(sheet)


def initiative(state: State, member: int) -> int | None:
    given = state.order.initiative.get(member) if state.in_fight else None
    is_fixed = given is None and not state.is_bystander(member)
    return fixed_initiative(state, member) if is_fixed else given


def initiative_change(state: State, member: int, borne: Sequence[Effect]) -> int:
    sheet = state.character(member).sheet
    if sheet is None:
        return effects.total(borne, INITIATIVE)
    return state.game.initiative_change(sheet, borne)


def initiative_figure(state: State, member: int, value: int) -> Figure:
    """Effects come on top of what is stored, so they count for just as long as they last."""
    found = effects.derived(state, member, partial(initiative_change, state, member))
    who = state.character(member).who
    return effects.lasting(state, figure(who, INITIATIVE, value, found, SIGNED))


def _under_effects(state: State, member: int, value: int) -> int:
    return initiative_figure(state, member, value).value if state.conditions(member) else value


def in_force(state: State, member: int) -> int | None:
    value = initiative(state, member)
    return None if value is None else _under_effects(state, member, value)


def rolling(state: State, can_act: CanAct) -> Iterator[int]:
    """Who rolls initiative, one for each slot."""
    slots = state.order.slots if state.in_fight else [(member,) for member in state.party]
    leads = (next(filter(can_act, slot), None) for slot in slots)
    return (
        lead
        for lead in leads
        if lead is not None
        and state.character(lead).sheet is not None
        and fixed_initiative(state, lead) is None
    )


def rollers(state: State) -> list[int]:
    """Give them in an order that never changes: by seat."""
    seats = {member: seat for seat, member in enumerate(state.campaign.regulars)}
    return sorted(rolling(state, state.can_act), key=lambda e: (seats.get(e, len(seats)), e))


def rank(state: State, slot: Slot, rolled: Mapping[int, int] | None = None) -> tuple[int, ...]:
    value = rolled[slot[0]] if rolled and slot[0] in rolled else initiative(state, slot[0])
    if value is None:
        return (False,)
    return (
        True,
        _under_effects(state, slot[0], value),
        *state.game.tie_break(state.character(slot[0])),
    )


def ranked(state: State, slots: Iterable[Slot], rolled: Mapping[int, int]) -> tuple[Slot, ...]:
    """Highest first, with `rolled` in place of the stored initiatives.

    The sort is stable, so what is still tied keeps the GM's order.
    """
    return tuple(sorted(slots, key=lambda slot: rank(state, slot, rolled), reverse=True))


def sort_by_initiative(draft: Draft) -> None:
    draft.put(replace(draft.order, slots=ranked(draft, draft.order.slots, {})))


def shared_in_groups(slots: Iterable[Slot], results: Mapping[int, int]) -> dict[int, int]:
    """A result holds for the whole group of the one who rolled it."""
    return {
        member: results[roller]
        for slot in slots
        for roller in slot
        if roller in results
        for member in slot
    }


def initiative_taken(state: State, results: Mapping[int, int]) -> InitiativeTaken:
    """The results in the order that they gave, with what settled each tie."""
    listed = tuple(
        (state.character(member).who, results[member])
        for member in state.present
        if member in results
    )
    ties = tuple(
        _tie(state, first[0], second[0])
        for first, second in pairwise(state.order.slots)
        if any(member in results for member in first + second)
        and in_force(state, first[0]) == in_force(state, second[0])
    )
    changed = (initiative_figure(state, who.id, total) for who, total in listed)
    return InitiativeTaken(listed, ties, affected(*changed))


def _tie(state: State, first: int, second: int) -> Tie:
    ahead, behind = map(state.game.tie_break, state.characters((first, second)))
    compared = zip(state.game.tie_reasons, ahead, behind, strict=True)
    reason = next((reason for reason, one, other in compared if one != other), None)
    return Tie(
        state.character(first).who, state.character(second).who, reason if ahead > behind else None
    )


def change_initiative(draft: Draft, results: Mapping[int, int]) -> None:
    """Only those whose initiative changes move."""
    changed = [member for member in results if results[member] != initiative(draft, member)]
    store_initiative(draft, results)
    slots = draft.order.slots_by_member
    slot_in(draft, list(dict.fromkeys(slots[member] for member in changed)))


def store_initiative(draft: Draft, results: Mapping[int, int]) -> None:
    order = draft.order
    shared = shared_in_groups(order.slots, results)
    draft.put(replace(order, initiative={**order.initiative, **shared}))


def slot_in(draft: Draft, moving: Sequence[Slot]) -> None:
    """Put slots where their initiative belongs, leaving the others as the GM has them."""
    leaving = set(moving)
    placed = [(rank(draft, slot), slot) for slot in draft.order.slots if slot not in leaving]
    at, last_rank = 0, None
    # Equals side by side, so that one search for a gap serves them all.
    for own, slot in sorted(((rank(draft, each), each) for each in moving), key=itemgetter(0)):
        if own != last_rank:
            # The GM may have moved rows by hand, so take the gap with the fewest out of place.
            gains = [0, *accumulate(1 if other >= own else -1 for other, _ in placed)]
            at = gains.index(max(gains))
        placed.insert(at, (own, slot))
        at, last_rank = at + 1, own
    draft.put(replace(draft.order, slots=tuple(slot for _, slot in placed)))
    _settle_newcomers(draft, moving)


def _settle_newcomers(draft: Draft, placed: Iterable[Slot]) -> None:
    """A newcomer placed above the one who acts has missed its moment until the next round."""
    turn = draft.turn
    if turn.current is None:
        return
    position = {member: at for at, member in enumerate(draft.present)}
    fresh = {member for slot in placed for member in slot} & turn.newcomers
    fresh -= {*turn.acted, *turn.delaying, *draft.order.slot_of(turn.current)}
    late = {member for member in fresh if position[member] < position[turn.current]}
    draft.put(replace(turn, waiting=(turn.waiting - fresh) | late))


def set_entry(draft: Draft, members: Collection[int], this_round: bool) -> None:
    turn = draft.turn
    waiting = turn.waiting.difference(members) if this_round else turn.waiting.union(members)
    draft.put(replace(turn, waiting=waiting))
    draft.log(EntrySet(draft.who(members), this_round))


def forget_initiative(draft: Draft, members: Collection[int]) -> None:
    given = {other: n for other, n in draft.order.initiative.items() if other not in members}
    draft.put(replace(draft.order, initiative=given))


def set_initiative(draft: Draft, member: int, value: int | None) -> None:
    """Only a neutral can do without one."""
    before, slot = initiative(draft, member), draft.order.slot_of(member)
    if value is None and draft.character(member).side is not Side.NEUTRAL:
        raise Refusal(Fault.NO_NUMBER)
    if value == before:
        return
    if value is None:
        forget_initiative(draft, slot)
    else:
        store_initiative(draft, {member: SIGNED.check(value)})
    slot_in(draft, [slot])
    draft.log(InitiativeSet(draft.who(slot), before, value))


def move(draft: Draft, members: Collection[int], before: int | None) -> None:
    """Move the slots of `members` to just above the slot of `before`, or to the end."""
    slots = draft.order.slots
    moving = [slot for slot in slots if any(member in members for member in slot)]
    others = [slot for slot in slots if slot not in moving]
    gap = len(slots) if before is None else slots.index(draft.order.slot_of(before))
    at = sum(slot not in moving for slot in slots[:gap])
    moved = (*others[:at], *moving, *others[at:])
    if moved != slots:
        draft.put(replace(draft.order, slots=moved))
        _settle_newcomers(draft, moving)
        draft.log(Moved(draft.who(member for slot in moving for member in slot), at + 1))


def nudge(draft: Draft, members: Collection[int], up: bool) -> None:
    slots = draft.order.slots
    held = [at for at, slot in enumerate(slots) if any(member in members for member in slot)]
    gap = max(held[0] - 1, 0) if up else held[-1] + 2
    move(draft, members, slots[gap][0] if gap < len(slots) else None)


def restore(draft: Draft, earlier: Order) -> None:
    """Go back to an earlier order, without those who have left and with those who have come."""
    position = {member: at for at, slot in enumerate(earlier.slots) for member in slot}
    now = draft.order
    known = [slot for slot in now.slots if slot[0] in position]
    known.sort(key=lambda slot: position[slot[0]])
    values = {
        member: value
        for slot in now.slots
        for member in slot
        if (value := (earlier if slot[0] in position else now).initiative.get(slot[0])) is not None
    }
    newer = [slot for slot in now.slots if slot[0] not in position]
    draft.put(Order(now.fight, (*known, *newer), values))
    if newer:
        turn = draft.turn
        slot_in(draft, newer)
        draft.put(turn)
