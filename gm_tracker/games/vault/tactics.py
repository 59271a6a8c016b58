"""The Vault in a forecast: its rules' own checks and blows, with their exact odds."""

from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from functools import partial
from itertools import pairwise

from gm_tracker.core.dice.chances import Chances
from gm_tracker.core.dice.throws import Called
from gm_tracker.core.errors import Refusal
from gm_tracker.core.forecast.tactics import Cost, Known, Odds, Result, paying
from gm_tracker.core.powers import Contest, Harms, Power
from gm_tracker.core.progress import Pausable
from gm_tracker.core.records import Character
from gm_tracker.core.state import State
from gm_tracker.core.value import NamedAttack, Settings, Sheet, Value
from gm_tracker.games.vault.flows import powers
from gm_tracker.games.vault.rules import combat, karma, odds, wounds
from gm_tracker.games.vault.rules.checks import (
    Check,
    CheckRoll,
    Threshold,
    offers_karma,
    roll_check,
)
from gm_tracker.games.vault.rules.combat import Strike
from gm_tracker.games.vault.rules.damage import loss
from gm_tracker.games.vault.rules.damage_odds import damage_chances
from gm_tracker.games.vault.rules.errors import VaultFault
from gm_tracker.games.vault.rules.settings import VaultSettings, settings_of
from gm_tracker.games.vault.rules.sheets import Npc, Stalker, Weapon, as_vault, sheet_of
from gm_tracker.games.vault.text import terms

WORTH_KARMA = Fraction(1, 4)
_TRAITS = (
    *(*combat.ATTACK_TRAITS, *combat.DEFENCE_TRAITS),
    *(*combat.DAMAGE_TRAITS, *combat.VICTIM_TRAITS),
)


class _Damage(Value, frozen=True):
    amount: int
    resistance: int | None
    """With None, the amount is Vitality that is lost outright."""

    def __call__(self, sheet: Sheet, settings: Settings) -> Sheet:
        assert isinstance(settings, VaultSettings)
        if self.resistance is None:
            return wounds.lose_vitality(as_vault(sheet), self.amount, settings)
        return wounds.take_damage(as_vault(sheet), self.amount, settings, self.resistance)


def _rerolls(sheet: Sheet, settings: Settings) -> int:
    """Unknown Karma counts as none."""
    assert isinstance(settings, VaultSettings)
    return karma.rerolls_in_hand(sheet.karma or 0, settings) if isinstance(sheet, Stalker) else 0


def _against_them(results: Sequence[Result]) -> list[Result]:
    """The target's own roll works for the attacker when it fails."""
    return [
        Result(each.chance, each.theirs, each.own, each.rolled, not each.successes)
        for each in results
    ]


class VaultTactics:
    reserve = "karma"

    def __init__(self) -> None:
        self._tries, self._chances = Known[list[Fraction]](), Known[Chances]()

    def lacking(self, character: Character) -> Sequence[str]:
        return [terms.trait(each) for each in combat.missing(character, dict.fromkeys(_TRAITS))]

    def endurance(self, sheet: Sheet, settings: Settings) -> int:
        """A Vessel that absorbs a blow counts as a point."""
        assert isinstance(settings, VaultSettings)
        is_shielded = isinstance(sheet, Npc) and sheet.vessel and settings.vessel_absorbs
        return max(as_vault(sheet).vitality or 0, 1) + bool(is_shielded)

    def injuries(self, sheet: Sheet) -> Hashable:
        return as_vault(sheet).vitality, isinstance(sheet, Npc) and sheet.vessel

    def as_roller(self, sheet: Sheet, settings: Settings) -> Hashable:
        return _rerolls(sheet, settings)

    def as_target(self, sheet: Sheet, settings: Settings) -> Hashable:
        return _rerolls(sheet, settings)

    def initiative(self, state: State, character: Character) -> Pausable[Chances]:
        return self._totals(combat.initiative_check(state, character))

    def at_turn(self, state: State, character: Character) -> Odds:
        yield
        return [Result(1)]

    def weapons(self, state: State, character: Character) -> Sequence[NamedAttack]:
        return combat.weapons(state, character)

    def _totals(self, check: Check) -> Pausable[Chances]:
        return self._chances.of(("totals", check.dice, check.bonus), partial(odds.totals, check))

    def tries(self, state: State, check: Check) -> Pausable[list[Fraction]]:
        """Give the chance to have succeeded after each try that is worth making."""
        settings, goal = settings_of(state), check.thresholds[0].value
        rerolls = 0
        if check.who and offers_karma(check, settings):
            rerolls = _rerolls(sheet_of(state.character(check.who.id)), settings)

        def work() -> Pausable[list[Fraction]]:
            chances = [odds.success(check, goal)]
            for more in (yield from karma.with_karma(check, goal, rerolls)) if rerolls else ():
                if chances[-1] == 1 or more - chances[-1] < WORTH_KARMA * (1 - chances[-1]):
                    break
                chances.append(more)
            return chances

        return self._tries.of((check.dice, goal - check.bonus, rerolls), work)

    def _roll(self, state: State, check: Check) -> Odds:
        tries, rolled = (yield from self.tries(state, check)), (roll_check(check, Called(0)),)
        return [
            *(
                Result(float(now - before), paying("karma", spent), rolled=rolled, successes=1)
                for spent, (before, now) in enumerate(pairwise([Fraction(), *tries]))
            ),
            Result(float(1 - tries[-1]), paying("karma", len(tries) - 1), rolled=rolled),
        ]

    def _opposed(self, state: State, theirs: Check, own: Callable[[CheckRoll], Check]) -> Odds:
        results = []
        for total, chance in (yield from self._totals(theirs)).items():
            first = roll_check(theirs, Called(total))
            results += Result(float(chance), rolled=(first,)).then(
                (yield from self._roll(state, own(first)))
            )
        return results

    def attack(
        self, state: State, attacker: Character, target: Character, weapon: NamedAttack
    ) -> Odds:
        assert isinstance(weapon, Weapon)
        strike = Strike.of(attacker.who, weapon)
        blows = yield from self._blow(state, strike, target)
        rolls = yield from self._to_hit(state, strike, attacker, target)
        return [
            result for each in rolls for result in (each.then(blows) if each.successes else [each])
        ]

    def _to_hit(self, state: State, strike: Strike, attacker: Character, target: Character) -> Odds:
        attacking = partial(combat.attack_check, state, strike, [target])
        match isinstance(attacker.sheet, Stalker), isinstance(target.sheet, Stalker):
            case True, True:
                defence = combat.defence_check(state, target, strike)
                return (yield from self._opposed(state, defence, lambda first: attacking([first])))
            case True, False:
                return (yield from self._roll(state, attacking(())))
            case False, True:
                defence = combat.defence_check(state, target, strike)
                return _against_them((yield from self._roll(state, defence)))
        called = combat.fixed_numbers(state, strike, target)
        return [Result(1, rolled=called, successes=combat.suggests_hit(*called))]

    def _blow(self, state: State, strike: Strike, target: Character) -> Odds:
        dice, (blow,) = combat.damage_dice(state, strike), combat.aim(state, strike, [target.id])
        thrown = partial(damage_chances, dice.value, blow.cap.value)
        chances = yield from self._chances.of(("damage", dice.value, blow.cap.value), thrown)
        alike: dict[tuple[bool, int], list[int]] = {}
        for amount in chances:  # Amounts that come to the same loss make one row of the table.
            alike.setdefault((amount > 0, loss(amount, blow.resistance)), []).append(amount)
        return [
            Result(
                sum(float(chances[each]) for each in amounts),
                theirs=Cost(wounds=(_Damage(amounts[0], blow.resistance),)),
                rolled=(dice, blow),
            )
            for amounts in alike.values()
        ]

    def power_roll(self, state: State, user: Character, target: Character, power: Power) -> Odds:
        assert power.use and power.use.roll
        roll = power.use.roll
        own = partial(powers.power_check, state, user, roll.own)
        if roll.contest is Contest.OWN:
            return (yield from self._roll(state, own([Threshold(roll.number)])))
        force = powers.force_of(state, user, power.name, roll.number)
        if isinstance(target.sheet, Stalker):
            theirs = partial(powers.power_check, state, target, powers.resisted_by(roll))
            if roll.contest is Contest.RESISTED:
                return _against_them((yield from self._roll(state, theirs([force]))))
            return (
                yield from self._opposed(
                    state, theirs([]), lambda first: own([Threshold(first.total)])
                )
            )
        if (trait := powers.fixed_trait(state, target, str(roll.theirs[0]))) is None:
            raise Refusal(VaultFault.TRAIT_MISSING, name=target.name)
        if roll.contest is Contest.RESISTED:
            return [Result(1, successes=powers.overcomes(force, trait))]
        return (yield from self._roll(state, own([trait])))

    def power_blow(
        self, state: State, user: Character, target: Character, harm: Harms, amount: int
    ) -> Odds:
        strike, lost = powers.power_strike(user, harm, amount)
        if not lost:
            return (yield from self._blow(state, strike, target))
        combat.check_blow(state, strike, [target.id])
        return [Result(1, theirs=Cost(wounds=(_Damage(lost, None),)))]
