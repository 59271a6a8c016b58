"""Requiem in a forecast: its rules' own pools and blows, with their exact odds."""

from collections.abc import Hashable, Sequence

from msgspec.structs import replace

from gm_tracker.core.dice.chances import Chances, formula_chances
from gm_tracker.core.dice.formulas import Formula, Term
from gm_tracker.core.forecast.tactics import FREE, Cost, Known, Odds, Result, paying
from gm_tracker.core.powers import Harms, Power
from gm_tracker.core.progress import Pausable
from gm_tracker.core.records import Character
from gm_tracker.core.state import Draft, State
from gm_tracker.core.value import NamedAttack, Settings, Sheet, Value
from gm_tracker.games.requiem.rules import combat, health, numbers, pools, powers, rolls, thirst
from gm_tracker.games.requiem.rules.actions import marked_on
from gm_tracker.games.requiem.rules.health import Damage
from gm_tracker.games.requiem.rules.odds import pool_odds, success_chances
from gm_tracker.games.requiem.rules.pools import Plan, Pool
from gm_tracker.games.requiem.rules.settings import RequiemSettings, settings_of
from gm_tracker.games.requiem.rules.sheets import (
    Status,
    Weapon,
    as_requiem,
    boxes,
    sheet_of,
    willpower,
)


class _Marks(Value, frozen=True):
    damage: Damage

    def __call__(self, sheet: Sheet, settings: Settings) -> Sheet:
        return health.take_damage(as_requiem(sheet), self.damage)


def _faints(sheet: Sheet, settings: Settings) -> Sheet:
    return replace(as_requiem(sheet), status=Status.UNCONSCIOUS)


def _pool(state: State, plan: Plan) -> Pool:
    """A count of Beast dice that has yet to be given is taken as none."""
    assert plan.who
    sheet = sheet_of(state.character(plan.who.id))
    if thirst.beast_dice(sheet, settings_of(state)) is None:
        state = Draft(state)
        state.put_sheet(plan.who.id, replace(sheet, beast_dice=0))
    return pools.build_pool(state, plan)


def _with_willpower(plan: Plan, roller: Character) -> Plan:
    return replace(plan, willpower=willpower(sheet_of(roller)) > 0)


class RequiemTactics:
    reserve = "willpower"

    def __init__(self) -> None:
        self._odds = Known[list[tuple[int, bool, float]]]()

    def lacking(self, character: Character) -> Sequence[str]:
        """Every trait has a usual value."""
        return ()

    def endurance(self, sheet: Sheet, settings: Settings) -> int:
        """A box takes bashing, and then lethal."""
        own = as_requiem(sheet)
        return max(2 * (boxes(own) - health.wounds(own).total) + own.bashing, 1)

    def injuries(self, sheet: Sheet) -> Hashable:
        return health.wounds(as_requiem(sheet))

    def as_roller(self, sheet: Sheet, settings: Settings) -> Hashable:
        assert isinstance(settings, RequiemSettings)
        own = as_requiem(sheet)
        return health.wound_penalty(own), willpower(own) > 0, thirst.beast_dice(own, settings)

    def as_target(self, sheet: Sheet, settings: Settings) -> Hashable:
        return None

    def initiative(self, state: State, character: Character) -> Pausable[Chances]:
        modifier = combat.initiative_modifier(sheet_of(character))
        modifier += numbers.wounds(state, character).change
        return formula_chances(Formula((Term(1, rolls.SIDES),), modifier))

    def at_turn(self, state: State, character: Character) -> Odds:
        if not health.must_roll_to_stay_conscious(sheet_of(character)):
            return [Result(1)]
        plan = pools.consciousness_plan(character.who, sheet_of(character))
        return [
            each if each.successes else each._replace(own=Cost(wounds=(_faints,)))
            for each in (yield from self._roll(state, plan))
        ]

    def weapons(self, state: State, character: Character) -> Sequence[NamedAttack]:
        return combat.weapons(state, character)

    def _roll(self, state: State, plan: Plan) -> Odds:
        """A Bestial failure costs Willpower too."""
        pool = _pool(state, plan)
        roll, key = rolls.begin(pool), (pool.dice, pool.beast, pool.is_chance)

        def work() -> Pausable[list[tuple[int, bool, float]]]:
            chances = yield from success_chances(roll)
            bestial = (yield from pool_odds(roll, 1)).bestial_failure
            chances[0] -= bestial
            return [(0, True, float(bestial)), *((n, False, float(p)) for n, p in chances.items())]

        return [
            Result(chance, paying("willpower", plan.willpower + is_bestial), FREE, (roll,), count)
            for count, is_bestial, chance in (yield from self._odds.of(key, work))
        ]

    def attack(
        self, state: State, attacker: Character, target: Character, weapon: NamedAttack
    ) -> Odds:
        assert isinstance(weapon, Weapon)
        plan = combat.attack_plan(state, attacker.who, weapon, [target.who], (), ())
        worn, results = (combat.DEFENDED,) * combat.meets_defense(weapon), []
        for each in (yield from self._roll(state, _with_willpower(plan, attacker))):
            (roll,) = each.rolled
            assert isinstance(roll, rolls.PoolRoll)
            hits = combat.hits(state, [target], weapon, replace(roll, successes=each.successes), ())
            marks = tuple(_Marks(hit.damage) for hit in hits)
            results.append(each._replace(theirs=Cost(wounds=marks, tallies=worn)))
        return results

    def power_roll(self, state: State, user: Character, target: Character, power: Power) -> Odds:
        assert power.use and power.use.roll
        results = [Result(1, successes=powers.UNROLLED)]
        for plan in powers.plans(state, user, power.use.roll, [target]):
            if plan.who == user.who:
                results = yield from self._roll(state, _with_willpower(plan, user))
            else:
                theirs = [
                    Result(each.chance, FREE, each.own, each.rolled, -each.successes)
                    for each in (yield from self._roll(state, plan))
                ]
                results = [result for each in results for result in each.then(theirs)]
        return results

    def power_blow(
        self, state: State, user: Character, target: Character, harm: Harms, amount: int
    ) -> Odds:
        yield
        left = marked_on(state, powers.damage((target.who,), harm, amount), target)
        return [Result(1, theirs=Cost(wounds=(_Marks(left),)))]
