"""Passing the turn, initiative, and changing the order."""

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight import actions, groups, order, turns
from gm_tracker.core.state import Action, Draft, State
from gm_tracker.play.commands.base import Command, OnMembers, check_present
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.flows.initiative import initiative, unplaced


class PassTurn(Command, frozen=True, tag="next"):
    """Its step stores whom the turn went to, as does every step that passes it."""

    def apply(self, draft: Draft) -> None:
        if (passing := draft.passing) and not passing.opens_round:
            check_present(draft, passing.to)
            if passing.to in turns.acting(draft):
                raise Refusal(Fault.TURN_IS_THERE, name=draft.character(passing.to).name)
        turns.next_turn(draft)


class RollInitiative(Command, frozen=True, tag="initiative"):
    opens_round: bool = False
    only: tuple[int, ...] = ()
    """With nobody here, everyone rolls."""

    def play(self, ask: Asker) -> Action:
        return initiative(ask, self.opens_round, ask.still_there(self.only))


def next_turn(state: State) -> Command:
    """Give what Next turn means now. The turn cannot pass while initiative is due."""
    if state.in_scene:
        raise Refusal(Fault.SCENE_HAS_NO_TURNS)
    turns.check_ready(state)
    return initiative_now(state) if turns.initiative_is_due(state) else PassTurn()


def initiative_now(state: State) -> RollInitiative:
    """It is for those who lack one, or else for a new round if one is due, or else for this one."""
    if state.round and (lacking := unplaced(state)):
        return RollInitiative(only=tuple(lacking))
    return RollInitiative(turns.initiative_opens_round(state))


def initiative_owed(before: State, now: State) -> RollInitiative | None:
    """A step may leave it owed by a newcomer, or for a round that it opened."""
    if now.round > before.round and turns.initiative_is_due(now):
        return initiative_now(now)
    there = set(before.present)
    newcomers = tuple(each for each in unplaced(now) if each not in there) if now.round else ()
    return RollInitiative(only=newcomers) if newcomers else None


class StepBack(Command, frozen=True, tag="previous"):
    def apply(self, draft: Draft) -> None:
        turns.previous_turn(draft)


class Delay(Command, frozen=True, tag="delay"):
    def apply(self, draft: Draft) -> None:
        turns.delay(draft)


class StepIn(OnMembers, frozen=True, tag="step_in"):
    def apply(self, draft: Draft) -> None:
        turns.step_in(draft, self.present(draft)[0])


class MarkAction(OnMembers, frozen=True, tag="mark"):
    action: str
    spent: bool

    def apply(self, draft: Draft) -> None:
        actions.mark(draft, self.present(draft), self.action, self.spent)


def toggle_action(state: State, members: tuple[int, ...], action: str) -> MarkAction:
    return MarkAction(members, action, not all(state.spent(each, action) for each in members))


class SetEntry(OnMembers, frozen=True, tag="entry"):
    this_round: bool

    def apply(self, draft: Draft) -> None:
        order.set_entry(draft, self.present(draft), self.this_round)


class SetInitiative(OnMembers, frozen=True, tag="set_initiative"):
    value: int | None

    def apply(self, draft: Draft) -> None:
        order.set_initiative(draft, self.present(draft)[0], self.value)


class Move(OnMembers, frozen=True, tag="move"):
    before: int | None
    """With None, they go to the end."""

    def apply(self, draft: Draft) -> None:
        check_present(draft, self.before)
        order.move(draft, self.present(draft), self.before)


class Nudge(OnMembers, frozen=True, tag="nudge"):
    up: bool

    def apply(self, draft: Draft) -> None:
        order.nudge(draft, self.present(draft), self.up)


class Group(OnMembers, frozen=True, tag="group"):
    def apply(self, draft: Draft) -> None:
        groups.group(draft, self.present(draft))


class Ungroup(OnMembers, frozen=True, tag="ungroup"):
    def apply(self, draft: Draft) -> None:
        groups.ungroup(draft, self.present(draft))
