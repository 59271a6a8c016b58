"""Carrying the difference that a correction makes over to the present, as a new step."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from gm_tracker.core.characters import cast
from gm_tracker.core.fight import conditions, order, turns
from gm_tracker.core.records import (
    Bookmark,
    Character,
    Condition,
    Fight,
    Place,
    Turn,
)
from gm_tracker.core.state import Draft, State
from gm_tracker.core.value import Sheet
from gm_tracker.core.versions import (
    Since,
    Versions,
    arrivals,
    changed_conditions,
    departures,
    moments_passed,
    same_round,
    spending,
)


def carry_over(
    draft: Draft, was: State, would: State, sheets: Mapping[int, Sheet], since: Since
) -> None:
    """The turn and later rolls stand, unless nothing at all has happened since."""
    states = Versions(was, would, draft.base)
    draft.next_id = max(draft.next_id, would.next_id)
    _carry_conditions(draft, states, since)
    _carry_comings(draft, states)
    if draft.campaign.fight == would.campaign.fight:
        _carry_initiative(draft, states)
    _carry_targets(draft, states)
    _carry_spending(draft, states)
    if draft.base.records == was.records:
        draft.become(would)
    for member, sheet in sheets.items():
        draft.put_sheet(member, sheet)


def _carry_conditions(draft: Draft, states: Versions[State], since: Since) -> None:
    """In the fight of that time, even if another is on screen. What has run out is left alone."""
    was, would, _now = states
    fight = would.campaign.fight
    is_running = fight is not None and (found := draft.find(Fight, fight)) and not found.ended

    def current(some: Sequence[Condition]) -> list[Condition]:
        return [each for each in some if not (each.expiry and since.has_time_run_out)]

    with draft.looking_at(fight if is_running else None):
        for member, gone, come in changed_conditions(states):
            for condition in current(gone):
                # One that the GM has set again since is no longer this exchange's.
                if any(_is_version_of(each, condition) for each in draft.conditions(member)):
                    conditions.lift(draft, [member], condition)
                _forget_expiry(draft, fight, member, condition)
            for condition in current(come):
                if _still_lasts(Versions(was, would, draft), member, condition):
                    conditions.reinstate(draft, member, condition)


def _is_version_of(borne: Condition, condition: Condition) -> bool:
    """A count of rounds may since have been stretched for a turn that its bearer missed."""
    if borne.expiry and condition.expiry:
        borne = replace(
            borne, expiry=replace(borne.expiry, waits_for_bearer=condition.expiry.waits_for_bearer)
        )
    return borne == condition


def _forget_expiry(draft: Draft, fight: int | None, member: int, condition: Condition) -> None:
    """So that Previous turn does not bring it back."""
    for mark in (each for each in draft.every(Bookmark) if each.fight == fight):
        kept = (
            each
            for each in mark.expired
            if each.who.id != member or not _is_version_of(each.condition, condition)
        )
        draft.put(replace(mark, expired=tuple(kept)))


def _still_lasts(states: Versions[State], member: int, condition: Condition) -> bool:
    was, would, now = states
    until = condition.expiry
    if until is None or not would.in_fight:
        return True
    if not now.in_fight or member not in now.present:
        return False
    if until.round is not None:
        return not conditions.has_run_out(now, turns.acting(now), member, until)
    if until.who is None:
        return True
    return until.who in now.present and moments_passed(now, until) <= moments_passed(was, until)


def _carry_comings(draft: Draft, states: Versions[State]) -> None:
    """Such as a Servitor whose evoking should have succeeded, or failed."""
    is_on_screen = draft.campaign.fight == states.would.campaign.fight
    for character in arrivals(states) if is_on_screen else ():
        lineup = states.would.present
        ahead = [each for each in lineup[: lineup.index(character.id)] if each in draft.present]
        draft.put(replace(character, name=cast.free_name(draft, character.name)))
        cast.join(draft, [character.id], ahead[-1] if ahead else None)
    if leaving := [each.id for each in departures(states) if each.id in draft.present]:
        cast.remove(draft, leaving)


def _carry_initiative(draft: Draft, states: Versions[State]) -> None:
    was, would, now = states
    if not (was.round and would.round):
        return
    rolled = would.order.initiative
    differing = (each for each in rolled if rolled[each] != was.order.initiative.get(each))
    if members := order.still_in_force(
        was, now, (each for each in differing if each in was.present)
    ):
        order.change_initiative(draft, {member: rolled[member] for member in members})


def _carry_targets(draft: Draft, states: Versions[State]) -> None:
    """The targets that an attacker is offered next, unless it has attacked since."""
    was, would, _now = states
    for member in was.present if was.in_fight and would.in_fight else ():
        old, new = (each.place(member).last_targets for each in (was, would))
        place = draft.find(Place, was.fight_id, member)
        if place and place.last_targets == old != new:
            draft.put(replace(place, last_targets=new))


def _carry_spending(draft: Draft, states: Versions[State]) -> None:
    """Into the round itself, and into what Previous turn would put back of it."""
    more = spending(states)
    if not more:
        return
    then, everyone = states.was.turn, {each.id for each in draft.every(Character)}

    def shifted(turn: Turn) -> Turn:
        spent = {member: dict(tally) for member, tally in turn.spent.items()}
        for (member, what), change in more.items():
            if member in everyone:
                tally = spent.setdefault(member, {})
                tally[what] = max(tally.get(what, 0) + change, 0)
        kept = {member: {k: n for k, n in tally.items() if n} for member, tally in spent.items()}
        return replace(turn, spent={member: tally for member, tally in kept.items() if tally})

    if same_round(states):
        draft.put(shifted(draft.get(Turn, then.fight)))
    for mark in draft.every(Bookmark):
        if (mark.fight, mark.turn.round) == (then.fight, then.round) and mark.number > then.number:
            draft.put(replace(mark, turn=shifted(mark.turn)))
