"""Bringing newcomers in, with initiative if they roll it and the fight is under way."""

from functools import partial

from gm_tracker.core.characters import cast
from gm_tracker.core.state import Action, State
from gm_tracker.play.flows.initiative import owed_after
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.dock.playing import play


def bring_in(panel: Panel, action: Action) -> None:
    before = panel.state
    panel.finish(partial(cast.arrive_hidden, action=action) if panel.is_secret else action)
    follow_up(panel.context, before)


def follow_up(context: CommandContext, before: State) -> None:
    """Once some have come or gone, select the newcomers and ask for any initiative now owed.

    A fight that is set aside has them roll with its next initiative.
    """
    there = set(before.present)
    if newcomers := [member for member in context.state.present if member not in there]:
        context.select(newcomers)
    is_on_screen = context.state.campaign.fight == context.session.state.campaign.fight
    if is_on_screen and (flow := owed_after(before, context.state)):
        play(context, flow)
