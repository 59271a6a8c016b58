"""The words of Requiem. This module is its `GameWords`."""

from gm_tracker.games.requiem.rules.numbers import RECURRING
from gm_tracker.games.requiem.text.abilities import attacks, power_name, powers, prefers_range
from gm_tracker.games.requiem.text.changes import changes
from gm_tracker.games.requiem.text.events import tell
from gm_tracker.games.requiem.text.guide import guide
from gm_tracker.games.requiem.text.highlights import attempt, fate, highlights
from gm_tracker.games.requiem.text.hunts import hunt_words
from gm_tracker.games.requiem.text.night import recap
from gm_tracker.games.requiem.text.numbers import (
    FLAGS,
    attack_text,
    harm_name,
    has_number,
    number,
    numbers,
    other_names,
)
from gm_tracker.games.requiem.text.refusals import explain
from gm_tracker.games.requiem.text.sheets import (
    boxes,
    open_states,
    rating_now,
    sheet_parts,
    statistics,
)
from gm_tracker.games.requiem.text.terms import (
    action,
    condition,
    kind,
    spent_title,
    status,
    tie,
    title,
)
from gm_tracker.games.requiem.text.terms import field as track_name

HAS_THRESHOLDS = False

__all__ = [
    "FLAGS",
    "HAS_THRESHOLDS",
    "RECURRING",
    "action",
    "attack_text",
    "attacks",
    "attempt",
    "boxes",
    "changes",
    "condition",
    "explain",
    "fate",
    "guide",
    "harm_name",
    "has_number",
    "highlights",
    "hunt_words",
    "kind",
    "number",
    "numbers",
    "open_states",
    "other_names",
    "power_name",
    "powers",
    "prefers_range",
    "rating_now",
    "recap",
    "sheet_parts",
    "spent_title",
    "statistics",
    "status",
    "tell",
    "tie",
    "title",
    "track_name",
]
