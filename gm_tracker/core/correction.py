"""Carrying the difference that a correction makes over to the present, as a new step.

Three states are compared: `was`, as the exchange left the campaign; `would`, as it should have
left it; and `now`.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from gm_tracker.core import cast, conditions, effects, order, turns
from gm_tracker.core.events import Recurred
from gm_tracker.core.records import (
    NO_TURN,
    UNTIL_FIGHT_ENDS,
    Bookmark,
    Character,
    Condition,
    Effect,
    Expiry,
    Fight,
    Moment,
    Place,
    Turn,
    Who,
)
from gm_tracker.core.state import Draft, State
from gm_tracker.core.value import Sheet

S = TypeVar("S")


class Versions(NamedTuple, Generic[S]):
    was: S
    would: S
    now: S

    def shifted(self, figure: Callable[[S], int]) -> int:
        return figure(self.now) + figure(self.would) - figure(self.was)


class Since(NamedTuple):
    """What later steps did, which a sheet as it is now may no longer show."""

    struck: Collection[int] = ()
    healed: Collection[int] = ()
    recurred: Sequence[Recurred] = ()
    has_time_run_out: bool = False
    """Whether all that the exchange could have set for a time has ended by now."""


class Comparison(NamedTuple):
    """The sheets to propose, and what the GM should know before taking them."""

    sheets: dict[int, Sheet]
    unclear: list[Who]
    """Later events leave more than one sensible result for these."""
    out_of_turn: list[Who]
    """These have since taken a turn while they should have been down, or missed one."""
    removed: list[Who]
    elsewhere: list[Who]
    """These should join or leave a fight that is not the one on screen."""
    respent: list[Who]
    """These have used more or less of a round that is still running."""
    is_round_over: bool
    """Whether what was spent in the round differs, but that round has passed."""


def compare(states: Versions[State], since: Since) -> Comparison:
    was, would, now = states
    elsewhere = [
        each.who
        for state, some in ((would, _arrivals(states)), (was, _departures(states)))
        for each in some
        if state.campaign.fight != now.campaign.fight and now.records != was.records
    ]
    spenders = list(dict.fromkeys(member for member, _what in _spending(states)))
    is_round_over = bool(spenders) and _same_round(states) is None
    respent = [] if is_round_over else [each for each in spenders if now.find(Character, each)]
    found = Comparison({}, [], [], [], elsewhere, list(now.who(respent)), is_round_over)
    for old, new in _changed(states):
        present = now.find(Character, old.id)
        if present is None or None in (present.sheet, old.sheet, new.sheet):
            found.removed.append(old.who)
            continue
        assert present.sheet and old.sheet and new.sheet
        sheet, is_clear = new.sheet, True
        if present.sheet != old.sheet or old.id in since.struck:
            sheet, is_clear = now.game.carry_over(
                old.sheet, new.sheet, present.sheet, old.id in since.struck
            )
            if now.game.powers(sheet) == now.game.powers(old.sheet):
                sheet = now.game.with_powers(sheet, now.game.powers(new.sheet))
        found.sheets[old.id] = sheet
        is_wound = now.game.tracks(old.sheet)[:1] != now.game.tracks(new.sheet)[:1]
        if not is_clear or (is_wound and old.id in since.healed):
            found.unclear.append(present.who)
        if now.game.can_act(sheet) != now.is_standing(old.id) and _has_had_turn(states, old.id):
            found.out_of_turn.append(present.who)
    for member, gone, come in _changed_conditions(states):
        _compare_turns(states, since, found, member, gone, come)
    return found


def _changed_conditions(
    states: Versions[State],
) -> Iterator[tuple[int, list[Condition], list[Condition]]]:
    """For each bearer, those that it should not have had, and those that it should."""
    was, would, now = states
    for member in (each.id for each in was.every(Character)):
        if would.find(Character, member) and now.find(Character, member):
            old, new = was.conditions(member), would.conditions(member)
            if old != new:
                yield (
                    member,
                    [each for each in old if each not in new],
                    [each for each in new if each not in old],
                )


def _compare_turns(
    states: Versions[State],
    since: Since,
    found: Comparison,
    member: int,
    gone: Sequence[Condition],
    come: Sequence[Condition],
) -> None:
    """What those conditions have done to the bearer's turns since, or should have."""
    now, character = states.now, states.now.character(member)
    if character.sheet is None or not _has_had_turn(states, member):
        return
    causes = [effects.influence_of(member, each) for each in gone]
    changes = [
        replace(each.effect, amount=-each.effect.amount)
        for each in since.recurred
        if each.cause in causes
    ]
    for condition in come:
        recurring = [each for each in condition.effects if each.number in now.game.recurring]
        changes += recurring * _turns_under(states, member, condition)
        # How many turns it would have lasted depends on orders that are no longer known.
        if recurring and character.who not in found.unclear:
            found.unclear.append(character.who)
    for effect in changes:
        found.sheets[member] = now.game.recur(
            found.sheets.get(member, character.sheet), effect, now.campaign.settings
        )
    is_stopping = any(Effect(NO_TURN) in each.effects for each in (*gone, *come))
    if is_stopping and character.who not in found.out_of_turn:
        found.out_of_turn.append(character.who)


def _turns_under(states: Versions[State], member: int, condition: Condition) -> int:
    was, _would, now = states
    had, until = _moments(now, Expiry(member)) - _moments(was, Expiry(member)), condition.expiry
    if until is None or until == UNTIL_FIGHT_ENDS:
        return had
    return min(had, 1 if until.round is None else until.round - was.round)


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


def _changed(states: Versions[State]) -> Iterator[tuple[Character, Character]]:
    for old in states.was.every(Character):
        new = states.would.find(Character, old.id)
        if new and new != old:
            yield old, new


def _carry_conditions(draft: Draft, states: Versions[State], since: Since) -> None:
    """In the fight of that time, even if another is on screen. What has run out is left alone."""
    was, would, _now = states
    fight = would.campaign.fight
    is_running = fight is not None and (found := draft.find(Fight, fight)) and not found.ended

    def current(some: Sequence[Condition]) -> list[Condition]:
        return [each for each in some if not (each.expiry and since.has_time_run_out)]

    with draft.looking_at(fight if is_running else None):
        for member, gone, come in _changed_conditions(states):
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
    return until.who in now.present and _moments(now, until) <= _moments(was, until)


def _moments(state: State, until: Expiry) -> int:
    """A count that grows each time that the start or end of that turn passes."""
    assert until.who is not None
    has_begun = until.moment is Moment.START and until.who in turns.acting(state)
    return max(state.round, 1) + (has_begun or until.who in state.turn.acted)


def _arrivals(states: Versions[State]) -> list[Character]:
    everyone = states.would.every(Character)
    return [each for each in everyone if not states.was.find(Character, each.id)]


def _departures(states: Versions[State]) -> list[Character]:
    gone = (
        each for each in states.was.every(Character) if not states.would.find(Character, each.id)
    )
    return [each for each in gone if states.now.find(Character, each.id)]


def _carry_comings(draft: Draft, states: Versions[State]) -> None:
    """Such as a Servitor whose evoking should have succeeded, or failed."""
    is_on_screen = draft.campaign.fight == states.would.campaign.fight
    for character in _arrivals(states) if is_on_screen else ():
        lineup = states.would.present
        ahead = [each for each in lineup[: lineup.index(character.id)] if each in draft.present]
        draft.put(replace(character, name=cast.free_name(draft, character.name)))
        cast.join(draft, [character.id], ahead[-1] if ahead else None)
    if leaving := [each.id for each in _departures(states) if each.id in draft.present]:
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


def _spending(states: Versions[State]) -> dict[tuple[int, str], int]:
    """How much more of each of a round's tallies should have been spent."""
    was, would, _now = states
    if not was.round or was.round != would.round:
        return {}
    spent = (*was.turn.spent.items(), *would.turn.spent.items())
    tallies = ((member, what) for member, tally in spent for what in tally)
    return {each: more for each in tallies if (more := would.spent(*each) - was.spent(*each))}


def _same_round(states: Versions[State]) -> Turn | None:
    """The fight's turn as it is now, if that round is still under way."""
    turn = states.now.find(Turn, states.was.fight_id)
    is_running = turn and turn.current is not None and turn.round == states.was.round
    return turn if is_running else None


def _carry_spending(draft: Draft, states: Versions[State]) -> None:
    """Into the round itself, and into what Previous turn would put back of it."""
    more = _spending(states)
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

    if _same_round(states):
        draft.put(shifted(draft.get(Turn, then.fight)))
    for mark in draft.every(Bookmark):
        if (mark.fight, mark.turn.round) == (then.fight, then.round) and mark.number > then.number:
            draft.put(replace(mark, turn=shifted(mark.turn)))


def _has_had_turn(states: Versions[State], member: int) -> bool:
    was, _would, now = states
    if not (was.round and now.round) or was.fight_id != now.fight_id:
        return False
    had, has = (member in each.turn.acted or member in turns.acting(each) for each in (was, now))
    return now.round - was.round + has - had > 0
