"""Preparing, switching between and ending fights."""

from functools import partial

from msgspec.structs import replace

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight import conditions, fights
from gm_tracker.core.fight.summary import falls_in, summarise
from gm_tracker.core.log.events import FightChange, FightChanged
from gm_tracker.core.records import Fight
from gm_tracker.core.state import Action, Draft, State, rehearse
from gm_tracker.core.typed.names import clean_name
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
    title: str = ""
    hunt: int | None = None
    before: int | None = None
    """It goes ahead of this scene of the Hunt, or else last."""

    def apply(self, draft: Draft) -> None:
        name = clean_name(self.name)
        fights.create(draft, name, self.notes, self.is_scene, self.hunt, self.before)
        draft.put(replace(draft.fight, title=self.title))


class ShowFight(Command, frozen=True, tag="show_fight"):
    fight: int | None
    """None shows the party."""

    def apply(self, draft: Draft) -> None:
        check_fight(draft, self.fight)
        if self.fight and draft.get(Fight, self.fight).ended:
            raise Refusal(Fault.NEVER_CAME)
        fights.show(draft, self.fight)


class GoBackTo(Command, frozen=True, tag="go_back_to"):
    fight: int

    def apply(self, draft: Draft) -> None:
        check_fight(draft, self.fight)
        is_over = draft.get(Fight, self.fight).ended
        (fights.go_back_to if is_over else fights.show)(draft, self.fight)


class PlayAsScene(Command, frozen=True, tag="play_as_scene"):
    """Players then see its cast and their rolls, as they do not while a fight is prepared."""

    def apply(self, draft: Draft) -> None:
        if draft.round or draft.fight.is_scene:
            raise Refusal(Fault.NO_EFFECT)
        draft.put(replace(draft.fight, is_scene=True))
        draft.log(FightChanged(draft.fight.name, FightChange.SHOWN))


class DescribeFight(Command, frozen=True, tag="describe_fight"):
    name: str | None = None
    notes: str | None = None
    title: str | None = None
    """Each is None if the GM left it as it was."""

    def apply(self, draft: Draft) -> None:
        fight = draft.fight
        fights.describe(
            draft,
            fight.name if self.name is None else self.name,
            fight.notes if self.notes is None else self.notes,
            fight.title if self.title is None else self.title,
        )


class DuplicateFight(Command, frozen=True, tag="duplicate_fight"):
    fight: int
    name: str

    def play(self, ask: Asker) -> Action:
        check_fight(ask.state, self.fight)
        began = as_fight_began(ask.past, self.fight)
        return partial(fights.duplicate, began=began, source=self.fight, name=self.name)


class EndFight(Command, frozen=True, tag="end_fight"):
    def play(self, ask: Asker) -> Action:
        if not ask.state.in_fight and (bearers := conditions.timed_outside_fights(ask.state)):
            return partial(conditions.end_with_scene, members=bearers)
        story = [*ask.past.story(ask.state.fight_id), falls_in(rehearse(ask.state, fights.end))]
        summary = summarise(ask.state.game, story)
        return partial(fights.end, summary=summary)


class DeleteFight(Command, frozen=True, tag="delete_fight"):
    fight: int

    def apply(self, draft: Draft) -> None:
        check_fight(draft, self.fight)
        fights.work_aside(draft, self.fight, fights.delete, needs_fight=False)
