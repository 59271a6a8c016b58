"""Each cell of the party grid is a step, but to the GM, making a character is one."""

from gm_tracker.core.log.events import Edited, Joined, Undone
from gm_tracker.core.log.exchanges import Exchange, kind_of
from gm_tracker.storage.log_reader import LogFilter, LogReader

_MOST_CELLS = 100
_MOST_ENTRIES = 5 * _MOST_CELLS


def arrival_filled_in(log: LogReader, edit: Exchange) -> int | None:
    """Give the exchange in which its character joined, if nothing was played in between."""
    if not isinstance(edited := edit.headline, Edited) or edit.subject:
        return None
    made = {who.id for who in edited.who}
    for number in log.newest(LogFilter(), edit.id, _MOST_CELLS):
        earlier = log.exchange(number).headline
        if isinstance(earlier, Joined) and made <= {who.id for who in earlier.who}:
            return number
        if not isinstance(earlier, Joined | Edited | Undone):
            break
    return None


def last_filling(log: LogReader, arrival: Exchange) -> Exchange:
    """Give the step to correct for an arrival, since a later cell would overrule any before it."""
    wanted = LogFilter(kinds=(kind_of(Edited),), since=arrival.id)
    edits = map(log.exchange, log.newest(wanted, arrival.id + _MOST_ENTRIES, _MOST_ENTRIES))
    own = (each for each in edits if arrival_filled_in(log, each) == arrival.id)
    return next((each for each in own if each.is_in_story), arrival)
