"""One fight played out with plain attacks, on sheets of its own, for the forecast."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from gm_tracker.core import order, turns
from gm_tracker.core.dice import Called, RandomDice
from gm_tracker.core.errors import Refusal
from gm_tracker.core.pausable import Pausable
from gm_tracker.core.records import Character, Side, Turn
from gm_tracker.core.state import State
from gm_tracker.core.targets import is_enemy
from gm_tracker.games.vault.rules import combat, karma
from gm_tracker.games.vault.rules.checks import (
    SIDES,
    Check,
    CheckRoll,
    check_karma,
    reroll,
    roll_check,
)
from gm_tracker.games.vault.rules.damage import Blow, loss, roll_damage
from gm_tracker.games.vault.rules.settings import settings_of
from gm_tracker.games.vault.rules.sheets import Npc, Stalker, sheet_of
from gm_tracker.games.vault.rules.wounds import take_damage

MOST_ROUNDS = 100
WORTH_KARMA = Fraction(1, 4)
_PAIRS_REMEMBERED = 20_000


class Ending(Enum):
    WON = auto()
    LOST = auto()
    UNDECIDED = auto()


class Outcome(NamedTuple):
    ending: Ending
    rounds: int
    fallen: frozenset[int]
    karma_spent: dict[int, int]


class _Opening(NamedTuple):
    """What stays the same whenever one combatant attacks another."""

    check: Check | None
    """None between two non-player characters, where the attack is known to hit."""
    is_duel: bool
    dice: int
    blows: tuple[Blow, ...]


def fighters(state: State) -> list[Character]:
    """Those in the fight who are standing. A hazard has no attack, and a neutral no side."""
    present = state.characters(member for slot in state.order.slots for member in slot)
    armed = (each for each in present if each.sheet is not None and each.side is not Side.NEUTRAL)
    return [each for each in armed if state.can_act(each.id)]


def _worst_total(check: Check) -> int:
    """The lowest result is the first that leaves room for every die at or under it."""
    results = range(1, check.dice * SIDES + 1)
    fits = (r for r in results if sum(r // face for face in range(1, SIDES + 1)) >= check.dice)
    return next(fits) + check.bonus


class Battlefield:
    """What every playing of a fight shares. It only reads the state."""

    def __init__(self, state: State) -> None:
        self.state, self.settings = state, settings_of(state)
        self.cast = {each.id: each for each in fighters(state)}
        self.initiative_checks = {
            member: combat.initiative_check(each)
            for member, each in self.cast.items()
            if isinstance(each.sheet, Stalker)
        }
        self.opening = lru_cache(_PAIRS_REMEMBERED)(self._opening)

    def _opening(self, attacker_id: int, target_id: int) -> _Opening | None:
        """None if no throw of the dice could make this attack wound."""
        attacker, target = self.cast[attacker_id], self.cast[target_id]
        mine, theirs = sheet_of(attacker), sheet_of(target)
        strike = combat.Strike(attacker.who, ranged=isinstance(mine, Npc) and mine.ranged)
        dice, blows = combat.damage_dice(attacker), combat.aim(self.state, strike, [target_id])
        if combat.why_not(attacker, target) or not loss(
            dice * blows[0].cap.value, blows[0].resistance
        ):
            return None
        check = None
        if isinstance(theirs, Stalker):
            check = combat.defence_check(target, attacker)
            worst = roll_check(check, Called(_worst_total(check)))
            can_hit = worst.failed if isinstance(mine, Npc) else _can_hit(attacker, target, [worst])
        elif isinstance(mine, Stalker):
            check, can_hit = combat.attack_check(attacker, [target], ()), _can_hit(attacker, target)
        else:
            can_hit = combat.suggests_hit(mine, theirs)
        is_duel = isinstance(mine, Stalker) and isinstance(theirs, Stalker)
        return _Opening(check, is_duel, dice, blows) if can_hit else None


def _can_hit(attacker: Character, target: Character, defences: Sequence[CheckRoll] = ()) -> bool:
    check = combat.attack_check(attacker, [target], defences)
    return not roll_check(check, Called(check.most)).failed


class SimulatedFight:
    def __init__(self, field: Battlefield, generator: Random) -> None:
        self._field, self._generator, self._dice = field, generator, RandomDice(generator)
        self._sheets = {member: sheet_of(each) for member, each in field.cast.items()}
        self._spent: dict[int, int] = {}
        self._fallen: set[int] = set()
        self._enemies = [member for member, each in field.cast.items() if is_enemy(each)]
        self._party = [member for member, each in field.cast.items() if not is_enemy(each)]
        self._slots = field.state.order.slots

    def play(self) -> Pausable[Outcome]:
        """The round that is under way counts as the first."""
        first = max(self._field.state.round, 1)
        for played in range(1, MOST_ROUNDS + 1):
            anyone_attacked = False
            for member in self._round(first + played - 1):
                anyone_attacked |= self._take_turn(member)
                if not (self._enemies and self._party):
                    return self._outcome(Ending.LOST if self._enemies else Ending.WON, played)
                yield
            is_whole_round = played > 1 or not self._field.state.round
            if is_whole_round and not anyone_attacked:
                break
        return self._outcome(Ending.UNDECIDED, played)

    def _is_standing(self, member: int) -> bool:
        return member in self._sheets and member not in self._fallen

    def _round(self, number: int) -> Iterator[int]:
        """Those who attack in a round, each as its turn comes."""
        state, major = self._field.state, self._field.state.game.actions[0]
        is_under_way = number == state.round
        turn, acting = (state.turn, turns.acting(state)) if is_under_way else (Turn(0), ())
        if turns.needs_initiative(state, number, self._is_standing):
            self._roll_initiative()
            turn, acting = replace(turn, current=None), ()
        elif number in state.turn.ahead:
            self._slots = order.as_kept(state, state.turn.ahead[number])
        for slot in (acting, *turns.queue(turn, self._slots, self._is_standing)):
            for member in slot:
                if self._is_standing(member) and not (is_under_way and state.spent(member, major)):
                    yield member

    def _outcome(self, ending: Ending, rounds: int) -> Outcome:
        return Outcome(ending, rounds, frozenset(self._fallen), self._spent)

    def _roll_initiative(self) -> None:
        state, checks = self._field.state, self._field.initiative_checks
        results = {
            member: roll_check(checks[member], self._dice).total
            for member in order.rollers(state, self._is_standing)
        }
        self._slots = order.ranked(state, self._slots, order.shared_in_groups(self._slots, results))

    def _take_turn(self, member: int) -> bool:
        """Whether there was anyone whom `member` could wound."""
        at_random = is_enemy(self._field.cast[member])
        foes = self._party if at_random else self._enemies
        left = list(foes) if at_random else sorted(foes, key=self._vitality)
        while left:
            target = left.pop(self._generator.randrange(len(left)) if at_random else 0)
            if opening := self._field.opening(member, target):
                if self._hits(member, target, opening):
                    self._wound(target, opening, foes)
                return True
        return False

    def _vitality(self, member: int) -> int:
        return self._sheets[member].vitality or 0

    def _hits(self, attacker: int, target: int, opening: _Opening) -> bool:
        if opening.check is None:
            return True
        roll = self._roll(opening.check)
        if opening.is_duel:
            cast = self._field.cast
            roll = self._roll(combat.attack_check(cast[attacker], [cast[target]], [roll]))
        return bool(combat.hit_by(roll))

    def _roll(self, check: Check) -> CheckRoll:
        roll = roll_check(check, self._dice)
        if not roll.failed:
            return roll
        assert check.who is not None
        member = check.who.id
        sheet, spent = self._sheets[member], self._spent.get(member, 0)
        assert isinstance(sheet, Stalker)
        held = (sheet.karma or 0) - spent
        while held and self._may_spend(roll, held):
            advice = karma.advice_for(roll)
            if advice.chance < WORTH_KARMA:
                break
            roll = reroll(roll, advice.rethrow, self._dice)
        self._spent[member] = spent + roll.karma
        return roll

    def _may_spend(self, roll: CheckRoll, held: int) -> bool:
        try:
            check_karma(roll, held, self._field.settings)
        except Refusal:
            return False
        return True

    def _wound(self, target: int, opening: _Opening, side: list[int]) -> None:
        (blow,) = roll_damage(None, opening.dice, opening.blows, self._dice).blows
        hurt = take_damage(self._sheets[target], blow.damage, self._field.settings)
        self._sheets[target] = hurt
        if not self._field.state.game.can_act(hurt):
            self._fallen.add(target)
            side.remove(target)
