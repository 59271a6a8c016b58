"""The Vault's own commands, and the states that the GM sets by hand."""

from gm_tracker.core.errors import Refusal
from gm_tracker.core.state import State
from gm_tracker.games.vault.commands import (
    ChangeKarma,
    Rest,
    SetStatus,
    binding,
    toggle_mask,
    toggle_vessel,
)
from gm_tracker.games.vault.rules.errors import VaultFault
from gm_tracker.games.vault.rules.sheets import Nature, Npc, Stalker, Status, sheet_of
from gm_tracker.games.vault.text import terms
from gm_tracker.text.language import _
from gm_tracker.ui.dialogs.command import Choice, Menu, MenuCommand, OnSelection, to_selection
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.playing import play, take_up


def commands() -> list[MenuCommand]:
    return [
        MenuCommand(
            "mask",
            Menu.EDIT,
            _("Mask on or off"),
            ("V",),
            to_selection(toggle_mask),
            starts_section=True,
        ),
        MenuCommand(
            "vessel",
            Menu.EDIT,
            _("Vessel on or off"),
            ("Shift+V",),
            to_selection(toggle_vessel),
        ),
        MenuCommand("karma", Menu.DICE, _("Spend Karma on the last roll…"), ("K",), _spend_karma),
        MenuCommand(
            "award", Menu.EDIT, _("Award or spend Karma…"), ("Shift+K",), OnSelection(_open_karma)
        ),
        MenuCommand("bind", Menu.DICE, _("Bind the Unbidden…"), ("O",), _bind),
        MenuCommand("rest", Menu.FIGHT, _("Rest…"), ("Z",), lambda context: play(context, Rest())),
    ]


def _spend_karma(context: CommandContext) -> None:
    offer = context.session.offer_for("K")
    if offer is None:
        raise Refusal(VaultFault.NO_SECOND_TRY)
    take_up(context, offer)


def _bind(context: CommandContext) -> None:
    if (command := binding(context.state, context.selection)) is None:
        raise Refusal(VaultFault.NOBODY_TO_BIND)
    play(context, command)


def between_fights() -> list[tuple[str, str]]:
    return [("rest", _("Rest")), ("award", _("Karma"))]


def due(state: State) -> list[tuple[str, str]]:
    return [("bind", _("Bind it"))] if binding(state, ()) else []


def manoeuvre(state: State, actor: int, volley: tuple[str, str] | None) -> tuple[str, str] | None:
    return volley


def state_choices(state: State, members: tuple[int, ...]) -> list[Choice]:
    members = tuple(member for member in members if state.character(member).sheet)
    sheets = [sheet_of(character) for character in state.characters(members)]
    choices = []
    if stalkers := [sheet for sheet in sheets if sheet.nature is Nature.STALKER]:
        label = _("Mask off") if all(sheet.masked for sheet in stalkers) else _("Mask on")
        choices.append(Choice(label, toggle_mask(state, members)))
    if minions := [
        sheet for sheet in sheets if isinstance(sheet, Npc) and sheet.nature is Nature.MINION
    ]:
        label = _("Vessel broken") if all(sheet.vessel for sheet in minions) else _("Vessel on")
        choices.append(Choice(label, toggle_vessel(state, members)))
    if len(sheets) == 1 and isinstance(sheet := sheets[0], Stalker) and sheet.karma is not None:
        for points in (sheet.karma - 1, sheet.karma + 1)[sheet.karma == 0 :]:
            label = _("Karma {before} → {after}").format(before=sheet.karma, after=points)
            choices.append(Choice(label, ChangeKarma(members, points - sheet.karma)))
    return choices + [
        Choice(terms.status(status), SetStatus(members, status))
        for status in Status
        if any(sheet.status is not status for sheet in sheets)
        and (status is not Status.BOUND or any(e.nature is Nature.UNBIDDEN for e in sheets))
    ]


# Each dialog is loaded on first use, so that a launch does not wait for it.


def _open_karma(context: CommandContext) -> None:
    from gm_tracker.games.vault.ui.karma import open_karma

    open_karma(context)
