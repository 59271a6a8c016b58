"""Vigor, Resilience and Celerity (B8)."""

from gm_tracker.core.conditions import Condition, Effect
from gm_tracker.core.fight.conditions import builtin_conditions
from gm_tracker.core.powers import Imposes, Span
from gm_tracker.core.state import State
from gm_tracker.games.requiem.rules import numbers
from gm_tracker.games.requiem.rules.pools import Purpose
from gm_tracker.games.requiem.rules.rolls import Activation, PoolRoll
from gm_tracker.games.requiem.rules.settings import RequiemSettings, settings_of
from gm_tracker.games.requiem.rules.sheets import RequiemSheet, sheet_of

VIGOR, RESILIENCE, CELERITY = PHYSICAL = ("vigor", "resilience", "celerity")
_ADDS_TO = {VIGOR: "strength", RESILIENCE: "stamina", CELERITY: numbers.DEFENSE}


def _giving(key: str, number: str, amount: int) -> Condition:
    return Condition(key, builtin=True, effects=(Effect(number, amount),))


def innate(sheet: RequiemSheet, settings: RequiemSettings) -> tuple[Condition, ...]:
    if not settings.disciplines_always:
        return ()
    known = ((key, sheet.disciplines.get(key)) for key in PHYSICAL)
    return tuple(_giving(key, _ADDS_TO[key], dots) for key, dots in known if dots)


def activated(sheet: RequiemSheet, settings: RequiemSettings, key: str) -> Imposes | None:
    """What 1 Vitae gives, if this is a physical Discipline of the sheet and it gives anything."""
    dots = sheet.disciplines.get(key)
    if not dots or key not in PHYSICAL:
        return None
    if not settings.disciplines_always:
        span = Span.USERS_TURN if key == CELERITY else Span.SCENE
        return Imposes(condition=_giving(key, _ADDS_TO[key], dots), span=span, on_user=True)
    boon = {VIGOR: (numbers.DAMAGE, dots), RESILIENCE: (numbers.ARMOUR, dots + 1)}.get(key)
    return (
        Imposes(condition=_giving(key, *boon), span=Span.USERS_TURN, on_user=True) if boon else None
    )


def by_the_beast(state: State, roll: PoolRoll) -> list[Activation]:
    """R11: those that are not active yet, each with what it adds to the roll on the table."""
    assert roll.roller is not None
    sheet, settings, plan = (
        sheet_of(state.character(roll.roller.id)),
        settings_of(state),
        roll.pool.plan,
    )
    active = {
        *builtin_conditions(state, roll.roller.id),
        *(each.discipline for each in roll.activations),
    }
    found = []
    for key in (each for each in PHYSICAL if each not in active):
        if gives := activated(sheet, settings, key):
            (effect,) = gives.condition.effects
            is_dodged = plan.purpose is Purpose.DODGE and effect.number == numbers.DEFENSE
            is_rolled = effect.number in plan.terms and key not in plan.terms
            dice = effect.amount * (2 if is_dodged else is_rolled)
            found.append(Activation(key, dice, effect.amount * (effect.number == numbers.DAMAGE)))
    return found
