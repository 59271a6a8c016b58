"""Requiem's own commands, and the states that the GM sets by hand."""

from collections.abc import Callable

from gm_tracker.core.state import State
from gm_tracker.games.requiem.commands import (
    AwardBeats,
    Feed,
    GainBeat,
    PassDay,
    SetStatus,
    SpendExperience,
    SpendPoint,
    TakeInHand,
    grapple,
    toggle_dodge,
)
from gm_tracker.games.requiem.rules import holds, sheets
from gm_tracker.games.requiem.rules.sheets import Status, sheet_of
from gm_tracker.games.requiem.text import terms
from gm_tracker.play.commands.base import Command
from gm_tracker.play.flows.asker import Suggestions
from gm_tracker.text.language import _
from gm_tracker.ui.dialogs.command import (
    Choice,
    Menu,
    MenuCommand,
    OnSelection,
    to_selection,
)
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.playing import play


def commands() -> list[MenuCommand]:
    return [
        MenuCommand(
            "dodge",
            Menu.FIGHT,
            _("Dodge for this round"),
            ("O",),
            to_selection(toggle_dodge),
        ),
        MenuCommand("grapple", Menu.FIGHT, _("Grab, or contest the hold…"), ("Shift+V",), _grapple),
        MenuCommand(
            "feed",
            Menu.FIGHT,
            _("Feed…"),
            ("V",),
            _playing(Feed),
            starts_section=True,
        ),
        MenuCommand(
            "day",
            Menu.FIGHT,
            _("From dawn to dusk…"),
            ("Z",),
            lambda context: play(context, PassDay()),
        ),
        MenuCommand(
            "beats",
            Menu.EDIT,
            _("Award Beats…"),
            ("K",),
            _playing(AwardBeats),
            starts_section=True,
        ),
        MenuCommand(
            "party_beats",
            Menu.EDIT,
            _("Beats for all the party…"),
            (),
            lambda context: play(context, AwardBeats(tuple(context.state.party))),
        ),
        MenuCommand(
            "experience",
            Menu.EDIT,
            _("Spend Experience…"),
            ("Shift+K",),
            _playing(SpendExperience),
        ),
    ]


def _grapple(context: CommandContext) -> None:
    suggestions = Suggestions(tuple(context.selection))
    play(context, grapple(context.state, context.actor()), suggestions)


def _playing(command: Callable[[tuple[int, ...]], Command]) -> OnSelection:
    return OnSelection(lambda context: play(context, command(context.selected())))


def between_fights() -> list[tuple[str, str]]:
    return [("feed", _("Feed")), ("day", _("A day passes")), ("party_beats", _("Beats for all"))]


def due(state: State) -> list[tuple[str, str]]:
    return []


def manoeuvre(state: State, actor: int, volley: tuple[str, str] | None) -> tuple[str, str] | None:
    if holds.partner_of(state, actor):
        return "grapple", _("Struggle")
    return volley or ("grapple", _("Grab"))


def state_choices(state: State, members: tuple[int, ...]) -> list[Choice]:
    own = {each.id: sheet_of(each) for each in state.characters(members) if each.sheet}
    if not (members := tuple(own)):
        return []
    choices = [
        Choice(_("Gains a Beat"), GainBeat(members)),
        Choice(_("Spends 1 Willpower"), SpendPoint(members, "willpower")),
    ]
    if drinkers := tuple(each for each in members if sheets.has_vitae(own[each])):
        choices.append(Choice(_("Spends 1 Vitae"), SpendPoint(drinkers, "vitae")))
    if len(members) == 1:
        template = _("Takes in hand: {weapon}")
        choices += [
            Choice(template.format(weapon=terms.weapon(weapon)), TakeInHand(members, weapon.name))
            for weapon in own[members[0]].weapons[1:]
        ]
    return choices + [
        Choice(terms.status(status), SetStatus(members, status))
        for status in Status
        if any(sheet.status is not status for sheet in own.values())
    ]
