"""Dialogs that only ask who: going to a name, and stepping back in."""

from functools import partial

from gm_tracker.core.fight import turns
from gm_tracker.play.questions.options import combatant_options
from gm_tracker.text.language import _
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.dock.pick import PickStage


def open_go_to(context: CommandContext) -> None:
    panel = Panel.on(context)
    panel.set_title(_("Go to a combatant"))

    def go(member: int) -> None:
        panel.cancel()
        context.single_out_wanted.emit(member)

    panel.ask(
        PickStage(
            panel,
            _("Who"),
            combatant_options(panel.state, panel.state.characters(context.state.present)),
            go,
            primary=_("Go"),
        )
    )


def step_in(context: CommandContext) -> None:
    """The selected one if it is delaying, else whoever is."""
    state = context.state
    delaying = [slot[0] for slot in state.order.slots if slot[0] in state.turn.delaying]
    chosen = [member for member in context.selection if member in state.turn.delaying][
        :1
    ] or delaying
    if len(chosen) > 1:
        panel = Panel.on(context)
        panel.set_title(_("Step back in"))
        options = combatant_options(panel.state, panel.state.characters(chosen))
        panel.ask(
            PickStage(
                panel,
                _("Who"),
                options,
                lambda who: panel.finish(partial(turns.step_in, member=who)),
            )
        )
    else:
        context.make_step(partial(turns.step_in, member=(chosen or context.selected())[0]))
