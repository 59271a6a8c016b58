"""Correcting an old roll: its difference is carried over to the present, as a new step."""

from collections.abc import Callable, Collection, Sequence
from typing import Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from gm_tracker.core import conditions
from gm_tracker.core.events import Corrected, Event
from gm_tracker.core.records import Character, Condition, Who
from gm_tracker.core.state import Draft, State

S = TypeVar("S")


class Versions(NamedTuple, Generic[S]):
    """A sheet as the roll left it, as the corrected roll would have, and as it is now."""

    was: S
    would: S
    now: S

    def shifted(self, figure: Callable[[S], int]) -> int:
        return figure(self.now) + figure(self.would) - figure(self.was)


class Difference(NamedTuple):
    proposed: Character
    is_clear: bool
    """False when later events leave more than one sensible result."""
    gains: tuple[Condition, ...]
    loses: tuple[Condition, ...]


def differences(
    was: State, would: State, now: State, struck: Collection[int]
) -> tuple[list[Difference], list[Who]]:
    """Also gives those whom it would change, but who have been removed. `struck` were hit since."""
    found, removed = [], []
    turn_has_passed = was.in_fight and now.in_fight and was.turn.number != now.turn.number
    for old in was.every(Character):
        new = would.character(old.id)
        if new == old or old.sheet is None or new.sheet is None:
            continue
        present = now.find(Character, old.id)
        if present is None or present.sheet is None:
            removed.append(old.who)
            continue
        sheet, is_clear = now.game.carry_over(old.sheet, new.sheet, present.sheet, old.id in struck)
        # Turns that it took or missed since then stand, though they should not have.
        if turn_has_passed and now.game.can_act(sheet) != now.game.can_act(present.sheet):
            is_clear = False
        gains = tuple(each for each in new.conditions if each not in old.conditions)
        loses = tuple(each for each in old.conditions if each not in new.conditions)
        found.append(Difference(replace(present, sheet=sheet), is_clear, gains, loses))
    return found, removed


def correct(draft: Draft, exchange: int, event: Event, found: Sequence[Difference]) -> None:
    """`event` is the exchange as it should have been. The turn and later rolls stand."""
    draft.log(event)
    draft.log(Corrected(exchange))
    for proposed, _is_clear, gains, loses in found:
        assert proposed.sheet is not None
        draft.put_sheet(proposed.id, proposed.sheet)
        for condition in gains:
            conditions.impose(draft, [proposed.id], condition)
        for condition in loses:
            conditions.lift(draft, [proposed.id], condition)
