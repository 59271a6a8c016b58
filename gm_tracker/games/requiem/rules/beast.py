"""The conditions that the Beast brings: Frenzy, a Bane, or the Derangement (R13, B9)."""

from enum import StrEnum

from gm_tracker.core.conditions import Condition, Effect
from gm_tracker.core.fight import conditions
from gm_tracker.core.limits import LONGEST_NAME
from gm_tracker.core.log.events import Caution
from gm_tracker.core.records import Who
from gm_tracker.core.state import State
from gm_tracker.games.requiem.rules.numbers import IGNORES_WOUNDS
from gm_tracker.games.requiem.rules.sheets import Kind, RequiemSheet, Urge, sheet_of, urge

DERANGEMENT = "derangement"


class Frenzy(StrEnum):
    """B11. Each is the name of its condition."""

    RAGE = "frenzy"
    HUNGER = "hunger_frenzy"
    FEAR = "fear_frenzy"


def frenzy(kind: Frenzy = Frenzy.RAGE, ignores_wounds: bool = True) -> Condition:
    return Condition(kind.value, builtin=True, effects=(Effect(IGNORES_WOUNDS),) * ignores_wounds)


def frenzies(state: State, member: int) -> list[Frenzy]:
    borne = conditions.builtin_conditions(state, member)
    return [each for each in Frenzy if each.value in borne]


def bane(sheet: RequiemSheet, name: str) -> Condition:
    # A Bane may be a whole sentence.
    return Condition(name[:LONGEST_NAME].strip(), effects=sheet.afflictions.get(name, ()))


def derangement(sheet: RequiemSheet) -> Condition:
    return (
        bane(sheet, sheet.derangement)
        if sheet.derangement
        else Condition(DERANGEMENT, builtin=True)
    )


def threat(sheet: RequiemSheet, kind: Frenzy, ignores_wounds: bool = True) -> Condition:
    """R13: Trauma dice threaten the Derangement, where Beast dice threaten Frenzy."""
    return derangement(sheet) if urge(sheet) is Urge.TRAUMA else frenzy(kind, ignores_wounds)


def has_lost_control(state: State, member: int) -> bool:
    sheet = sheet_of(state.character(member))
    if urge(sheet) is Urge.TRAUMA:
        return conditions.bears(state, member, derangement(sheet))
    return bool(frenzies(state, member))


class MayPanic(Caution, frozen=True, tag="may_panic"):
    """B11: these are burnt, and have not made the control roll."""

    who: tuple[Who, ...]


def may_panic(state: State, member: int) -> bool:
    """B11: whether a burn offers it the control roll."""
    is_vampire = sheet_of(state.character(member)).kind is Kind.VAMPIRE
    return is_vampire and state.is_standing(member) and not has_lost_control(state, member)
