"""Requiem's own commands, and the states that the GM sets by hand."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from gm_tracker.core.state import State
from gm_tracker.games.requiem.rules import actions, sheets
from gm_tracker.games.requiem.rules.consequences import spend_vitae, spend_willpower
from gm_tracker.games.requiem.rules.night import BeatsAwarded, award
from gm_tracker.games.requiem.rules.sheets import RequiemSheet, Status, sheet_of
from gm_tracker.games.requiem.text import terms
from gm_tracker.text.language import _
from gm_tracker.ui.dialogs.command import (
    Choice,
    Menu,
    MenuCommand,
    OnSelection,
    to_selection,
)
from gm_tracker.ui.dock.context import CommandContext


def commands() -> list[MenuCommand]:
    return [
        MenuCommand(
            "dodge",
            Menu.FIGHT,
            _("Dodge for this round"),
            ("O",),
            to_selection(actions.toggle_dodge),
        ),
        MenuCommand(
            "feed",
            Menu.FIGHT,
            _("Feed…"),
            ("V",),
            OnSelection(_feed),
            starts_section=True,
        ),
        MenuCommand("day", Menu.FIGHT, _("From dawn to dusk…"), ("Z",), _pass_day),
        MenuCommand(
            "beats",
            Menu.EDIT,
            _("Award Beats…"),
            ("K",),
            OnSelection(_award_beats),
            starts_section=True,
        ),
        MenuCommand(
            "experience",
            Menu.EDIT,
            _("Spend Experience…"),
            ("Shift+K",),
            OnSelection(_spend_experience),
        ),
    ]


def state_choices(state: State, members: Sequence[int]) -> list[Choice]:
    members = [member for member in members if state.character(member).sheet]
    if not members:
        return []
    all_sheets = [sheet_of(character) for character in state.characters(members)]

    def choice(label: str, change: Callable[[RequiemSheet], RequiemSheet]) -> Choice:
        return Choice(label, partial(actions.edit_each, members=members, change=change))

    choices = [
        Choice(_("Gains a Beat"), partial(award, awarded=BeatsAwarded(state.who(members), 1))),
        Choice(
            _("Spends 1 Willpower"),
            partial(actions.spend_point, members=members, spend=spend_willpower),
        ),
    ]
    if drinkers := [
        each for each, sheet in zip(members, all_sheets, strict=True) if sheets.has_vitae(sheet)
    ]:
        spend = partial(actions.spend_point, members=drinkers, spend=spend_vitae)
        choices.append(Choice(_("Spends 1 Vitae"), spend))
    if len(members) == 1:
        choices += [
            Choice(
                _("Takes in hand: {weapon}").format(weapon=terms.weapon(weapon)),
                partial(actions.take_in_hand, member=members[0], weapon=weapon),
            )
            for weapon in all_sheets[0].weapons[1:]
        ]
    return choices + [
        choice(terms.status(status), partial(replace, status=status))
        for status in Status
        if any(sheet.status is not status for sheet in all_sheets)
    ]


def _feed(context: CommandContext) -> None:
    from gm_tracker.games.requiem.ui.night import feed

    feed(context)


def _pass_day(context: CommandContext) -> None:
    from gm_tracker.games.requiem.ui.night import pass_day

    pass_day(context)


def _award_beats(context: CommandContext) -> None:
    from gm_tracker.games.requiem.ui.night import award_beats

    award_beats(context)


def _spend_experience(context: CommandContext) -> None:
    from gm_tracker.games.requiem.ui.night import spend_experience

    spend_experience(context)
