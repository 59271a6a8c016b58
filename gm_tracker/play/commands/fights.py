"""Preparing, switching between and ending fights."""

from functools import partial

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight import fights
from gm_tracker.core.fight.summary import summarise
from gm_tracker.core.records import Fight
from gm_tracker.core.state import Action, Draft, State
from gm_tracker.play.commands.base import Command
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.past import as_fight_began


def check_fight(state: State, fight: int | None) -> None:
    """In a replay, it may never have been made."""
    if fight is not None and state.find(Fight, fight) is None:
        raise Refusal(Fault.NEVER_CAME)


class CreateFight(Command, frozen=True, tag="create_fight"):
    name: str
    notes: str = ""
    is_scene: bool = False

    def apply(self, draft: Draft) -> None:
        fights.create(draft, self.name, self.notes, self.is_scene)


class ShowFight(Command, frozen=True, tag="show_fight"):
    fight: int | None
    """None shows the party."""

    def apply(self, draft: Draft) -> None:
        check_fight(draft, self.fight)
        if self.fight and draft.get(Fight, self.fight).ended:
            raise Refusal(Fault.NEVER_CAME)
        fights.show(draft, self.fight)


class DescribeFight(Command, frozen=True, tag="describe_fight"):
    name: str | None = None
    notes: str | None = None
    """Either is None if the GM left it as it was."""

    def apply(self, draft: Draft) -> None:
        name = draft.fight.name if self.name is None else self.name
        fights.describe(draft, name, draft.fight.notes if self.notes is None else self.notes)


class DuplicateFight(Command, frozen=True, tag="duplicate_fight"):
    fight: int
    name: str

    def play(self, ask: Asker) -> Action:
        check_fight(ask.state, self.fight)
        began = as_fight_began(ask.past, self.fight)
        return partial(fights.duplicate, began=began, source=self.fight, name=self.name)


class EndFight(Command, frozen=True, tag="end_fight"):
    def play(self, ask: Asker) -> Action:
        summary = summarise(ask.state.game, ask.past.story(ask.state.fight_id))
        return partial(fights.end, summary=summary)


class DeleteFight(Command, frozen=True, tag="delete_fight"):
    fight: int

    def apply(self, draft: Draft) -> None:
        check_fight(draft, self.fight)
        fights.work_aside(draft, self.fight, fights.delete, needs_fight=False)
