"""The conditions that the Beast brings: Frenzy, a Bane, or the Derangement (R13, B9)."""

from gm_tracker.core.conditions import Condition, Effect
from gm_tracker.core.limits import LONGEST_NAME
from gm_tracker.games.requiem.rules.numbers import IGNORES_WOUNDS
from gm_tracker.games.requiem.rules.sheets import RequiemSheet, Urge, urge

FRENZY, DERANGEMENT = "frenzy", "derangement"


def frenzy(ignores_wounds: bool = True) -> Condition:
    return Condition(FRENZY, builtin=True, effects=(Effect(IGNORES_WOUNDS),) * ignores_wounds)


def bane(sheet: RequiemSheet, name: str) -> Condition:
    # A Bane may be a whole sentence.
    return Condition(name[:LONGEST_NAME].strip(), effects=sheet.afflictions.get(name, ()))


def derangement(sheet: RequiemSheet) -> Condition:
    return (
        bane(sheet, sheet.derangement)
        if sheet.derangement
        else Condition(DERANGEMENT, builtin=True)
    )


def threat(sheet: RequiemSheet, ignores_wounds: bool = True) -> Condition:
    """R13: Trauma dice threaten the Derangement, where Beast dice threaten Frenzy."""
    return derangement(sheet) if urge(sheet) is Urge.TRAUMA else frenzy(ignores_wounds)
