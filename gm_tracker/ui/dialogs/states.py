"""`C`: conditions, and every other state that the GM sets by hand."""

from functools import partial

from gm_tracker.core.fight import turns
from gm_tracker.core.records import Exit, Hiding, Side
from gm_tracker.core.state import State
from gm_tracker.games.registry import window_for
from gm_tracker.play.commands.base import Command
from gm_tracker.play.commands.cast import Hide, SetAbsent, SetExit, SetRecurring
from gm_tracker.play.commands.turns import SetEntry
from gm_tracker.play.questions.options import Option
from gm_tracker.text.language import _
from gm_tracker.text.phrases import exit_name
from gm_tracker.ui.dialogs.conditions import ask_condition
from gm_tracker.ui.dock.asking import open_dialog
from gm_tracker.ui.dock.context import CommandContext


def open_states(context: CommandContext) -> None:
    members = context.selected()
    others = _others(context.state, members)
    open_dialog(context, partial(ask_condition, members=members, others=others))


def _others(state: State, members: tuple[int, ...]) -> list[Option[Command]]:
    choices = [
        (each.label, each.command) for each in window_for(state.game).state_choices(state, members)
    ]
    if state.round:
        turn = state.turn
        new = [member for member in members if turns.is_yet_to_enter(turn, member)]
        if new:
            now = not turn.waiting.isdisjoint(new)
            label = _("Acts this round") if now else _("Acts next round")
            choices.append((label, SetEntry(tuple(new), now)))
    if state.in_fight:
        hidings = {
            Hiding.ALWAYS: _("Hidden"),
            Hiding.UNTIL_TURN: _("Hidden until its first turn"),
            None: _("Seen by the players"),
        }
        choices += [
            (label, Hide(members, hiding))
            for hiding, label in hidings.items()
            if any(state.place(member).hiding is not hiding for member in members)
        ]
        exits = [*((each, exit_name(each)) for each in Exit), (None, _("Fights on"))]
        choices += [
            (label, SetExit(members, exit))
            for exit, label in exits
            if any(state.exit_of(member) is not exit for member in members)
        ]
    everyone = state.characters(members)
    if all(each.side is Side.PARTY for each in everyone):
        absent = not all(each.absent for each in everyone)
        label = _("Absent tonight") if absent else _("Present tonight")
        choices.append((label, SetAbsent(members, absent)))
    elif state.in_fight and all(each.side is not Side.PARTY for each in everyone):
        recurs = not set(members) <= set(state.campaign.regulars)
        label = _("Recurring: kept between fights") if recurs else _("No longer recurring")
        choices.append((label, SetRecurring(members, recurs)))
    return [Option(label, command) for label, command in choices]
