"""What a step would do, in words."""

from gm_tracker.core.log.events import (
    ActionOverspent,
    Caution,
    ConditionEnded,
    ConditionSet,
    Joined,
    Removed,
)
from gm_tracker.core.state import Draft
from gm_tracker.text.changes import tell_all_changed
from gm_tracker.text.events import tell
from gm_tracker.text.games import words_for
from gm_tracker.text.rich import Rich, join

SIDE_EFFECTS = (ConditionSet, ConditionEnded, Joined, Removed)
"""What a step does that no change of a sheet tells."""


def preview(draft: Draft, otherwise: str = "") -> Rich:
    """`otherwise` is said if no sheet changes."""
    words = words_for(draft.game)
    # The warning of a spent action stands at the top of the dialog from the start.
    others = [
        tell(words, event).headline
        for event in draft.logged
        if isinstance(event, (Caution, *SIDE_EFFECTS)) and not isinstance(event, ActionOverspent)
    ]
    return join([tell_all_changed(words, draft.net_changes()) or otherwise, *others], "\n")
