"""Conditions: setting them, ending them, and their reminders."""

from collections.abc import Callable, Collection, Container, Iterable, Sequence
from functools import partial
from math import inf

from msgspec.structs import replace

from gm_tracker.core.conditions import (
    UNTIL_FIGHT_BEGINS,
    UNTIL_FIGHT_ENDS,
    Condition,
    Expiry,
    Moment,
)
from gm_tracker.core.fight import attacks, effects, order
from gm_tracker.core.figures import Figure, influences
from gm_tracker.core.limits import CONDITIONS_REMEMBERED, ROUNDS
from gm_tracker.core.log.events import ConditionEnded, ConditionSet, Roll
from gm_tracker.core.records import Borne, Character, Fight, Place, Turn
from gm_tracker.core.state import Draft, State
from gm_tracker.core.typed.names import clean_name, fold
from gm_tracker.core.value import parts_of


def is_same(one: Condition, other: Condition) -> bool:
    return one.builtin == other.builtin and fold(one.name) == fold(other.name)


def bears(state: State, member: int, condition: Condition) -> bool:
    return any(is_same(condition, other) for other in state.conditions(member))


def builtin_conditions(state: State, member: int) -> set[str]:
    return {condition.name for condition in state.conditions(member) if condition.builtin}


def for_rounds(state: State, rounds: int) -> Expiry:
    """Until the present turn has come round that many times, so that no round is cut short."""
    return Expiry(state.turn.current, Moment.START, max(state.round, 1) + rounds)


def to_end_of_round(state: State) -> Expiry:
    return Expiry(None, Moment.END, max(state.round, 1) + 1)


def to_end_of_next_turn(state: State, member: int) -> Expiry:
    """If it is that one's turn now, this is the turn after."""
    current = state.turn.current
    is_acting = current is not None and member in state.order.slot_of(current)
    return Expiry(member, Moment.END, not_before=(state.round + 1) * is_acting)


def cut_short(state: State, members: Sequence[int], condition: Condition) -> list[int]:
    """Give those who already bear it for longer, and would lose that by its being set again."""

    def length(borne: Condition) -> float:
        until = borne.expiry
        if until is None:
            return 0 if borne.is_for_one_roll else inf
        if until == UNTIL_FIGHT_ENDS:
            return ROUNDS.most + 1
        return rounds_left(state, until) or 1

    return [
        member
        for member in members
        for each in state.conditions(member)
        if is_same(each, condition) and length(each) > length(condition)
    ]


def rounds_left(state: State, expiry: Expiry) -> int | None:
    return None if expiry.round is None else max(expiry.round - max(state.round, 1), 1)


def impose(draft: Draft, members: Sequence[int], condition: Condition) -> None:
    """Setting a condition again replaces its duration, its effects and its reminder."""
    condition = replace(condition, name=clean_name(condition.name))
    effects.check_lasting(draft.game, condition)
    draft.log(setting_of(draft, members, condition))
    for member in members:
        _attach(draft, member, _counted_for(draft, member, condition))
    if not _is_timed(draft, condition):
        _drop_namesakes_set_aside(draft, members, condition)
    if draft.campaign.concealed and not condition.is_secret:
        shown = {(member, condition.name) for member in members}
        kept = tuple(each for each in draft.campaign.concealed if each not in shown)
        draft.put(replace(draft.campaign, concealed=kept))


def _counted_for(state: State, member: int, condition: Condition) -> Condition:
    """N rounds give the bearer N turns, so one that it has had or will miss is made up."""
    expiry = condition.expiry
    if expiry is None or expiry.round is None or expiry.is_end_of_round or not state.in_fight:
        return condition
    is_past = member in state.turn.acted or member in state.turn.waiting
    return (
        replace(condition, expiry=replace(expiry, waits_for_bearer=True)) if is_past else condition
    )


def make_up_missed_turns(draft: Draft) -> None:
    """As a round ends, for newcomers who turn out to have had no turn in it."""
    for place in (each for each in draft.timed_places() if each.character in draft.turn.waiting):
        counted = (_counted_for(draft, place.character, each) for each in place.conditions)
        draft.put(replace(place, conditions=tuple(counted)))


def amend(draft: Draft, member: int, was: Condition, now: Condition) -> None:
    """If it bears `was`, that now does what `now` does, for as long as it had left."""
    for held in draft.conditions(member):
        amended = replace(held, effects=now.effects, attack=now.attack)
        is_as_given = (held.effects, held.attack) == (was.effects, was.attack)
        if is_same(held, was) and is_as_given and amended != held:
            draft.log(setting_of(draft, [member], amended))
            _attach(draft, member, amended)


def as_secret(borne: Borne) -> Borne:
    return replace(borne, condition=replace(borne.condition, is_secret=True))


def make_secret(draft: Draft, borne: Borne) -> None:
    """It lasts as long as it did, if it has not ended."""
    member = borne.who.id
    for holder in _holders(draft, member) if draft.find(Character, member) else ():
        held = tuple(
            replace(each, is_secret=True) if is_same(each, borne.condition) else each
            for each in holder.conditions
        )
        if held != holder.conditions:
            draft.put(replace(holder, conditions=held))


def lift(draft: Draft, members: Sequence[int], condition: Condition) -> None:
    _end(draft, members, lambda bearer, other: is_same(condition, other))


def impose_by_hand(draft: Draft, members: Sequence[int], condition: Condition) -> None:
    """It is then offered again, with its effects. How long it lasts is asked each time."""
    impose(draft, members, condition)
    kept = replace(condition, expiry=None, reminder="", is_for_one_roll=False)
    others = [each for each in draft.campaign.known_conditions if not is_same(each, kept)]
    known = (kept, *others)[:CONDITIONS_REMEMBERED]
    draft.put(replace(draft.campaign, known_conditions=known))


def use_up(draft: Draft, rolled: object) -> None:
    """End what lasted for one roll: the next that it changed, or with no effects, the next."""
    used = influences(parts_of(rolled, Figure), are_off=False)
    rollers = [roll.roller.id for roll in parts_of(rolled, Roll) if roll.roller]

    def ends(bearer: int, condition: Condition) -> bool:
        is_used = effects.influence_of(bearer, condition) in used
        is_next = bearer in rollers and not condition.effects
        return condition.is_for_one_roll and (is_used or is_next)

    _end(draft, dict.fromkeys((*rollers, *(each.bearer for each in used))), ends)


def end_all_timed(draft: Draft) -> None:
    """On screen, and for the party and the recurring in fights that are set aside."""
    regulars = draft.campaign.regulars

    def is_timed(bearer: int, condition: Condition) -> bool:
        return condition.expiry is not None

    _end(draft, dict.fromkeys((*draft.present, *regulars)), is_timed)
    for fight in (each for each in draft.fight_ids if not draft.get(Fight, each).ended):
        with draft.looking_at(fight):
            _end(draft, regulars, is_timed)


def end_with_scene(draft: Draft, members: Iterable[int]) -> None:
    """Those that were set outside any fight, to last until the end of one."""
    _end(
        draft,
        members,
        lambda bearer, each: bool(each.expiry) and each in draft.character(bearer).conditions,
    )


def end_as_fight_begins(draft: Draft) -> None:
    _end(draft, draft.present, lambda bearer, each: each.expiry == UNTIL_FIGHT_BEGINS)


def timed_outside_fights(state: State) -> list[int]:
    """Give the regulars who bear what `end_with_scene` would end."""
    everyone = state.characters(state.campaign.regulars)
    return [each.id for each in everyone if any(borne.expiry for borne in each.conditions)]


def end_unpartnered(draft: Draft) -> None:
    def is_broken(bearer: int, condition: Condition) -> bool:
        if (partner := condition.partner) is None:
            return False
        if not all(draft.is_present(e) and not draft.is_out(e) for e in (bearer, partner)):
            return True
        own, theirs = (
            {each.name for each in draft.conditions(one) if each.partner == other}
            for one, other in ((bearer, partner), (partner, bearer))
        )
        return own.isdisjoint(theirs)

    _end(draft, [place.character for place in draft.timed_places()], is_broken)


def _end(draft: Draft, members: Iterable[int], ends: Callable[[int, Condition], bool]) -> None:
    ended = [each for member in members for each in _detach(draft, member, partial(ends, member))]
    if ended:
        draft.log(ConditionEnded(tuple(ended)))


def _attach(draft: Draft, member: int, condition: Condition) -> None:
    _detach(draft, member, lambda other: is_same(condition, other))
    holder = draft.place(member) if _is_timed(draft, condition) else draft.character(member)
    draft.put(replace(holder, conditions=(*holder.conditions, condition)))
    _follow_initiative(draft, member, [condition])
    if condition.attack:
        attacks.note_use(draft, member, condition.attack)


def _is_timed(state: State, condition: Condition) -> bool:
    return condition.expiry is not None and state.in_fight


def _drop_namesakes_set_aside(draft: Draft, members: Sequence[int], condition: Condition) -> None:
    """It would otherwise be borne twice, once such a fight is back on screen."""
    places = (draft.find(Place, fight, member) for fight in draft.fight_ids for member in members)
    for place in filter(None, places):
        kept = tuple(each for each in place.conditions if not is_same(each, condition))
        if kept != place.conditions:
            draft.put(replace(place, conditions=kept))


def _follow_initiative(draft: Draft, member: int, changed: Iterable[Condition]) -> None:
    """Move the row of one whose initiative these conditions change, as they begin or end."""
    borne = [effect for each in changed for effect in each.effects]
    is_moved = borne and order.initiative_change(draft, member, borne)
    if is_moved and draft.in_fight and member in draft.present:
        order.slot_in(draft, [draft.order.slot_of(member)])


def _holders(state: State, member: int) -> tuple[Character | Place, ...]:
    """What is timed in a fight stays with that fight."""
    character = state.character(member)
    return (character, state.place(member)) if state.in_fight else (character,)


def _detach(draft: Draft, member: int, ends: Callable[[Condition], bool]) -> list[Borne]:
    character = draft.character(member)
    ended = []
    for holder in _holders(draft, member):
        if gone := [condition for condition in holder.conditions if ends(condition)]:
            kept = tuple(condition for condition in holder.conditions if condition not in gone)
            draft.put(replace(holder, conditions=kept))
            ended += [Borne(character.who, condition) for condition in gone]
            _follow_initiative(draft, member, gone)
    return ended


def _end_timed(draft: Draft, is_due: Callable[[int, Expiry], bool]) -> None:
    """`is_due` is given a bearer, and how long its condition lasts."""

    def ends(bearer: int, condition: Condition) -> bool:
        until = condition.expiry
        return until is not None and until != UNTIL_FIGHT_ENDS and is_due(bearer, until)

    _end(draft, [place.character for place in draft.timed_places()], ends)


def _has_run_out(
    turn: Turn, present: Container[int], begun: Collection[int], bearer: int, until: Expiry
) -> bool:
    """For a count of rounds. `begun` are those whose turn has just begun."""
    if until.round != turn.round:
        return (until.round or 0) < turn.round
    has_come_round = until.who not in present or any(
        until.who in some for some in (begun, turn.acted, turn.interrupted)
    )
    return has_come_round and (bearer in turn.acted or not until.waits_for_bearer)


def ends_with_turn(
    turn: Turn,
    present: Container[int],
    members: Collection[int],
    moments: Collection[Moment],
    bearer: int,
    until: Expiry,
) -> bool:
    if until.round is None:
        return until.who in members and until.moment in moments and turn.round >= until.not_before
    return _has_run_out(turn, present, members, bearer, until)


def ends_with_round(turn: Turn, present: Container[int], bearer: int, until: Expiry) -> bool:
    if until.round is None:
        return until.who not in present
    return _has_run_out(turn, present, (), bearer, until)


def expire(draft: Draft, members: Collection[int], *moments: Moment) -> None:
    """End what lasts until one of `moments` in the turn of `members`."""
    _end_timed(draft, partial(ends_with_turn, draft.turn, draft.present, members, moments))


def expire_with_round(draft: Draft) -> None:
    """At the top of a round, end the conditions that no turn is left to end."""
    _end_timed(draft, partial(ends_with_round, draft.turn, draft.present))


def expire_with_departure(draft: Draft, gone: Collection[int]) -> None:
    """What waits for the turn of someone who has left would otherwise never end."""
    _end_timed(draft, lambda bearer, until: until.who in gone and until.round is None)


def bring_back(draft: Draft, expired: Iterable[Borne]) -> None:
    for borne in expired:
        if borne.who.id in draft.present and not bears(draft, borne.who.id, borne.condition):
            is_late = (borne.who.id, borne.condition.name) in draft.campaign.concealed
            _attach(draft, borne.who.id, (as_secret(borne) if is_late else borne).condition)


def reminders(state: State, acting: Collection[int]) -> list[Borne]:
    """Reminders that those `acting` bear, or that wait on their turn."""
    borne = [
        Borne(character.who, condition)
        for character in state.characters(acting)
        for condition in character.conditions
    ]
    for place in state.timed_places():
        for condition in place.conditions:
            until = condition.expiry
            if place.character in acting or (until and until.round is None and until.who in acting):
                borne.append(Borne(state.character(place.character).who, condition))
    return [each for each in borne if each.condition.reminder]


def just_expired(state: State) -> tuple[Borne, ...]:
    """What ran out as this turn began, and has not been given again."""
    ended = mark.expired if (mark := state.bookmark) else ()
    here = (each for each in ended if state.is_present(each.who.id))
    return tuple(each for each in here if not bears(state, each.who.id, each.condition))


def just_passed_over(state: State) -> tuple[Borne, ...]:
    mark = state.bookmark
    return mark.passed_over if mark else ()


def setting_of(state: State, members: Sequence[int], condition: Condition) -> ConditionSet:
    expiry = condition.expiry
    anchor = expiry.who if expiry and expiry.round is None else None
    until = None if anchor is None else state.character(anchor).who
    namesakes = (
        each for member in members for each in state.conditions(member) if is_same(each, condition)
    )
    replaced = next((each.effects for each in namesakes if each.effects != condition.effects), ())
    borne = tuple(Borne(who, condition) for who in state.who(members))
    return ConditionSet(borne, until, replaced, state.who(cut_short(state, members, condition)))
