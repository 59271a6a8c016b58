"""Initiative, Defense and attacks (B1 to B3)."""

from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from gm_tracker.core.dice.throws import Called, Source, Throw
from gm_tracker.core.errors import Refusal
from gm_tracker.core.fight.attacks import attacks_of, last_used
from gm_tracker.core.figures import Figure, Ignored, affected
from gm_tracker.core.log.events import Roll
from gm_tracker.core.records import Character, Who
from gm_tracker.core.state import State
from gm_tracker.core.value import Value
from gm_tracker.games.requiem.rules import numbers
from gm_tracker.games.requiem.rules.errors import RequiemFault
from gm_tracker.games.requiem.rules.health import (
    Damage,
    burns,
    downgrades,
    is_gone,
    through_armour,
    wound_penalty,
)
from gm_tracker.games.requiem.rules.holds import is_pinned
from gm_tracker.games.requiem.rules.pools import Plan, Purpose, Term
from gm_tracker.games.requiem.rules.rolls import SIDES, PoolRoll
from gm_tracker.games.requiem.rules.sheets import (
    UNARMED,
    RequiemSheet,
    Style,
    Weapon,
    own_initiative,
    sheet_of,
)

# What a round tallies for each combatant, beside the action and the move.
DEFENDED, DODGING, ALL_OUT, VITAE_SPENT = "defended", "dodging", "all_out", "vitae"

_ATTACK_TRAITS = {
    Style.BRAWL: ("strength", "brawl"),
    Style.WEAPONRY: ("strength", "weaponry"),
    Style.THROWN: ("dexterity", "athletics"),
    Style.FIREARMS: ("dexterity", "firearms"),
}
FIGHTING_SKILLS = tuple(skill for _attribute, skill in _ATTACK_TRAITS.values())


class InitiativeRoll(Roll, frozen=True, kw_only=True, tag="initiative_roll"):
    who: Who
    modifier: int
    total: int
    figure: Figure | None = None
    """The wound penalty, if an effect lifts it."""

    @property
    def roller(self) -> Who:
        return self.who

    @property
    def stands_alone(self) -> bool:
        return True


class Hit(Value, frozen=True):
    target: Who
    successes: int
    """The attack's, less those of a Dodge."""
    points: int
    damage: Damage
    """What is left after armour and a vampire's downgrade."""
    ballistic: int
    armour: int
    downgraded: bool
    burnt: bool = False


def initiative_modifier(sheet: RequiemSheet) -> int:
    """B1: less the penalties of the weapon in hand and of wounds."""
    in_hand = sheet.weapons[0].initiative if sheet.weapons else 0
    return own_initiative(sheet) - in_hand - wound_penalty(sheet)


def roll_initiative(who: Who, modifier: int, throw: Throw) -> InitiativeRoll:
    if isinstance(throw, Called):
        return InitiativeRoll(
            faces=(), source=Source.CALLED, who=who, modifier=modifier, total=throw.total
        )
    faces = throw.throw(1, SIDES)
    return InitiativeRoll(
        faces=faces, source=throw.source, who=who, modifier=modifier, total=faces[0] + modifier
    )


def weapons(state: State, character: Character) -> list[Weapon]:
    """The last used first, or else the one in hand."""
    return attacks_of(state, character, [UNARMED])


def is_improvised(weapon: Weapon) -> bool:
    return not weapon.name and not weapon.pool


def within_reach(state: State, character: Character) -> list[Weapon]:
    """With those on no sheet that it has used in this fight, the last used first."""
    known, used = weapons(state, character), last_used(state, character.id)
    again = (e for e in used if isinstance(e, Weapon) and (e in known or is_improvised(e)))
    return list(dict.fromkeys((*again, *known)))


def in_hand(state: State, character: Character) -> Weapon:
    return weapons(state, character)[0]


def _can_defend(state: State, member: int) -> bool:
    is_open = state.spent(member, ALL_OUT) or is_pinned(state, member)
    return state.is_standing(member) and not is_open


def defense_left(state: State, member: int, ignored: Ignored = ()) -> int:
    """B2: 1 less for each attack that it was applied to, and none after an all-out attack."""
    if not _can_defend(state, member):
        return 0
    full = numbers.defense(state, state.character(member)).ignoring(ignored).value
    return max(full - state.spent(member, DEFENDED), 0)


def meets_defense(weapon: Weapon) -> bool:
    return weapon.style is not Style.FIREARMS


def can_dodge(state: State, member: int, weapon: Weapon) -> bool:
    return meets_defense(weapon) and _can_defend(state, member)


def defense_against(
    state: State, weapon: Weapon, targets: Iterable[int], ignored: Ignored = ()
) -> int:
    """The highest Defense among `targets`, who are those that do not dodge."""
    defenses = (defense_left(state, target, ignored) for target in targets)
    return max(defenses, default=0) if meets_defense(weapon) else 0


def attack_terms(sheet: RequiemSheet, weapon: Weapon) -> tuple[Term, ...]:
    return weapon.pool or (_ATTACK_TRAITS[weapon.style] if sheet.pool is None else ("pool",))


def suits(weapon: Weapon, pool: Sequence[Term]) -> bool:
    """Whether the pool has the skill that this weapon is used with."""
    return _ATTACK_TRAITS[weapon.style][1] in pool


def attack_plan(
    state: State,
    attacker: Who,
    weapon: Weapon,
    targets: Sequence[Who],
    dodging: Collection[Who],
    ignored: Ignored,
) -> Plan:
    """Damage follows at once, so the effects on it and on armour are named with this roll."""
    character, victims = state.character(attacker.id), state.characters(who.id for who in targets)
    defending = [each for each in victims if each.who not in dodging and meets_defense(weapon)]
    figures = affected(
        *(numbers.defense(state, each) for each in defending),
        numbers.damage(state, character, weapon),
        *(numbers.armour(state, each) for each in victims),
    )
    terms = attack_terms(sheet_of(character), weapon)
    return Plan(
        who=attacker,
        terms=terms,
        stands_for=_ATTACK_TRAITS[weapon.style] if terms == ("pool",) else (),
        purpose=Purpose.ATTACK,
        defense=defense_against(state, weapon, (each.id for each in defending), ignored),
        figures=tuple(each.ignoring(ignored) for each in figures),
    )


def dodge_plan(state: State, who: Who, ignored: Ignored = ()) -> Plan:
    """B2: twice Defense."""
    figures = affected(numbers.defense(state, state.character(who.id)).ignoring(ignored))
    dice = 2 * defense_left(state, who.id, ignored)
    return Plan(who=who, terms=(dice,), purpose=Purpose.DODGE, figures=figures)


def check_hurtable(target: Character) -> None:
    sheet = sheet_of(target)
    if is_gone(sheet):
        raise Refusal(RequiemFault.ALREADY_GONE, name=target.name, status=sheet.status)


def blow(
    state: State, target: Character, weapon: Weapon, points: int, ignored: Ignored = ()
) -> Hit:
    """B3: this is the one blow. Attacks, volleys, powers and `T` all come here."""
    check_hurtable(target)
    sheet = replace(sheet_of(target), armour=numbers.armour(state, target).ignoring(ignored).value)
    ballistic = sheet.ballistic if weapon.style is Style.FIREARMS else 0
    left = through_armour(points, weapon, sheet)
    is_burnt = burns(sheet, weapon) and left.aggravated > 0
    is_downgraded = downgrades(sheet, weapon)
    return Hit(target.who, 0, points, left, ballistic, sheet.armour, is_downgraded, is_burnt)


def hits(
    state: State,
    targets: Sequence[Character],
    weapon: Weapon,
    attack: PoolRoll,
    dodges: Sequence[PoolRoll],
    points: int | None = None,
) -> tuple[Hit, ...]:
    """B3: a hit deals its successes plus the weapon's modifier, unless the GM gives `points`."""
    dodged, plan = {dodge.roller: dodge.successes for dodge in dodges}, attack.pool.plan
    changed = (each.value for each in plan.figures if each.number == numbers.DAMAGE)
    bonus = next(changed, weapon.damage) + sum(each.damage for each in attack.activations)
    landed = []
    for target in targets:
        if (successes := attack.successes - dodged.get(target.who, 0)) > 0:
            dealt = max(successes + bonus, 0) if points is None else points
            hit = blow(state, target, weapon, dealt, plan.ignored)
            landed.append(replace(hit, successes=successes))
    return tuple(landed)
