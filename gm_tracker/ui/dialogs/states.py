"""`C`: conditions, and every other state that the GM sets by hand."""

from collections.abc import Sequence
from functools import partial

from gm_tracker.core.characters import cast
from gm_tracker.core.fight import order, secrets, turns
from gm_tracker.core.records import Exit, Hiding, Side
from gm_tracker.games.registry import window_for
from gm_tracker.play.questions.options import Option
from gm_tracker.text.language import _
from gm_tracker.text.phrases import exit_name, names
from gm_tracker.ui.dialogs.conditions import ConditionStage
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.dock.pick import Go


def open_states(context: CommandContext) -> None:
    members, panel = context.selected(), Panel.on(context)
    panel.set_title(_("State of {names}").format(names=names(context.state.who(members))))
    panel.kept(ConditionStage).ask(members, _others(panel, members))


def _others(panel: Panel, members: Sequence[int]) -> list[Option[Go]]:
    state = panel.state
    choices = [
        (each.label, each.action) for each in window_for(state.game).state_choices(state, members)
    ]
    if state.round:
        turn = state.turn
        new = [member for member in members if turns.is_yet_to_enter(turn, member)]
        if new:
            now = not turn.waiting.isdisjoint(new)
            label = _("Acts this round") if now else _("Acts next round")
            choices.append((label, partial(order.set_entry, members=new, this_round=now)))
    if state.in_fight:
        hidings = {
            Hiding.ALWAYS: _("Hidden"),
            Hiding.UNTIL_TURN: _("Hidden until its first turn"),
            None: _("Seen by the players"),
        }
        choices += [
            (label, partial(secrets.hide, members=members, hiding=hiding))
            for hiding, label in hidings.items()
            if any(state.place(member).hiding is not hiding for member in members)
        ]
        exits = [*((each, exit_name(each)) for each in Exit), (None, _("Fights on"))]
        choices += [
            (label, partial(cast.set_exit, members=members, exit=exit))
            for exit, label in exits
            if any(state.exit_of(member) is not exit for member in members)
        ]
    everyone = state.characters(members)
    if all(each.side is Side.PARTY for each in everyone):
        absent = not all(each.absent for each in everyone)
        label = _("Absent tonight") if absent else _("Present tonight")
        choices.append((label, partial(cast.set_absent, members=members, absent=absent)))
    elif state.in_fight and all(each.side is not Side.PARTY for each in everyone):
        recurs = not set(members) <= set(state.campaign.regulars)
        label = _("Recurring: kept between fights") if recurs else _("No longer recurring")
        choices.append((label, partial(cast.set_recurring, members=members, recurs=recurs)))
    return [Option(label, partial(panel.finish, action)) for label, action in choices]
