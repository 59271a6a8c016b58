"""Preparing a Hunt and playing it: its scenes, its clues and its pictures."""

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight import clues, fights, hunts, pictures
from gm_tracker.core.log.events import EveningEnded, FightChange, FightChanged
from gm_tracker.core.plans import Plan, carry_out
from gm_tracker.core.records import Fight, Hunt, Picture
from gm_tracker.core.state import Action, Draft, State
from gm_tracker.play.commands.base import Command
from gm_tracker.play.commands.fights import EndFight, check_fight
from gm_tracker.play.commands.patches import Patch, patched
from gm_tracker.play.flows.asker import Asker


def _hunt(state: State, hunt: int) -> Hunt:
    """In a replay, it may never have been made."""
    if (found := state.find(Hunt, hunt)) is None:
        raise Refusal(Fault.NEVER_CAME)
    return found


class Prepare(Command, frozen=True, tag="prepare"):
    """This makes a new Hunt, or a copy of one or of a fight from another campaign."""

    plan: Plan

    def apply(self, draft: Draft) -> None:
        carry_out(draft, self.plan)


class DescribeHunt(Command, frozen=True, tag="describe_hunt"):
    hunt: int
    patch: Patch

    def apply(self, draft: Draft) -> None:
        hunts.describe(draft, patched(draft.game, _hunt(draft, self.hunt), self.patch))


class DeleteHunt(Command, frozen=True, tag="delete_hunt"):
    hunt: int

    def apply(self, draft: Draft) -> None:
        hunts.delete(draft, _hunt(draft, self.hunt))


class PlaceScene(Command, frozen=True, tag="place_scene"):
    fight: int
    hunt: int | None
    before: int | None = None

    def apply(self, draft: Draft) -> None:
        check_fight(draft, self.fight)
        hunts.place(draft, self.fight, self.hunt and _hunt(draft, self.hunt).id, self.before)
        draft.log(FightChanged(draft.get(Fight, self.fight).name, FightChange.MOVED))


class NextScene(Command, frozen=True, tag="next_scene"):
    """It ends what is on screen. After the last scene, it shows the party."""

    fight: int | None

    def play(self, ask: Asker) -> Action:
        check_fight(ask.state, self.fight)
        if self.fight and (ask.state.get(Fight, self.fight).ended or self._is_shown(ask.state)):
            raise Refusal(Fault.NEVER_CAME)
        end = EndFight().play(ask) if ask.state.in_fight else None

        def action(draft: Draft) -> None:
            if end:
                end(draft)
            fights.show(draft, self.fight)

        return action

    def _is_shown(self, state: State) -> bool:
        return self.fight == state.campaign.fight


def next_scene(state: State) -> NextScene:
    following = hunts.next_scene(state)
    if not (following or hunts.hunt_of(state, state.campaign.fight)):
        raise Refusal(Fault.NO_NEXT_SCENE)
    return NextScene(following.id if following else None)


class TickClue(Command, frozen=True, tag="tick_clue"):
    clue: str
    is_found: bool = True

    def apply(self, draft: Draft) -> None:
        clues.tick(draft, self.clue, self.is_found)


class KeepPicture(Command, frozen=True, tag="keep_picture"):
    picture: Picture

    def apply(self, draft: Draft) -> None:
        pictures.keep(draft, self.picture)


class ShowPicture(Command, frozen=True, tag="show_picture"):
    digest: str
    is_shown: bool = True

    def apply(self, draft: Draft) -> None:
        pictures.show(draft, self.digest, self.is_shown)


class DeletePicture(Command, frozen=True, tag="delete_picture"):
    digest: str

    def apply(self, draft: Draft) -> None:
        pictures.delete(draft, self.digest)


class EndEvening(Command, frozen=True, tag="end_evening"):
    def apply(self, draft: Draft) -> None:
        draft.log(EveningEnded())
