"""Each cell of the party grid is a step, but to the GM, making a character is one."""

from itertools import takewhile

from gm_tracker.core.log.events import Edited, Joined, Undone
from gm_tracker.core.log.exchanges import Exchange
from gm_tracker.play.commands.edits import Edit
from gm_tracker.play.commands.running import read_command
from gm_tracker.play.history import History
from gm_tracker.storage.log_reader import LogFilter, LogReader

_MOST_CELLS = 100


def arrival_filled_in(log: LogReader, edit: Exchange) -> int | None:
    """Give the exchange in which its character joined, if nothing was played in between."""
    if not isinstance(edited := edit.headline, Edited) or edited.ability or edit.subject:
        return None
    made = {who.id for who in edited.who}
    for number in log.newest(LogFilter(), edit.id, _MOST_CELLS):
        earlier = log.exchange(number).headline
        if isinstance(earlier, Joined) and made <= {who.id for who in earlier.who}:
            return number
        if not isinstance(earlier, Joined | Edited | Undone):
            break
    return None


def last_filling(history: History, arrival: Exchange) -> Exchange:
    """Give the step to correct for an arrival, since a later cell would overrule any before it."""
    log, game = history.log, history.state.game
    for step in takewhile(lambda each: each.exchange > arrival.id, history.steps_back()):
        if step.command and isinstance(read_command(game, step.command).command, Edit):
            edit = log.exchange(step.exchange)
            if edit.is_in_story and arrival_filled_in(log, edit) == arrival.id:
                return edit
    return arrival
