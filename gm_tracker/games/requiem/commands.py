"""Requiem's own commands. They import their flows on use, so that launch need not wait."""

from functools import partial

from msgspec.structs import replace

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.log.events import Edited
from gm_tracker.core.records import Character
from gm_tracker.core.state import Action, Draft, State
from gm_tracker.games.requiem.rules import actions, combat, consequences, health, holds
from gm_tracker.games.requiem.rules.combat import DODGING
from gm_tracker.games.requiem.rules.grappling import Move, moves
from gm_tracker.games.requiem.rules.health import Damage
from gm_tracker.games.requiem.rules.night import BeatsAwarded, award
from gm_tracker.games.requiem.rules.sheets import Status, boxes, sheet_of
from gm_tracker.games.requiem.text.grappling import move_name
from gm_tracker.play.commands.base import Command, Manoeuvre, OnMembers
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.flows.description import described
from gm_tracker.text.language import _


class SetDodging(OnMembers, frozen=True, tag="dodge"):
    starts: bool

    def play(self, ask: Asker) -> Action:
        return described(ask, super().play)

    def apply(self, draft: Draft) -> None:
        actions.set_dodging(draft, self.present(draft), self.starts)


def toggle_dodge(state: State, members: tuple[int, ...]) -> SetDodging:
    return SetDodging(members, not all(state.spent(each, combat.DODGING) for each in members))


class SetDefenseLeft(OnMembers, frozen=True, tag="defense_left"):
    left: int

    def apply(self, draft: Draft) -> None:
        actions.set_defense_left(draft, self.present(draft)[0], self.left)


class SetWounds(OnMembers, frozen=True, tag="wounds"):
    marked: Damage

    def apply(self, draft: Draft) -> None:
        actions.edit_each(
            draft, self.existing(draft), partial(health.with_wounds, marked=self.marked)
        )


class CycleBox(OnMembers, frozen=True, tag="box"):
    at: int

    def apply(self, draft: Draft) -> None:
        (member,) = self.existing(draft)
        at = min(self.at, boxes(sheet_of(draft.character(member))) - 1)
        actions.edit_each(draft, [member], partial(health.cycle_box, at=at))


class SetStatus(OnMembers, frozen=True, tag="status"):
    status: Status

    def apply(self, draft: Draft) -> None:
        actions.edit_each(draft, self.existing(draft), partial(replace, status=self.status))


class SpendPoint(OnMembers, frozen=True, tag="spend"):
    """A point of Willpower or Vitae goes on something other than a roll."""

    track: str

    def apply(self, draft: Draft) -> None:
        everyone = draft.who(self.existing(draft))
        draft.log(Edited(everyone))
        for who in everyone:
            consequences.pay(draft, who, self.track, 1)


class TakeInHand(OnMembers, frozen=True, tag="take_in_hand"):
    weapon: str

    def apply(self, draft: Draft) -> None:
        (member,) = self.existing(draft)
        for weapon in sheet_of(draft.character(member)).weapons:
            if weapon.name == self.weapon:
                return actions.take_in_hand(draft, member, weapon)
        raise Refusal(Fault.NEVER_CAME)


class GainBeat(OnMembers, frozen=True, tag="beat"):
    def apply(self, draft: Draft) -> None:
        award(draft, BeatsAwarded(draft.who(self.existing(draft)), 1))


class Feed(OnMembers, frozen=True, tag="feed"):
    def play(self, ask: Asker) -> Action:
        from gm_tracker.games.requiem.flows import night

        return night.feed(ask, ask.still_up(self.members)[0])


class Grab(Command, frozen=True, tag="grab"):
    member: int

    def play(self, ask: Asker) -> Action:
        from gm_tracker.games.requiem.flows import grappling

        ask.still_up([self.member], needs_turn=True)
        return grappling.grab(ask, self.member)


class ContestHold(Command, frozen=True, tag="contest_hold"):
    member: int
    intent: Move | None = None
    """Its player has said that a win is for this."""

    def play(self, ask: Asker) -> Action:
        from gm_tracker.games.requiem.flows import grappling

        ask.still_up([self.member], needs_turn=True)
        return described(ask, partial(grappling.contest, member=self.member, intent=self.intent))


def grapple(state: State, member: int) -> Command:
    return ContestHold(member) if holds.partner_of(state, member) else Grab(member)


class PassDay(Command, frozen=True, tag="day"):
    def play(self, ask: Asker) -> Action:
        from gm_tracker.games.requiem.flows import night

        return night.pass_day(ask)


class AwardBeats(OnMembers, frozen=True, tag="beats"):
    def play(self, ask: Asker) -> Action:
        from gm_tracker.games.requiem.flows import night

        return night.award_beats(ask, self.existing(ask.state))


class SpendExperience(OnMembers, frozen=True, tag="experience"):
    def play(self, ask: Asker) -> Action:
        from gm_tracker.games.requiem.flows import night

        return night.spend_experience(ask, self.existing(ask.state)[0])


def toggles(state: State, character: Character) -> list[tuple[str, Command]]:
    if not state.round:
        return []
    is_dodging = state.spent(character.id, DODGING)
    label = _("Stop dodging") if is_dodging else _("Dodge for this round")
    return [(label, toggle_dodge(state, (character.id,)))]


def manoeuvres(state: State, character: Character) -> list[Manoeuvre]:
    member = character.id
    if (partner := holds.partner_of(state, member)) is None:
        return [Manoeuvre(_("Grab"), Grab(member), has_targets=True)]
    # Whether an enemy has blood left to take is not for a phone to learn.
    known = moves(state, member, partner)
    known += [Move.FEED] * (Move.BITE in known)
    return [Manoeuvre(move_name(each), ContestHold(member, each)) for each in Move if each in known]
