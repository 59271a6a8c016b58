"""The three campaigns of a correction, and how they differ.

`was` is as the exchange left the campaign, `would` as it should have left it, and `now` as it is.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

from gm_tracker.core.fight import turns
from gm_tracker.core.log.events import Recurred
from gm_tracker.core.records import Character, Condition, Expiry, Moment, Turn
from gm_tracker.core.state import State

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


def changed_conditions(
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


def changed_characters(states: Versions[State]) -> Iterator[tuple[Character, Character]]:
    for old in states.was.every(Character):
        new = states.would.find(Character, old.id)
        if new and new != old:
            yield old, new


def moments_passed(state: State, until: Expiry) -> int:
    """A count that grows each time that the start or end of that turn passes."""
    assert until.who is not None
    has_begun = until.moment is Moment.START and until.who in turns.acting(state)
    return max(state.round, 1) + (has_begun or until.who in state.turn.acted)


def arrivals(states: Versions[State]) -> list[Character]:
    everyone = states.would.every(Character)
    return [each for each in everyone if not states.was.find(Character, each.id)]


def departures(states: Versions[State]) -> list[Character]:
    gone = (
        each for each in states.was.every(Character) if not states.would.find(Character, each.id)
    )
    return [each for each in gone if states.now.find(Character, each.id)]


def spending(states: Versions[State]) -> dict[tuple[int, str], int]:
    """How much more of each of a round's tallies should have been spent."""
    was, would, _now = states
    if not was.round or was.round != would.round:
        return {}
    spent = (*was.turn.spent.items(), *would.turn.spent.items())
    tallies = ((member, what) for member, tally in spent for what in tally)
    return {each: more for each in tallies if (more := would.spent(*each) - was.spent(*each))}


def same_round(states: Versions[State]) -> Turn | None:
    """The fight's turn as it is now, if that round is still under way."""
    turn = states.now.find(Turn, states.was.fight_id)
    is_running = turn and turn.current is not None and turn.round == states.was.round
    return turn if is_running else None
