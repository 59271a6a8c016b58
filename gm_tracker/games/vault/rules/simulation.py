"""One fight played out for the forecast, by the same turns and effects as a real one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from fractions import Fraction
from itertools import chain, filterfalse
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from gm_tracker.core.dice.throws import Called, RandomDice
from gm_tracker.core.fight import conditions, effects, order, turns
from gm_tracker.core.fight.targets import is_enemy
from gm_tracker.core.figures import Figure
from gm_tracker.core.log.events import Recurred
from gm_tracker.core.progress import Pausable
from gm_tracker.core.records import Character, Place, Record, Side, key_of
from gm_tracker.core.state import Draft, State
from gm_tracker.games.vault.rules import combat, karma
from gm_tracker.games.vault.rules.checks import (
    SIDES,
    Check,
    CheckRoll,
    offers_karma,
    reroll,
    roll_check,
    why_no_karma,
)
from gm_tracker.games.vault.rules.damage import Blow, loss, roll_damage
from gm_tracker.games.vault.rules.settings import settings_of
from gm_tracker.games.vault.rules.sheets import Stalker, sheet_of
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
    """What stays the same whenever one attacks another under the same conditions."""

    strike: combat.Strike
    check: Check | None
    """None between two non-player characters, where the attack is known to hit."""
    is_duel: bool
    dice: Figure
    blows: tuple[Blow, ...]
    called: tuple[Figure, ...]


def fighters(state: State) -> list[Character]:
    """Those in the fight who are standing. A hazard has no attack, and a neutral no side."""
    present = state.characters(state.order.members)
    armed = (each for each in present if each.sheet is not None and each.side is not Side.NEUTRAL)
    return [each for each in armed if state.can_act(each.id)]


def _worst_total(check: Check) -> int:
    """The lowest result is the first that leaves room for every die at or under it."""
    results = range(1, check.dice * SIDES + 1)
    fits = (r for r in results if sum(r // face for face in range(1, SIDES + 1)) >= check.dice)
    return next(fits) + check.bonus


class Battlefield:
    """What every playing of a fight shares."""

    def __init__(self, state: State) -> None:
        self.settings = settings_of(state)
        self.cast = {each.id: each for each in fighters(state)}
        self.state = _only_the_fight(state)
        self.has_brief_conditions = any(
            each.is_for_one_roll for member in self.cast for each in state.conditions(member)
        )
        self.has_turn_effects = any(effects.recurring(state, each) for each in state.present)
        self._openings: dict[object, _Opening | None] = {}

    def opening(self, state: State, attacker: int, target: int) -> _Opening | None:
        """With the first of its attacks that could wound, if it has one."""
        # Conditions only ever end here, so their names tell which are left.
        borne = (state.conditions(attacker), state.conditions(target))
        key = (attacker, target, *(tuple(each.name for each in some) for some in borne))
        if key not in self._openings:
            if len(self._openings) > _PAIRS_REMEMBERED:
                self._openings.clear()
            mine, theirs = self.cast[attacker], self.cast[target]
            strikes = (combat.Strike.of(mine.who, each) for each in combat.weapons(state, mine))
            openings = (_opening(state, each, theirs) for each in strikes)
            self._openings[key] = next(filter(None, openings), None)
        return self._openings[key]


def _only_the_fight(state: State) -> State:
    """Each playing copies the state, which must not cost more with a large library."""
    present, fight = set(state.present), state.fight_id
    kept: list[Record] = [state.campaign, state.fight, state.order, state.turn]
    kept += state.characters(present | set(state.campaign.regulars))
    kept += (each for each in state.every(Place) if each.fight == fight)
    return State(state.game, {key_of(each): each for each in kept}, state.next_id)


def _opening(state: State, strike: combat.Strike, target: Character) -> _Opening | None:
    """None if no throw of the dice could make this attack wound."""
    attacker = state.character(strike.attacker.id)
    if combat.objection(state, strike, [target.id]):
        return None
    dice, blows = combat.damage_dice(state, strike), combat.aim(state, strike, [target.id])
    most = loss(dice.value * blows[0].cap.value, blows[0].resistance)
    if not most:
        return None
    attacks, defends = (isinstance(each.sheet, Stalker) for each in (attacker, target))
    check, called = None, tuple[Figure, ...]()
    if defends:
        check = combat.defence_check(state, target, strike)
        worst = roll_check(check, Called(_worst_total(check)))
        can_hit = (
            _can_reach(combat.attack_check(state, strike, [target], [worst]))
            if attacks
            else worst.failed
        )
    elif attacks:
        check = combat.attack_check(state, strike, [target], ())
        can_hit = _can_reach(check)
    else:
        called = combat.fixed_numbers(state, strike, target)
        can_hit = combat.suggests_hit(*called)
    return _Opening(strike, check, attacks and defends, dice, blows, called) if can_hit else None


def _can_reach(check: Check) -> bool:
    return not roll_check(check, Called(check.most)).failed


class SimulatedFight:
    def __init__(self, field: Battlefield, generator: Random) -> None:
        self._field, self._generator, self._dice = field, generator, RandomDice(generator)
        self._draft = Draft(field.state)
        self._spent: Counter[int] = Counter()
        self._enemies = [member for member, each in field.cast.items() if is_enemy(each)]
        self._party = [member for member, each in field.cast.items() if not is_enemy(each)]

    def play(self) -> Pausable[Outcome]:
        """The round that is under way counts as the first."""
        draft, first = self._draft, max(self._draft.round, 1)
        if draft.round and turns.needs_initiative(draft, draft.round, draft.can_act):
            turns.retake_initiative(draft, self._initiative())
        last_stirred = draft.round
        while True:
            played = max(draft.round - first + 1, 1)
            if ending := self._ending():
                return self._outcome(ending, played)
            # A whole round in which nothing was tried or lost, with nothing left to run out.
            is_stalled = draft.round > last_stirred + 1 and not conditions.any_timed(draft)
            if is_stalled or played > MOST_ROUNDS:
                return self._outcome(Ending.UNDECIDED, min(played, MOST_ROUNDS))
            for member in self._next_to_act():
                if self._take_turn(member):
                    last_stirred = draft.round
                yield
            if self._ending() is None and self._pass_turn():
                last_stirred = draft.round

    def _next_to_act(self) -> list[int]:
        """Passing each turn is slow, so unless something hangs on that, the rest of the round."""
        draft = self._draft
        members = list(turns.acting(draft))
        if members and not (self._field.has_turn_effects or conditions.any_timed(draft)):
            members += chain.from_iterable(
                turns.queue(draft.turn, draft.order.slots, draft.can_act)
            )
            draft.put(replace(draft.turn, acted=frozenset(draft.present)))
        return members

    def _standing(self, side: Sequence[int]) -> Iterator[int]:
        return filter(self._draft.is_standing, side)

    def _ending(self) -> Ending | None:
        if not any(self._standing(self._party)):
            return Ending.LOST
        return None if any(self._standing(self._enemies)) else Ending.WON

    def _outcome(self, ending: Ending, rounds: int) -> Outcome:
        fallen = frozenset(filterfalse(self._draft.is_standing, self._field.cast))
        return Outcome(ending, rounds, fallen, self._spent)

    def _pass_turn(self) -> bool:
        """Whether a recurring effect changed a sheet."""
        draft = self._draft
        draft.logged.clear()
        turns.advance(draft, self._initiative() if turns.initiative_is_due(draft) else None)
        return any(isinstance(event, Recurred) for event in draft.logged)

    def _initiative(self) -> dict[int, int]:
        draft = self._draft
        return {
            each.id: roll_check(combat.initiative_check(draft, each), self._dice).total
            for each in draft.characters(order.rollers(draft))
        }

    def _take_turn(self, member: int) -> bool:
        """Whether there was anyone whom `member` could wound."""
        draft = self._draft
        is_ready = member in self._field.cast and effects.takes_turns(draft, member)
        if not is_ready or draft.spent(member, draft.game.actions[0]):
            return False
        at_random = is_enemy(self._field.cast[member])
        left = list(self._standing(self._party if at_random else self._enemies))
        if not at_random:
            left.sort(key=self._vitality)
        while left:
            target = left.pop(self._generator.randrange(len(left)) if at_random else 0)
            if opening := self._field.opening(draft, member, target):
                self._attack(target, opening)
                return True
        return False

    def _vitality(self, member: int) -> int:
        return sheet_of(self._draft.character(member)).vitality or 0

    def _attack(self, target: int, opening: _Opening) -> None:
        draft, victim = self._draft, self._field.cast[target]
        rolls = [self._roll(opening.check)] if opening.check else []
        if opening.is_duel:
            rolls.append(self._roll(combat.attack_check(draft, opening.strike, [victim], rolls)))
        used: tuple[object, ...] = (*rolls, *opening.called)
        if not rolls or combat.hit_by(rolls[-1]):
            (blow,) = roll_damage(None, opening.dice.value, opening.blows, self._dice).blows
            victim, settings = draft.character(target), self._field.settings
            hurt = take_damage(sheet_of(victim), blow.damage, settings, blow.resistance)
            draft.put(replace(victim, sheet=hurt))
            used += (opening.dice, blow)
        if self._field.has_brief_conditions:
            conditions.use_up(draft, used)

    def _roll(self, check: Check) -> CheckRoll:
        roll = roll_check(check, self._dice)
        if not (roll.failed and offers_karma(check, self._field.settings)):
            return roll
        assert check.who is not None
        stalker = self._draft.character(check.who.id)
        assert isinstance(stalker.sheet, Stalker)
        held = stalker.sheet.karma or 0
        while not why_no_karma(roll, held, self._field.settings):
            advice = karma.advice_for(roll)
            if advice.chance < WORTH_KARMA:
                break
            roll = reroll(roll, advice.rethrow, self._dice)
        if roll.karma:
            self._spent[stalker.id] += roll.karma
            self._draft.put(replace(stalker, sheet=replace(stalker.sheet, karma=held - roll.karma)))
        return roll
