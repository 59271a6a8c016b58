"""The commands that ask questions. Their answers are stored with them."""

from functools import partial

from gm_tracker.core.powers import Power
from gm_tracker.core.state import Action
from gm_tracker.core.value import NamedAttack
from gm_tracker.play.commands.base import Command, OnAnyone, OnMembers
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.flows.clues import finding
from gm_tracker.play.flows.deed import deed
from gm_tracker.play.flows.description import described
from gm_tracker.play.flows.game_flows import flows_for
from gm_tracker.play.flows.guests import with_guests


class MakeAttack(Command, frozen=True, tag="attack"):
    attacker: int
    ranged: bool = False
    weapon: NamedAttack | None = None
    """It was chosen beforehand, on the sheet or on a phone, and has its own range."""

    def play(self, ask: Asker) -> Action:
        ask.still_up([self.attacker], needs_turn=True)
        return flows_for(ask.state.game).attack(ask, self.attacker, self.ranged, self.weapon)


class MakeVolley(OnMembers, frozen=True, tag="volley"):
    def play(self, ask: Asker) -> Action:
        return flows_for(ask.state.game).volley(ask, self.members)


class MakeCheck(Command, frozen=True, tag="check"):
    clue: str = ""
    """A success finds it."""

    def play(self, ask: Asker) -> Action:
        check = flows_for(ask.state.game).check
        rolled = described(ask, lambda ask: with_guests(ask, check), is_check=True)
        return finding(ask, self.clue, rolled) if self.clue else rolled


class DoDeed(Command, frozen=True, tag="deed"):
    doer: int
    power: Power | None = None

    def play(self, ask: Asker) -> Action:
        ask.still_up([self.doer], needs_turn=True)
        return deed(ask, self.doer, self.power)


class DealDamage(OnAnyone, frozen=True, tag="damage"):
    def play(self, ask: Asker) -> Action:
        members = ask.still_up(self.members)
        return described(ask, partial(flows_for(ask.state.game).damage, members=members))


class Heal(OnAnyone, frozen=True, tag="heal"):
    def play(self, ask: Asker) -> Action:
        members = self.existing(ask.state)
        return described(ask, partial(flows_for(ask.state.game).heal, members=members))
