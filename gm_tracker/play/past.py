"""The campaign as it was, found by undoing steps on a copy."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import Protocol

from gm_tracker.core.log.events import Event
from gm_tracker.core.records import Fight, Record, Turn, key_for
from gm_tracker.core.state import State
from gm_tracker.storage.formats.steps import Step


class Past(Protocol):
    """The steps that lead to a state: the campaign's own, or those of a replay so far."""

    state: State

    def steps_back(self) -> Iterator[Step]:
        """Give them as corrections have left them, the latest first."""

    def story(self, fight: int) -> Iterable[Sequence[Event]]:
        """Give the events of each of a fight's steps."""


def as_fight_began(past: Past, fight: int) -> State:
    """The campaign just before a fight's first round, or as it is if that is still to come."""
    undone: dict[str, Record | None] = {}
    key, turn = key_for(Turn, fight), past.state.get(Turn, fight)
    has_begun = bool(turn.round) or past.state.get(Fight, fight).ended
    for step in past.steps_back() if has_begun else ():
        earlier = step.before.get(key, turn)
        if earlier is None:
            break  # The step that began it also made it.
        undone.update(step.before)
        if key in step.before and isinstance(earlier, Turn) and not earlier.round:
            break
        if not turn.round and key_for(Fight, fight) in step.before:
            break  # It was ended without a round, which only dropped who was hidden.
    return past.state.with_writes(undone)


def as_of(past: Past, exchange: int) -> State:
    """The campaign as that exchange left it, whether or not it was a step."""
    undone: dict[str, Record | None] = {}
    for step in takewhile(lambda step: step.exchange > exchange, past.steps_back()):
        undone.update(step.before)
    return past.state.with_writes(undone)
