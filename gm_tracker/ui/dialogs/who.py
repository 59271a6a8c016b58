"""Dialogs that only ask who: going to a name, and stepping back in."""

from functools import partial

from gm_tracker.play.commands.base import Command
from gm_tracker.play.commands.turns import StepIn
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.questions.options import combatant_options
from gm_tracker.text.language import _
from gm_tracker.ui.dock.asking import Ending, open_dialog, pick
from gm_tracker.ui.dock.context import CommandContext


def open_go_to(context: CommandContext) -> None:
    def flow(ask: Asker) -> Ending:
        ask.set_title(_("Go to a combatant"))
        options = combatant_options(ask.state, ask.state.characters(ask.state.present))
        return partial(
            context.single_out_wanted.emit, pick(ask, _("Who"), options, primary=_("Go"))
        )

    open_dialog(context, flow)


def step_in(context: CommandContext) -> None:
    """The selected one if it is delaying, else whoever is."""
    state = context.state
    delaying = [slot[0] for slot in state.order.slots if slot[0] in state.turn.delaying]
    chosen = [member for member in context.selection if member in state.turn.delaying][
        :1
    ] or delaying

    def flow(ask: Asker) -> Command:
        if len(chosen) <= 1:
            return StepIn(tuple(chosen) or context.selected()[:1])
        ask.set_title(_("Step back in"))
        return StepIn((pick(ask, _("Who"), combatant_options(state, state.characters(chosen))),))

    open_dialog(context, flow)
