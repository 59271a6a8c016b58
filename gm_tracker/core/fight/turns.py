"""Rounds and turns. A turn belongs to a combatant, never to a position in the list."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import filterfalse

from msgspec.structs import replace

from gm_tracker.core.conditions import Moment
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight import conditions, effects, fights, order, resizing, secrets
from gm_tracker.core.limits import TURNS_REMEMBERED
from gm_tracker.core.log.events import (
    ConditionEnded,
    Delayed,
    Hid,
    InitiativeTaken,
    Recurred,
    RoundBegan,
    SteppedBack,
    SteppedIn,
    TurnBegan,
    TurnLost,
)
from gm_tracker.core.records import Bookmark, Borne, Hiding, Passing, Slot, Turn
from gm_tracker.core.state import CanAct, Draft, State


def acting(state: State) -> Slot:
    """Whose turn it is: one combatant, a group, or nobody before the fight starts."""
    if not state.in_fight or (turn := state.turn).current is None:
        return ()
    return tuple(member for member in state.order.slot_of(turn.current) if _is_owed(turn, member))


def is_acting(state: State, member: int) -> bool:
    """Without listing a group, which a volley would do for each of its members."""
    turn = state.turn
    is_in_slot = turn.current is not None and member in state.order.slot_of(turn.current)
    return is_in_slot and _is_owed(turn, member)


def actor(state: State, preferred: Collection[int] = ()) -> int | None:
    """Who would attack now. In a group, a `preferred` member, else the next with an action."""
    members = [member for member in acting(state) if effects.takes_turns(state, member)] or acting(
        state
    )
    chosen = [member for member in members if member in preferred] or members
    return min(chosen, key=lambda member: state.spent(member, state.game.actions[0]), default=None)


def _is_owed(turn: Turn, member: int) -> bool:
    return member not in turn.acted and member not in turn.waiting


def queue(turn: Turn, slots: Sequence[Slot], can_act: CanAct) -> Iterator[Slot]:
    """Who has yet to act in this round, in order. Those who delay get their last chance at its end.

    Play, the players' view and the forecast all go by this.
    """
    delaying = []
    # Late in a long round most have acted, and this skips them without a step of Python each.
    for slot in filterfalse(turn.acted.issuperset, slots):
        owed = tuple(member for member in slot if _is_owed(turn, member))
        if turn.current in slot or not any(map(can_act, owed)):
            continue
        if turn.delaying.isdisjoint(slot):
            yield owed
        else:
            delaying.append(owed)
    yield from delaying


def _still_due(state: State) -> Iterator[Slot]:
    return queue(state.turn, state.order.slots, partial(effects.is_up_for_turn, state))


def upcoming(state: State) -> Slot | None:
    """The slot that acts next in this round."""
    owed = next(_still_due(state), None)
    return owed and state.order.slot_of(owed[0])


def check_ready(state: State) -> None:
    combatants = state.present if state.in_fight else state.party
    if not combatants:
        raise Refusal(Fault.FIGHT_EMPTY)
    if not any(map(state.can_act, combatants)):
        raise Refusal(Fault.EVERYONE_DOWN)


def needs_initiative(state: State, number: int, can_act: CanAct) -> bool:
    """Whether round `number`, the present one or a later one, has yet to be rolled for."""
    if number == state.round:
        wanted = state.turn.initiative_due
    elif number == 1:
        wanted = not state.in_fight or any(
            order.initiative(state, member) is None for member in order.rolling(state, can_act)
        )
    else:
        is_kept = state.in_fight and number in state.turn.ahead
        wanted = not is_kept and state.game.rolls_every_round(state.campaign.settings)
    return wanted and any(order.rolling(state, can_act))


def next_round_needs_initiative(state: State) -> bool:
    return needs_initiative(state, state.round + 1, state.can_act)


def initiative_is_due(state: State) -> bool:
    """Whether it must be rolled before the turn can pass."""
    if state.round and needs_initiative(state, state.round, state.can_act):
        return True
    return round_is_over(state) and next_round_needs_initiative(state)


def initiative_opens_round(state: State) -> bool:
    """Whether a roll by everyone would be for the next round, and not again for this one."""
    return not state.round or (initiative_is_due(state) and not state.turn.initiative_due)


def round_is_over(state: State) -> bool:
    """Whether nobody is left to play in it once this turn ends."""
    if state.round == 0 or (slot := upcoming(state)) is None:
        return True
    up = (member for member in slot if effects.is_up_for_turn(state, member))
    if not all(effects.turn_stoppers(state, member) for member in up):
        return False
    # What takes a turn away may end before that turn comes, and only playing on can tell.
    draft = Draft(state)
    _end_turn(draft)
    return not _pass_within_round(draft)


def next_turn(draft: Draft) -> None:
    check_ready(draft)
    fights.ensure(draft)
    with _bookmarked(draft):
        advance(draft)


def advance(draft: Draft, results: Mapping[int, int] | None = None) -> None:
    """End this turn and begin the next. `results` are for the round that this may open."""
    _end_turn(draft)
    pass_turn(draft, results)


def begin_round(draft: Draft, results: Mapping[int, int]) -> None:
    """End the round and open the next with these initiatives. With none, the order is kept."""
    check_ready(draft)
    if not (draft.passing or round_is_over(draft)):
        raise Refusal(Fault.ILLEGAL_EXCHANGE)
    fights.ensure(draft)
    with _bookmarked(draft):
        advance(draft, results)


def amend_initiative(draft: Draft, results: Mapping[int, int]) -> None:
    """Within a round, only those whose initiative changes move. The turn stands."""
    order.change_initiative(draft, results)
    draft.log(order.initiative_taken(draft, results))


def retake_initiative(draft: Draft, results: Mapping[int, int]) -> None:
    """Everyone's initiative, again. If nothing has happened in this round, it starts afresh."""
    turn = draft.turn
    starts_afresh = (
        results
        and not turn.spent
        and not any(effects.takes_turns(draft, each) for each in turn.acted)
    )
    order.change_initiative(draft, results)
    draft.put(replace(draft.turn, initiative_due=False))
    if starts_afresh:
        order.sort_by_initiative(draft)
    draft.log(order.initiative_taken(draft, results))
    if starts_afresh:
        draft.put(replace(draft.turn, current=None, acted=frozenset(), delaying=frozenset()))
        pass_turn(draft)


def _end_turn(draft: Draft) -> None:
    members = acting(draft)
    if draft.passing:
        unspent = [each for each in members if not draft.spent(each, draft.game.actions[0])]
        if len(unspent) < len(members):  # Their group has acted without them.
            draft.missed += (each for each in unspent if effects.takes_turns(draft, each))
    draft.put(replace(draft.turn, current=None, acted=draft.turn.acted.union(members)))
    conditions.expire(draft, members, Moment.END)


def pass_turn(draft: Draft, results: Mapping[int, int] | None = None) -> None:
    """Give a turn that nobody holds to whoever is next, in a new round if need be."""
    has_passed = draft.round and _pass_within_round(draft)
    if not has_passed and any(map(draft.can_act, draft.present)):
        _open_round(draft, results)


def _pass_within_round(draft: Draft, first: Slot | None = None, is_new: bool = False) -> bool:
    """Pass over those who have no turn. In a round that `is_new`, the last holds it regardless."""
    if (passing := draft.passing) and not passing.opens_round and passing.to not in draft.present:
        passing = None
    earlier, first = draft.turn.acted, None if passing else first
    while slot := first or (_next_on_the_way(draft, passing) if passing else upcoming(draft)):
        first = None
        _skip_fallen(draft, until=slot)
        _begin_turn(draft, slot)
        stopped = [
            Borne(draft.character(member).who, stoppers[0])
            for member in acting(draft)
            if draft.can_act(member) and (stoppers := effects.turn_stoppers(draft, member))
        ]
        if stopped:
            draft.log(TurnLost(tuple(stopped)))
        able = [member for member in acting(draft) if effects.takes_turns(draft, member)]
        if passing:
            holds = passing.to in slot and not passing.opens_round
        else:
            holds = bool(able) or not stopped or (is_new and upcoming(draft) is None)
        if holds:
            draft.passed = Passing(acting(draft)[0], is_new, draft.turn.acted - earlier)
            return True
        draft.missed += (each for each in able if not draft.spent(each, draft.game.actions[0]))
        draft.logged.remove(TurnBegan(draft.who(acting(draft))))
        _end_turn(draft)
    return False


def _next_on_the_way(draft: Draft, passing: Passing) -> Slot | None:
    """In a replay, only those who were passed over at the table are passed over again.

    Anyone else stays owed a turn until the round ends.
    """
    if passing.opens_round:
        return upcoming(draft)
    turn, goal = draft.turn, draft.order.slot_of(passing.to)
    for owed in _still_due(draft):
        if passing.over.issuperset(owed) and owed[0] not in goal:
            return draft.order.slot_of(owed[0])
    if not _is_owed(turn, passing.to):
        # A turn that has begun once does not bring its effects a second time.
        begun = turn.acted.intersection(goal)
        acted, waiting = turn.acted - begun, turn.waiting - {passing.to}
        draft.put(replace(turn, acted=acted, waiting=waiting, interrupted=turn.interrupted | begun))
    return goal


def _skip_fallen(draft: Draft, until: Slot | None) -> None:
    """Their turn passes all the same, with whatever ends on it."""
    turn, slots = draft.turn, draft.order.slots
    fallen = [
        member
        for slot in filterfalse(
            turn.acted.issuperset, slots[: slots.index(until) if until else None]
        )
        for member in slot
        if member not in turn.acted and not draft.can_act(member)
    ]
    if fallen:
        draft.put(replace(turn, acted=turn.acted.union(fallen), delaying=turn.delaying - {*fallen}))
        effects.recur(draft, fallen)
        conditions.expire(draft, fallen, *Moment)


def _begin_turn(draft: Draft, slot: Slot) -> None:
    turn = draft.turn
    current = next(member for member in slot if _is_owed(turn, member))
    draft.put(replace(turn, current=current, delaying=turn.delaying.difference(slot)))
    draft.log(TurnBegan(draft.who(acting(draft))))
    secrets.reveal_on_turn(draft, slot)
    if turn.interrupted.isdisjoint(slot):
        effects.recur(draft, acting(draft))
        conditions.expire(draft, slot, Moment.START)


def _open_round(draft: Draft, results: Mapping[int, int] | None) -> None:
    last = draft.turn
    if draft.fight.is_scene:
        draft.put(replace(draft.fight, is_scene=False))
    due = results is None and next_round_needs_initiative(draft)
    if last.round:
        _skip_fallen(draft, until=None)
        conditions.make_up_missed_turns(draft)
    draft.put(
        Turn(
            last.fight,
            last.round + 1,
            initiative_due=due,
            number=last.number,
            ahead={number: kept for number, kept in last.ahead.items() if number > last.round + 1},
        )
    )
    draft.log(RoundBegan(draft.round))
    if not last.round:
        conditions.end_as_fight_begins(draft)
    if results:
        order.store_initiative(draft, results)
        order.sort_by_initiative(draft)
    elif draft.round in last.ahead:
        order.restore(draft, last.ahead[draft.round])
    if results is not None:
        draft.log(order.initiative_taken(draft, results))
    conditions.expire_with_round(draft)
    if draft.passing:
        draft.passing = replace(draft.passing, opens_round=False)
    _pass_within_round(draft, is_new=True)


def delay(draft: Draft) -> None:
    """The one who acts holds the turn, to step back in later in the round."""
    members = acting(draft)
    if not members:
        raise Refusal(Fault.NOT_STARTED)
    slot = upcoming(draft)
    if slot is None:
        raise Refusal(Fault.NOBODY_TO_WAIT_FOR, name=draft.character(members[0]).name)
    with _bookmarked(draft):
        draft.log(Delayed(draft.who(members)))
        delaying, interrupted = (
            draft.turn.delaying.union(members),
            draft.turn.interrupted.union(members),
        )
        draft.put(replace(draft.turn, current=None, delaying=delaying, interrupted=interrupted))
        _pass_within_round(draft, slot)


def step_in(draft: Draft, member: int) -> None:
    """One who delayed acts now, just ahead of the one whose turn it was."""
    turn, name = draft.turn, draft.character(member).name
    if member not in turn.delaying:
        raise Refusal(Fault.NOT_DELAYING, name=name)
    if not draft.can_act(member):
        raise Refusal(Fault.CANNOT_ACT, name=name)
    with _bookmarked(draft):
        slot = draft.order.slot_of(member)
        draft.log(SteppedIn(draft.who(slot)))
        order.move(draft, slot, before=turn.current)
        put_off = turn.interrupted.union(acting(draft))
        draft.put(
            replace(
                turn,
                current=member,
                delaying=turn.delaying.difference(slot),
                waiting=turn.waiting.difference(slot),
                interrupted=put_off,
            )
        )


@contextmanager
def _bookmarked(draft: Draft) -> Iterator[None]:
    turn, earlier, already = draft.turn, draft.order, len(draft.logged)
    yield
    ended = [event for event in draft.logged[already:] if isinstance(event, ConditionEnded)]
    lost = [event for event in draft.logged[already:] if isinstance(event, TurnLost)]
    shown = [event for event in draft.logged[already:] if isinstance(event, Hid)]
    expired, number = tuple(borne for event in ended for borne in event.borne), turn.number + 1
    draft.put(
        Bookmark(
            turn.fight,
            number,
            replace(turn, ahead={}),
            earlier if draft.order != earlier or _needed_initiative(draft, already) else None,
            expired,
            tuple(borne for event in lost for borne in event.borne),
            resizing.fit(draft, expired),
            tuple(who.id for event in shown for who in event.who),
        )
    )
    draft.delete(Bookmark, turn.fight, number - TURNS_REMEMBERED)
    draft.put(replace(draft.turn, number=number))
    # The step is known by its first event, which must not be what came of the turn passing.
    draft.logged[already:] = sorted(
        draft.logged[already:],
        key=lambda event: isinstance(event, ConditionEnded | Recurred | TurnLost),
    )


def _needed_initiative(draft: Draft, since: int) -> bool:
    rolled = (event.results for event in draft.logged[since:] if isinstance(event, InitiativeTaken))
    return draft.turn.initiative_due or any(rolled)


def pass_vacant_turn(draft: Draft) -> None:
    """The one whose turn it was has left."""
    with _bookmarked(draft):
        pass_turn(draft)


def previous_turn(draft: Draft) -> None:
    """Put back what the last Next replaced. Wounds and spending stay: this is not an undo."""
    present = frozenset(draft.present)
    while True:
        now = draft.turn
        mark = draft.bookmark
        if mark is None or mark.turn.round == 0:
            raise Refusal(Fault.NO_EARLIER_TURN)
        draft.delete(Bookmark, now.fight, now.number)
        then = only(mark.turn, present)
        late, ahead = now.newcomers - then.newcomers, now.ahead
        waiting = now.waiting & late
        if now.round != then.round:
            # Nobody gets a turn in a round that was over before they came.
            late = waiting = now.newcomers
            if mark.order and not now.initiative_due:
                ahead = {**ahead, now.round: draft.order}
        draft.put(
            replace(
                then, newcomers=then.newcomers | late, waiting=then.waiting | waiting, ahead=ahead
            )
        )
        if mark.order:
            order.restore(draft, mark.order)
        conditions.bring_back(draft, mark.expired)
        resizing.take_back(draft, mark.refits)
        for place in (draft.place(each) for each in mark.revealed if each in present):
            draft.put(replace(place, hiding=place.hiding or Hiding.UNTIL_TURN))
        # The turn of someone who has since been removed is stepped over.
        if then.current is not None:
            draft.log(SteppedBack(draft.who(acting(draft)), then.round))
            return


def only(turn: Turn, present: frozenset[int]) -> Turn:
    """`turn` with no trace of those who have left."""
    return replace(
        turn,
        current=turn.current if turn.current in present else None,
        acted=turn.acted & present,
        delaying=turn.delaying & present,
        interrupted=turn.interrupted & present,
        newcomers=turn.newcomers & present,
        waiting=turn.waiting & present,
        spent={member: tally for member, tally in turn.spent.items() if member in present},
    )


def share_of(turn: Turn, member: int) -> tuple[object, ...]:
    """All that `turn` says of one combatant, to compare with what another says."""
    return (
        turn.round,
        turn.initiative_due,
        turn.current == member,
        member in turn.acted,
        member in turn.delaying,
        member in turn.interrupted,
        member in turn.newcomers,
        member in turn.waiting,
        turn.spent.get(member),
    )


def is_yet_to_enter(turn: Turn, member: int) -> bool:
    """A newcomer whose first turn can still be moved to this round or the next."""
    return member in turn.newcomers and member not in turn.acted and member != turn.current
