"""The Vault's own commands."""

from collections.abc import Sequence

from msgspec.structs import replace

from gm_tracker.core.characters import cast
from gm_tracker.core.errors import Refusal
from gm_tracker.core.records import Character
from gm_tracker.core.state import Action, Draft, State
from gm_tracker.games.vault.rules import actions
from gm_tracker.games.vault.rules.errors import VaultFault
from gm_tracker.games.vault.rules.sheets import Nature, Npc, Stalker, Status, sheet_of
from gm_tracker.play.commands.base import Command, Manoeuvre, OnAnyone, OnMembers
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.flows.description import described
from gm_tracker.text.language import _


def _of_nature(state: State, members: Sequence[int], nature: Nature) -> list[Character]:
    characters = state.characters(members)
    found = [each for each in characters if each.sheet and sheet_of(each).nature is nature]
    if not found:
        fault = VaultFault.NO_MASK if nature is Nature.STALKER else VaultFault.NO_VESSEL
        raise Refusal(fault, name=characters[0].name)
    return found


def _set(draft: Draft, characters: Sequence[Character], **fields: object) -> None:
    cast.edit(
        draft, *(replace(each, sheet=replace(sheet_of(each), **fields)) for each in characters)
    )


class SetMask(OnMembers, frozen=True, tag="mask"):
    masked: bool

    def play(self, ask: Asker) -> Action:
        return described(ask, super().play)

    def apply(self, draft: Draft) -> None:
        _set(draft, _of_nature(draft, self.existing(draft), Nature.STALKER), masked=self.masked)


def toggle_mask(state: State, members: tuple[int, ...]) -> SetMask:
    stalkers = _of_nature(state, members, Nature.STALKER)
    return SetMask(members, not all(sheet_of(each).masked for each in stalkers))


class SetVessel(OnMembers, frozen=True, tag="vessel"):
    worn: bool

    def apply(self, draft: Draft) -> None:
        _set(draft, _of_nature(draft, self.existing(draft), Nature.MINION), vessel=self.worn)


def toggle_vessel(state: State, members: tuple[int, ...]) -> SetVessel:
    sheets = (each.sheet for each in _of_nature(state, members, Nature.MINION))
    return SetVessel(members, not all(isinstance(each, Npc) and each.vessel for each in sheets))


class SetStatus(OnMembers, frozen=True, tag="status"):
    status: Status

    def apply(self, draft: Draft) -> None:
        _set(draft, draft.characters(self.existing(draft)), status=self.status)


class ChangeKarma(OnAnyone, frozen=True, tag="karma"):
    by: int
    reason: str = ""

    def apply(self, draft: Draft) -> None:
        members = [each.id for each in with_karma(draft, self.existing(draft))]
        actions.change_karma(draft, members, self.by, self.reason)


def with_karma(state: State, members: Sequence[int]) -> list[Character]:
    everyone = state.characters(members)
    found = [e for e in everyone if isinstance(e.sheet, Stalker) and e.sheet.karma is not None]
    if not found:
        raise Refusal(VaultFault.NO_KARMA_TRACK, name=everyone[0].name)
    return found


class Bind(Command, frozen=True, tag="bind"):
    unbidden: int

    def play(self, ask: Asker) -> Action:
        from gm_tracker.games.vault.flows.binding import bind  # Launch need not wait for it.

        return bind(ask, self.unbidden)


def binding(state: State, selection: Sequence[int]) -> Bind | None:
    """Give it for the first who can be Bound, starting with the selection."""
    everyone = state.characters((*selection, *state.present))
    return next((Bind(each.id) for each in filter(actions.may_be_bound, everyone)), None)


class Rest(Command, frozen=True, tag="rest"):
    def play(self, ask: Asker) -> Action:
        from gm_tracker.games.vault.flows.harm import rest  # Launch need not wait for it.

        return rest(ask)


def toggles(state: State, character: Character) -> list[tuple[str, Command]]:
    sheet, members = sheet_of(character), (character.id,)
    if sheet.nature is Nature.STALKER:
        label = _("Drop the Mask") if sheet.masked else _("Put on the Mask")
        return [(label, toggle_mask(state, members))]
    if actions.may_be_bound(character):
        return [(_("Bind it"), Bind(character.id))]
    if isinstance(sheet, Npc) and sheet.nature is Nature.MINION:
        label = _("Break the Vessel") if sheet.vessel else _("Give it a Vessel")
        return [(label, toggle_vessel(state, members))]
    return []


def manoeuvres(state: State, character: Character) -> list[Manoeuvre]:
    return []
