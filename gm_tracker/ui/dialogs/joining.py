"""Bringing newcomers in, with initiative if they roll it and the fight is under way."""

from gm_tracker.core.state import State
from gm_tracker.play.commands.turns import initiative_owed
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.playing import play


def follow_up(context: CommandContext, before: State) -> None:
    """Once some have come or gone, select the newcomers and ask for any initiative now owed.

    A fight that is set aside has them roll with its next initiative.
    """
    there = set(before.present)
    if newcomers := [member for member in context.state.present if member not in there]:
        context.select(newcomers)
    is_on_screen = context.state.campaign.fight == context.session.state.campaign.fight
    if is_on_screen and (owed := initiative_owed(before, context.state)):
        play(context, owed)
