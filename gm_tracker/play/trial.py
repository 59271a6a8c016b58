"""A step that has been tried, for a preview or ahead of its key, and may be made next."""

from functools import cached_property
from typing import NamedTuple

from gm_tracker.core.events import Event
from gm_tracker.core.log import Exchange
from gm_tracker.core.state import Action, State, Writes, rehearse


class Foreseen(NamedTuple):
    """What a step would leave. It only fills caches, since the step may never be made."""

    state: State
    exchange: Exchange
    """Without the rolls that lead to it."""


class Trial:
    """Its events and its state stay the same objects, so their wording is known to the step."""

    def __init__(self, state: State, action: Action) -> None:
        self.action, self.draft = action, rehearse(state, action)

    @cached_property
    def writes(self) -> Writes:
        return self.draft.writes()

    @cached_property
    def events(self) -> list[Event]:
        return [*self.draft.logged, *self.draft.changes()]

    @cached_property
    def after(self) -> State:
        return self.draft.base.with_writes(self.writes, self.draft.next_id)
