"""Requiem's steps: each takes what the GM accepted and writes it to a draft."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from gm_tracker.core.characters import cast
from gm_tracker.core.characters.abilities import with_attack
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight import actions, attacks, conditions
from gm_tracker.core.fight.targets import check_targets, check_victims
from gm_tracker.core.figures import Figure, affected
from gm_tracker.core.limits import AMOUNT
from gm_tracker.core.log.events import Event, Healed
from gm_tracker.core.records import Character, Who
from gm_tracker.core.state import Draft, State
from gm_tracker.games.requiem.rules import combat, health, holds, numbers
from gm_tracker.games.requiem.rules.combat import ALL_OUT, DEFENDED, DODGING, Hit
from gm_tracker.games.requiem.rules.consequences import Accepted, accept, spend_vitae
from gm_tracker.games.requiem.rules.health import Burn, Damage
from gm_tracker.games.requiem.rules.pools import build_pool
from gm_tracker.games.requiem.rules.sheets import Harm, RequiemSheet, Weapon, sheet_of


class Rolled(Event, frozen=True, kw_only=True, tag="action"):
    """An action, with any taken at the same time (R7), and the roll that opposed it (R10)."""

    rolls: tuple[Accepted, ...]
    opposing: Accepted | None = None


class Attack(Event, frozen=True, kw_only=True, tag="attack"):
    attacker: Who
    targets: tuple[Who, ...]
    weapon: Weapon
    rolls: tuple[Accepted, ...] = ()
    """The attack, then any action taken at the same time."""
    dodging: tuple[Who, ...] = ()
    dodges: tuple[Accepted, ...] = ()
    hits: tuple[Hit, ...] = ()
    overruled: bool = False
    """The GM set the damage."""
    description: str = ""
    kept: Weapon | None = None
    """What the GM saved on the sheet with this step: the weapon, with the pool that was typed."""
    is_beside: bool = False
    """R7: it shares its action with the attack before it."""
    is_grab: bool = False
    """B10: a hit deals nothing, and begins a hold."""

    @property
    def narration(self) -> str:
        return self.description

    @property
    def dealer(self) -> Who:
        return self.attacker

    @property
    def victims(self) -> tuple[Who, ...]:
        return tuple(hit.target for hit in self.hits)


class Damaged(Event, frozen=True, tag="damage"):
    who: tuple[Who, ...]
    damage: Damage
    weapon: Weapon | None = None
    """With a weapon, armour and the downgrade apply. Without, it is marked as it is."""
    figures: tuple[Figure, ...] = ()
    """The armour that effects changed."""
    burn: Burn | None = None
    """With one, the kind of damage follows each victim, whatever its armour."""

    @property
    def victims(self) -> tuple[Who, ...]:
        return self.who


class Dodging(Event, frozen=True, tag="dodging"):
    who: tuple[Who, ...]
    starts: bool


class DefenseSet(Event, frozen=True, tag="defense_set"):
    who: Who
    before: int
    after: int


def apply_rolls(draft: Draft, rolled: Rolled) -> None:
    _check_pools(draft, rolled.rolls)
    draft.log(rolled)
    for accepted in filter(None, (*rolled.rolls, rolled.opposing)):
        accept(draft, accepted)
    conditions.use_up(draft, rolled)


def apply_attack(draft: Draft, attack: Attack) -> None:
    _check_legal(draft, attack)
    draft.log(attack)
    attacker, targets = attack.attacker.id, [who.id for who in attack.targets]
    if not attack.is_beside:
        actions.spend_attack(draft, attacker, targets)
    for accepted in attack.rolls + attack.dodges:
        accept(draft, accepted)
    if attack.rolls[0].roll.pool.plan.all_out:
        actions.set_tally(draft, attacker, ALL_OUT, 1)
    for who in attack.dodging:
        _start_dodging(draft, who.id)
    wear_defense(draft, attack.weapon, targets)
    for hit in attack.hits:
        hurt(draft, hit.target, hit.damage)
        if attack.is_grab:
            holds.begin(draft, attacker, hit.target.id)
    if attack.kept:
        sheet = sheet_of(draft.character(attacker))
        draft.put_sheet(attacker, with_attack(draft.game, sheet, attack.kept))
    used = attack.kept or attack.weapon
    first, *others = combat.within_reach(draft, draft.character(attacker))
    if used != first and (used in others or combat.is_improvised(used)) and not attack.is_grab:
        attacks.note_use(draft, attacker, used)
    conditions.use_up(draft, attack)


def wear_defense(draft: Draft, weapon: Weapon, targets: Sequence[int]) -> None:
    """B2: Defense drops by 1 for each attack that it is applied to."""
    for target in targets:
        if combat.meets_defense(weapon):
            actions.set_tally(draft, target, DEFENDED, draft.spent(target, DEFENDED) + 1)


def _check_pools(state: State, rolls: Sequence[Accepted]) -> None:
    pools = [each.roll.pool for each in rolls]
    if not pools or any(pool != build_pool(state, pool.plan) for pool in pools):
        raise Refusal(Fault.ILLEGAL_EXCHANGE)


def _check_legal(state: State, attack: Attack) -> None:
    members, weapon = [who.id for who in attack.targets], attack.weapon
    check_targets(state, attack.attacker.id, members)
    targets = state.characters(members)
    for target in targets:
        combat.check_hurtable(target)
    _check_pools(state, attack.rolls)
    if attack.rolls[0].roll.roller != attack.attacker:
        raise Refusal(Fault.ILLEGAL_EXCHANGE)
    roll, dodges = attack.rolls[0].roll, [each.roll for each in attack.dodges]
    points = attack.hits[0].points if attack.hits and (attack.overruled or attack.is_grab) else None
    plan = roll.pool.plan
    due = combat.attack_plan(
        state, attack.attacker, weapon, attack.targets, attack.dodging, plan.ignored
    )
    follows = (
        (plan.defense, plan.figures) == (due.defense, due.figures),
        all(
            who in attack.targets and combat.can_dodge(state, who.id, weapon)
            for who in attack.dodging
        ),
        [each.roller for each in dodges] == list(attack.dodging if roll.successes else ()),
        attack.hits == combat.hits(state, targets, weapon, roll, dodges, points),
    )
    if not all(follows):
        raise Refusal(Fault.ILLEGAL_EXCHANGE)


def _start_dodging(draft: Draft, member: int) -> None:
    """B2: it spends the action, once, and lasts for the round."""
    if not draft.spent(member, DODGING):
        actions.spend(draft, member, draft.game.actions[0])
        actions.set_tally(draft, member, DODGING, 1)


def set_dodging(draft: Draft, members: Sequence[int], starts: bool) -> None:
    if not draft.round:
        raise Refusal(Fault.NOT_STARTED)
    draft.log(Dodging(draft.who(members), starts))
    for member in members:
        if starts:
            _start_dodging(draft, member)
        else:
            actions.set_tally(draft, member, DODGING, 0)


def set_defense_left(draft: Draft, member: int, left: int) -> None:
    """For this round only."""
    character = draft.character(member)
    draft.log(DefenseSet(character.who, combat.defense_left(draft, member), left))
    actions.set_tally(draft, member, ALL_OUT, 0)
    actions.set_tally(draft, member, DEFENDED, numbers.defense(draft, character).value - left)


def apply_damage(draft: Draft, damaged: Damaged) -> None:
    check_victims(damaged.who)
    for harm in Harm:
        AMOUNT.check(getattr(damaged.damage, harm))
    victims = draft.characters(who.id for who in damaged.who)
    armours = [numbers.armour(draft, each) for each in victims]
    damaged = replace(damaged, figures=affected(*armours) if damaged.weapon else ())
    draft.log(damaged)
    for victim in victims:
        hurt(draft, victim.who, marked_on(draft, damaged, victim))
    conditions.use_up(draft, damaged)


def marked_on(state: State, damaged: Damaged, victim: Character) -> Damage:
    if damaged.burn:
        return health.burnt(sheet_of(victim), damaged.burn, damaged.damage.total)
    if damaged.weapon:
        return combat.blow(state, victim, damaged.weapon, damaged.damage.total).damage
    return damaged.damage


def hurt(draft: Draft, who: Who, damage: Damage) -> None:
    victim = draft.character(who.id)
    combat.check_hurtable(victim)
    sheet = sheet_of(victim)
    draft.put_sheet(
        who.id, health.take_damage(sheet, damage), health.before_upgrades(sheet, damage)
    )


def restore(
    draft: Draft, members: Sequence[int], change: Callable[[RequiemSheet], RequiemSheet]
) -> list[Who]:
    """Healing by hand, which does nothing for the dead. Gives those whom it helped."""
    everyone = draft.characters(members)
    living = [each for each in everyone if not health.is_gone(sheet_of(each))]
    helped = [each for each in living if change(sheet_of(each)) != each.sheet]
    if not helped:
        combat.check_hurtable(everyone[0])
        raise Refusal(Fault.NOTHING_TO_HEAL)
    draft.log(Healed(tuple(each.who for each in helped)))
    for each in helped:
        draft.put_sheet(each.id, change(sheet_of(each)))
    return [each.who for each in helped]


def heal_with_vitae(draft: Draft, members: Sequence[int], harm: Harm, points: int) -> None:
    """B7. Each pays for the boxes that it heals."""
    costs = {
        each.id: health.vitae_to_heal(sheet_of(each), harm, points)
        for each in draft.characters(members)
    }
    for who in restore(draft, members, lambda sheet: health.heal(sheet, harm, points)):
        spend_vitae(draft, who, costs[who.id])


def edit_each(
    draft: Draft, members: Sequence[int], change: Callable[[RequiemSheet], RequiemSheet]
) -> None:
    cast.edit(
        draft, *(replace(each, sheet=change(sheet_of(each))) for each in draft.characters(members))
    )


def take_in_hand(draft: Draft, member: int, weapon: Weapon) -> None:
    sheet = sheet_of(draft.character(member))
    others = (each for each in sheet.weapons if each != weapon)
    cast.edit_sheet(draft, member, replace(sheet, weapons=(weapon, *others)))
    attacks.note_use(draft, member, weapon)
