"""Changing the powers and attacks on a sheet, and refusing those that could not be used."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from gm_tracker.core.conditions import Condition
from gm_tracker.core.dice.formulas import read_formula
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight.effects import EFFECT, check_lasting
from gm_tracker.core.game import Game
from gm_tracker.core.limits import POWER_AMOUNT, ROUNDS, SIGNED
from gm_tracker.core.powers import (
    Contest,
    Harms,
    Imposes,
    Measured,
    Outcome,
    Power,
    Span,
    Summons,
    Use,
)
from gm_tracker.core.records import Character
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


def powers_of(game: Game, character: Character) -> tuple[Power, ...]:
    return game.powers(character.sheet) if character.sheet else character.powers


def with_power(game: Game, character: Character, power: Power | None, old: str = "") -> Character:
    """In place of `old`, or else of its namesake. None removes `old`."""
    powers = _with(powers_of(game, character), old or (power.name if power else ""), power)
    if character.sheet:
        return replace(character, sheet=game.with_powers(character.sheet, powers))
    check_powers(game, None, powers)
    return replace(character, powers=tuple(powers))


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


def check_powers(game: Game, sheet: Sheet | None, powers: Sequence[Power]) -> None:
    """The forms make none of these mistakes, but a roster can hold anything."""
    for power in powers:
        clean_name(power.name)
        if power.statistics is not None:
            game.check(power.statistics)
        if power.use and not _is_usable(game, sheet, power, power.use):
            raise Refusal(Fault.UNUSABLE_POWER, field="powers", name=power.name)


def _is_usable(game: Game, sheet: Sheet | None, power: Power, use: Use) -> bool:
    def is_sound(outcome: Outcome) -> bool:
        if isinstance(outcome, Imposes):
            check_condition(
                game,
                sheet,
                replace(outcome.condition, is_for_one_roll=outcome.span is Span.ONE_ROLL),
            )
            return outcome.rounds == ROUNDS.clamp(outcome.rounds)
        if isinstance(outcome, Summons):
            if outcome.creature and outcome.creature.sheet:
                game.check(outcome.creature.sheet)
            is_someone = outcome.creature or power.statistics is not None
            return bool(is_someone) and outcome.count == POWER_AMOUNT.clamp(outcome.count)
        kinds = game.harms if isinstance(outcome, Harms) else game.healings
        return outcome.kind in kinds and _is_measurable(game, use, outcome)

    is_priced = all(n == POWER_AMOUNT.clamp(n) for n in use.price.values())
    is_rollable = use.roll is None or (
        use.roll.number == SIGNED.clamp(use.roll.number)
        and bool(use.roll.own or use.roll.contest is Contest.RESISTED)
        and bool(use.roll.theirs or use.roll.contest is Contest.OWN)
        and game.can_roll(use.roll)
    )
    if sheet is None and (use.price or (use.roll and use.roll.contest is not Contest.RESISTED)):
        return False  # A hazard has nothing to pay or to roll with.
    has_action = use.action in (None, *game.actions)
    return has_action and is_priced and is_rollable and all(map(is_sound, use.outcomes))


def _is_measurable(game: Game, use: Use, outcome: Measured) -> bool:
    contest = use.roll.contest if use.roll else None
    if outcome.adds_successes and not has_successes(game, contest):
        return False
    if outcome.dice:
        read_formula(str(outcome.formula))  # It refuses dice that no GM could have typed.
    bounds = SIGNED if outcome.dice or outcome.adds_successes else POWER_AMOUNT
    return outcome.amount == bounds.clamp(outcome.amount)


def has_successes(game: Game, contest: Contest | None) -> bool:
    """Say whether the user of a power rolls some."""
    return game.counts_successes and contest not in (None, Contest.RESISTED)
