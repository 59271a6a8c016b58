"""What the effects of a character's conditions come to. Each game names its own numbers."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from msgspec.structs import replace

from gm_tracker.core.conditions import INITIATIVE, NO_TURN, Condition, Effect, Moment
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.figures import Figure, Influence, Modifier, figure
from gm_tracker.core.game import Game
from gm_tracker.core.limits import Bounds
from gm_tracker.core.log.events import Recurred
from gm_tracker.core.records import Character
from gm_tracker.core.state import Draft, State, rehearse

EFFECT = Bounds(-99, 99)


def influence_of(member: int, condition: Condition) -> Influence:
    return Influence(member, condition.name, condition.builtin, condition.is_secret)


def total(effects: Iterable[Effect], number: str) -> int:
    return sum(each.amount for each in effects if each.number == number)


def modifiers(state: State, member: int, *numbers: str) -> list[Modifier]:
    """One for each condition that changes any of `numbers`."""
    found = []
    for condition in state.bearing(member):
        if amounts := [each.amount for each in condition.effects if each.number in numbers]:
            found.append(Modifier(influence_of(member, condition), sum(amounts)))
    return found


def derived(state: State, member: int, number: Callable[[Sequence[Effect]], int]) -> list[Modifier]:
    """For a number that is worked out from others: what each condition adds to those before it."""
    found, so_far = [], list[Effect]()
    for condition in (each for each in state.bearing(member) if each.effects):
        before = number(so_far)
        so_far += condition.effects
        if amount := number(so_far) - before:
            found.append(Modifier(influence_of(member, condition), amount))
    return found


def figure_of(
    state: State, character: Character, number: str, base: int, bounds: Bounds, *also: str
) -> Figure:
    """`also` are wider effects that reach this number too, such as one on all checks."""
    return figure(
        character.who, number, base, modifiers(state, character.id, number, *also), bounds
    )


def lasting(state: State, whole: Figure) -> Figure:
    """Less what is kept for one roll, which initiative would otherwise use up every round."""
    member = whole.who.id
    brief = {
        influence_of(member, each) for each in state.conditions(member) if each.is_for_one_roll
    }
    kept = (each for each in whole.modifiers if each.influence not in brief)
    return replace(whole, modifiers=tuple(kept))


def check_lasting(game: Game, condition: Condition) -> None:
    """What no roll would ever use up cannot last for one roll."""
    between_rolls = (NO_TURN, INITIATIVE, *game.recurring, *game.track_sizes)
    if condition.is_for_one_roll and any(
        each.number in between_rolls for each in condition.effects
    ):
        raise Refusal(Fault.NOT_FOR_ONE_ROLL)


def turn_stoppers(state: State, member: int) -> list[Condition]:
    """The conditions that leave their bearer no turn."""
    return [each for each in state.conditions(member) if Effect(NO_TURN) in each.effects]


def takes_turns(state: State, member: int) -> bool:
    return state.can_act(member) and not turn_stoppers(state, member)


def _recurring(state: State, borne: Iterable[Condition]) -> list[tuple[Condition, Effect]]:
    return [
        (condition, effect)
        for condition in borne
        for effect in condition.effects
        if effect.number in state.game.recurring
    ]


def recurring(state: State, member: int) -> list[tuple[Condition, Effect]]:
    return _recurring(state, state.conditions(member))


def just_recurred(state: State, member: int) -> list[tuple[Condition, Effect]]:
    """For one whose turn it is. A condition that ran out as it began had its effect first."""
    mark, slot = state.bookmark, state.order.slot_of(member)
    last = (
        each.condition
        for each in (mark.expired if mark else ())
        if each.who.id == member
        and (expiry := each.condition.expiry)
        and expiry.moment is Moment.START
        and expiry.who in slot
    )
    return _recurring(state, (*state.conditions(member), *last))


def _due(state: State, member: int) -> list[tuple[Condition, Effect]]:
    """What the start of its turn in this round has yet to bring."""
    due = recurring(state, member)
    if not due or state.exit_of(member) or state.character(member).sheet is None:
        return []
    return due if state.place(member).recurred_in < state.round else []


def recur(draft: Draft, members: Iterable[int]) -> None:
    """Once for a round, however often Previous and Next bring the turn back."""
    for member in members:
        for condition, effect in _due(draft, member):
            character = draft.character(member)
            assert character.sheet is not None
            draft.put(replace(draft.place(member), recurred_in=draft.round))
            sheet = draft.game.recur(character.sheet, effect, draft.campaign.settings)
            if sheet != character.sheet:
                draft.log(Recurred(character.who, influence_of(member, condition), effect))
                draft.put_sheet(member, sheet, draft.game.midway(character.sheet, effect))


def survives_until_turn(state: State, member: int) -> bool:
    if not _due(state, member):
        return True
    return rehearse(state, lambda draft: recur(draft, [member])).is_standing(member)


def is_up_for_turn(state: State, member: int) -> bool:
    """Say whether it can act, or will once its turn has begun and brought it round."""
    if state.can_act(member):
        return True
    return bool(_due(state, member)) and rehearse(state, partial(recur, members=[member])).can_act(
        member
    )
