"""What a correction would make of the present sheets, and what it cannot settle."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from gm_tracker.core.fight import effects, turns
from gm_tracker.core.records import (
    NO_TURN,
    UNTIL_FIGHT_ENDS,
    Character,
    Condition,
    Effect,
    Expiry,
    Who,
)
from gm_tracker.core.state import State
from gm_tracker.core.value import Sheet
from gm_tracker.core.versions import (
    Since,
    Versions,
    arrivals,
    changed_characters,
    changed_conditions,
    departures,
    moments_passed,
    same_round,
    spending,
)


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
        for state, some in ((would, arrivals(states)), (was, departures(states)))
        for each in some
        if state.campaign.fight != now.campaign.fight and now.records != was.records
    ]
    spenders = list(dict.fromkeys(member for member, _what in spending(states)))
    is_round_over = bool(spenders) and same_round(states) is None
    respent = [] if is_round_over else [each for each in spenders if now.find(Character, each)]
    found = Comparison({}, [], [], [], elsewhere, list(now.who(respent)), is_round_over)
    for old, new in changed_characters(states):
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
    for member, gone, come in changed_conditions(states):
        _compare_turns(states, since, found, member, gone, come)
    return found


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
    had, until = (
        moments_passed(now, Expiry(member)) - moments_passed(was, Expiry(member)),
        condition.expiry,
    )
    if until is None or until == UNTIL_FIGHT_ENDS:
        return had
    return min(had, 1 if until.round is None else until.round - was.round)


def _has_had_turn(states: Versions[State], member: int) -> bool:
    was, _would, now = states
    if not (was.round and now.round) or was.fight_id != now.fight_id:
        return False
    had, has = (member in each.turn.acted or member in turns.acting(each) for each in (was, now))
    return now.round - was.round + has - had > 0
