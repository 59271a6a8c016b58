"""The campaign as it was, found by undoing steps on a copy."""

from collections.abc import Callable
from itertools import takewhile

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.records import Fight, Record, Turn, key_for
from gm_tracker.core.state import State
from gm_tracker.play.history import History


def around(
    history: History, exchange: int, passing: Callable[[int], object] = bool
) -> tuple[State, State]:
    """The campaign just before and just after a step that still stands.

    `passing` is given the exchange of each later step, the latest first.
    """
    undone: dict[str, Record | None] = {}
    for step in history.steps_back():
        if step.exchange == exchange:
            after = history.state.with_writes(undone)
            return after.with_writes(step.before), after
        passing(step.exchange)
        undone.update(step.before)
    raise Refusal(Fault.NOT_CORRECTABLE)


def as_fight_began(history: History, fight: int) -> State:
    """The campaign just before a fight's first round, or as it is if that is still to come."""
    undone: dict[str, Record | None] = {}
    key, turn = key_for(Turn, fight), history.state.get(Turn, fight)
    has_begun = bool(turn.round) or history.state.get(Fight, fight).ended
    for step in history.steps_back() if has_begun else ():
        earlier = step.before.get(key, turn)
        if earlier is None:
            break  # The step that began it also made it.
        undone.update(step.before)
        if key in step.before and isinstance(earlier, Turn) and not earlier.round:
            break
        if not turn.round and key_for(Fight, fight) in step.before:
            break  # It was ended without a round, which only dropped who was hidden.
    return history.state.with_writes(undone)


def as_of(history: History, exchange: int) -> State:
    """The campaign as that exchange left it, whether or not it was a step."""
    undone: dict[str, Record | None] = {}
    for step in takewhile(lambda step: step.exchange > exchange, history.steps_back()):
        undone.update(step.before)
    return history.state.with_writes(undone)
