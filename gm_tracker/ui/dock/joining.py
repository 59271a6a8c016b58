"""Bringing newcomers in, with initiative if they roll it and the fight is under way."""

from gm_tracker.core import order
from gm_tracker.core.state import Action
from gm_tracker.ui.desk import Desk
from gm_tracker.ui.dock.initiative import open_initiative
from gm_tracker.ui.dock.panel import Panel


def bring_in(panel: Panel, action: Action) -> None:
    before = set(panel.state.present)
    panel.finish(action)
    welcome(panel.desk, before)


def welcome(desk: Desk, already_there: set[int]) -> None:
    state = desk.state
    newcomers = [member for member in state.present if member not in already_there]
    desk.select(newcomers)
    if state.round:
        rolling = [member for member in order.rollers(state) if member in newcomers]
        if unplaced := [member for member in rolling if order.initiative(state, member) is None]:
            open_initiative(desk, only=unplaced)
