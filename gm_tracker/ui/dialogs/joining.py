"""Bringing newcomers in, with initiative if they roll it and the fight is under way."""

from functools import partial

from gm_tracker.core import secrets
from gm_tracker.core.records import Hiding
from gm_tracker.core.state import Action, Draft
from gm_tracker.play.flows.initiative import initiative, unplaced
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.exchange_panel import play
from gm_tracker.ui.dock.panel import Panel


def bring_in(panel: Panel, action: Action) -> None:
    """Those who are added in secret arrive hidden."""
    before = set(panel.state.present)

    def arrive(draft: Draft) -> None:
        action(draft)
        if panel.is_secret and draft.in_fight:
            secrets.hide(
                draft, [member for member in draft.present if member not in before], Hiding.ALWAYS
            )

    panel.finish(arrive)
    select_newcomers(panel.context, before)


def select_newcomers(context: CommandContext, already_there: set[int]) -> None:
    state = context.state
    newcomers = [member for member in state.present if member not in already_there]
    context.select(newcomers)
    if state.round and (rolling := [each for each in unplaced(state) if each in newcomers]):
        play(context, partial(initiative, only=rolling))
