"""Changing the powers and attacks on a sheet, and refusing those that could not be used."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight.effects import EFFECT, check_lasting
from gm_tracker.core.game import Game
from gm_tracker.core.limits import POWER_AMOUNT, ROUNDS, SIGNED
from gm_tracker.core.powers import Contest, Harms, Imposes, Outcome, Power, Span, Summons, Use
from gm_tracker.core.records import Condition
from gm_tracker.core.typed.names import clean_name, fold
from gm_tracker.core.value import NamedAttack, Sheet

T = TypeVar("T", bound=Power | NamedAttack)


def _with(known: Sequence[T], old: str, new: T | None) -> list[T]:
    """`new` in the place of the one called `old`, or at the end."""
    others = [each for each in known if fold(each.name) != fold(old)]
    if new is None:
        return others
    if any(fold(each.name) == fold(new.name) for each in others):
        raise Refusal(Fault.LISTED_TWICE, field="name", name=new.name)
    at = next((at for at, each in enumerate(known) if each not in others), len(others))
    return [*others[:at], new, *others[at:]]


def with_power(game: Game, sheet: Sheet, power: Power | None, old: str = "") -> Sheet:
    """In place of `old`, or else of its namesake. None removes `old`."""
    name = old or (power.name if power else "")
    return game.with_powers(sheet, _with(game.powers(sheet), name, power))


def with_attack(game: Game, sheet: Sheet, attack: NamedAttack | None, old: str = "") -> Sheet:
    name = old or (attack.name if attack else "")
    return game.with_attacks(sheet, _with(game.attacks(sheet), name, attack))


def check_condition(game: Game, sheet: Sheet | None, condition: Condition) -> None:
    clean_name(condition.name)
    if condition.builtin and condition.name not in game.conditions:
        raise Refusal(Fault.NO_MATCH, text=condition.name)
    check_lasting(game, condition)
    for effect in condition.effects:
        EFFECT.check(effect.amount)
    if condition.attack and sheet is not None:
        game.check(game.with_attacks(game.with_powers(sheet, ()), [condition.attack]))


def check_powers(game: Game, sheet: Sheet) -> None:
    """The forms make none of these mistakes, but a roster can hold anything."""
    for power in game.powers(sheet):
        clean_name(power.name)
        if power.statistics is not None:
            game.check(power.statistics)
        if power.use and not _is_usable(game, sheet, power, power.use):
            raise Refusal(Fault.UNUSABLE_POWER, field="powers", name=power.name)


def _is_usable(game: Game, sheet: Sheet, power: Power, use: Use) -> bool:
    def is_sound(outcome: Outcome) -> bool:
        if isinstance(outcome, Imposes):
            check_condition(
                game,
                sheet,
                replace(outcome.condition, is_for_one_roll=outcome.span is Span.ONE_ROLL),
            )
            return outcome.rounds == ROUNDS.clamp(outcome.rounds)
        if isinstance(outcome, Summons):
            return power.statistics is not None
        kinds = game.harms if isinstance(outcome, Harms) else game.healings
        return outcome.kind in kinds and outcome.amount == POWER_AMOUNT.clamp(outcome.amount)

    is_priced = all(n == POWER_AMOUNT.clamp(n) for n in use.price.values())
    is_rollable = use.roll is None or (
        use.roll.number == SIGNED.clamp(use.roll.number)
        and bool(use.roll.own or use.roll.contest is Contest.RESISTED)
        and bool(use.roll.theirs or use.roll.contest is Contest.OWN)
        and game.can_roll(use.roll)
    )
    has_action = use.action in (None, *game.actions)
    return has_action and is_priced and is_rollable and all(map(is_sound, use.outcomes))
