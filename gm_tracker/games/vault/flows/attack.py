"""Attacks, alone or as a volley: the targets, the rolls, and the damage (V9 to V13)."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain

from msgspec.structs import replace

from gm_tracker.core.fight import conditions, volleys
from gm_tracker.core.fight.attacks import as_it_is_now
from gm_tracker.core.figures import Figure, affected
from gm_tracker.core.records import Character, Who
from gm_tracker.core.state import Action, Draft, State
from gm_tracker.core.value import NamedAttack
from gm_tracker.games.vault.flows.blow import Remedy, ask_remedy, throw_damage
from gm_tracker.games.vault.flows.rolling import roll_check
from gm_tracker.games.vault.flows.traits import require
from gm_tracker.games.vault.rules import combat
from gm_tracker.games.vault.rules.actions import apply_attack, drop_mask
from gm_tracker.games.vault.rules.checks import Check, CheckRoll
from gm_tracker.games.vault.rules.combat import Attack, Strike
from gm_tracker.games.vault.rules.damage import HIGH_MORALE
from gm_tracker.games.vault.rules.sheets import Weapon
from gm_tracker.games.vault.text.numbers import weapon_name
from gm_tracker.games.vault.text.rolls import effect_reasons
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.flows.attacks import (
    ask_targets,
    ask_volley_targets,
)
from gm_tracker.play.flows.description import describe
from gm_tracker.play.flows.effects import ignored
from gm_tracker.play.flows.volley import land_together
from gm_tracker.play.questions.adjustments import Switch
from gm_tracker.play.questions.choices import ChoiceQuestion
from gm_tracker.play.questions.keys import Key, path
from gm_tracker.play.questions.options import Option
from gm_tracker.text.language import _
from gm_tracker.text.rich import join

_WEAPON, _CALL = Key("weapon", Weapon), Key("call", bool)
_IN_GROUP = Key("in_group", bool)


def attack(ask: Asker, attacker: int, ranged: bool, weapon: NamedAttack | None) -> Action:
    assert isinstance(weapon, Weapon | None)
    ranged = weapon.ranged if weapon else ranged
    character, description = ask.state.character(attacker), describe(ask)
    targets = ask_targets(ask, character, ranged)
    planned = _plan(
        ask, _strike(ask, character, ranged, weapon), targets, description, is_alone=True
    )
    with ask.supposing(partial(drop_mask, member=attacker) if planned.drops_mask else None):
        (rolled,) = _roll_to_hit(ask, [planned], ranged)
        _require_for_damage(ask, [rolled])
        return _with_damage(ask, rolled, ranged)


def volley(ask: Asker, attackers: Sequence[int]) -> Action:
    """All the defences, then the damage of each hit. The blows land in order."""
    description, aims = describe(ask), ask_volley_targets(ask, attackers)
    planned = [
        _plan(ask, _strike(ask, ask.state.character(attacker), None), [target], description)
        for attacker, target in aims.items()
    ]
    rolled = _roll_to_hit(ask, planned, None)
    _require_for_damage(ask, rolled)
    return land_together(
        ask,
        [
            (each.strike.attacker.id, each.targets[0].id, partial(_volley_damage, ask, each))
            for each in rolled
        ],
    )


def _volley_damage(ask: Asker, attack: Attack, note: str) -> Action:
    """V12: whether they fight as a group is the GM's call, made once for them all."""
    is_on, own = ask.setting(_IN_GROUP, False), attack.strike.attacker.id
    switch = Switch(
        key=_IN_GROUP,
        hotkey="G",
        label=_("Are they in a group? Cap +1"),
        value=not is_on,
        is_on=is_on,
        is_likely=True,
    )
    counts = set(HIGH_MORALE).isdisjoint(conditions.builtin_conditions(ask.state, own))
    attack = replace(attack, strike=replace(attack.strike, in_group=is_on))
    return _with_damage(ask, attack, None, note, [switch] * counts)


def _strike(
    ask: Asker, attacker: Character, ranged: bool | None, weapon: Weapon | None = None
) -> Strike:
    known = combat.weapons(ask.state, attacker, ranged)
    chosen = ask.lasting_setting(_WEAPON.of(attacker.id), weapon or known[0])
    return Strike.of(attacker.who, as_it_is_now(known, chosen) or known[0])


def _next_weapon(state: State, strike: Strike, ranged: bool | None) -> list[Switch]:
    """One key goes round the attacks of this range."""
    weapons = combat.weapons(state, state.character(strike.attacker.id), ranged)
    if len(weapons) < 2:
        return []
    at = weapons.index(strike.weapon) + 1 if strike.weapon in weapons else 0
    return [
        Switch(
            key=_WEAPON.of(strike.attacker.id),
            hotkey="Q",
            label=weapon_name(strike.weapon),
            value=weapons[at % len(weapons)],
            is_on=bool(strike.weapon.name),
            is_likely=True,
        )
    ]


def _plan(
    ask: Asker, strike: Strike, targets: Sequence[int], description: str, is_alone: bool = False
) -> Attack:
    remedy = ask_remedy(ask, strike, targets, may_drop_mask=is_alone)
    return Attack(
        strike=strike,
        targets=ask.state.who(targets),
        description=description,
        overruled=remedy is Remedy.OVERRULE,
        drops_mask=remedy is Remedy.DROP_MASK,
    )


def _roll_to_hit(ask: Asker, attacks: Sequence[Attack], ranged: bool | None) -> list[Attack]:
    """The GM calls what no player rolls. Each Stalker defends, then each Stalker attacks.

    In a volley `ranged` is None, since each has its own range.
    """
    karma_spent = Counter[int]()
    require(ask, (who.id for each in attacks for who in each.targets), combat.DEFENCE_TRAITS)
    require(ask, (each.strike.attacker.id for each in attacks), combat.ATTACK_TRAITS)
    moments = _moments(ask, attacks) if ranged is None else [ask.state]
    attacks = [_with_calls(ask, *each) for each in zip(moments, attacks, strict=True)]

    def ask_roll(state: State, attack: Attack, check: Check) -> CheckRoll:
        line, weapon = (
            _line(attack.strike.attacker, check),
            _next_weapon(state, attack.strike, ranged),
        )
        return roll_check(ask, line, check, karma_spent, weapon)

    def with_rolls(
        attacks: Sequence[Attack], due: Callable[[State, Attack], list[Check]]
    ) -> list[Attack]:
        timed = zip(moments, attacks, strict=True)
        asked = [(state, each, check) for state, each in timed for check in due(state, each)]
        rolled = list(zip(asked, ask.each(partial(ask_roll, *each) for each in asked), strict=True))
        return [
            _with(each, [roll for (_state, of, _check), roll in rolled if of is each])
            for each in attacks
        ]

    return with_rolls(with_rolls(attacks, combat.defences_due), combat.attack_rolls_due)


def _moments(ask: Asker, attacks: Sequence[Attack]) -> list[State]:
    """The fight as each attack finds it. In a volley, conditions end from one to the next."""
    draft, moments = Draft(ask.state), []
    for each in attacks:
        attacker = each.strike.attacker
        volleys.reach(draft, attacker.id)
        moments.append(draft.with_writes({}))
        due = (
            check.ignoring(ignored(ask, _line(attacker, check)))
            for check in combat.defences_due(draft, each)
        )
        conditions.use_up(draft, (*due, _called_figures(draft, each)))
    return moments


def _with(attack: Attack, rolled: Sequence[CheckRoll]) -> Attack:
    hit = {*attack.hit, *(who for roll in rolled for who in combat.hit_by(roll))}
    in_order = tuple(who for who in attack.targets if who in hit)
    return replace(attack, rolls=(*attack.rolls, *rolled), hit=in_order)


def _line(attacker: Who, check: Check) -> str:
    return path(check.purpose, attacker.id, check.who.id if check.who else 0)


def _called_figures(state: State, attack: Attack) -> tuple[Figure, ...]:
    pairs = (
        combat.fixed_numbers(state, attack.strike, each)
        for each in combat.uncontested(state, attack)
    )
    return affected(*chain.from_iterable(pairs))


def _with_calls(ask: Asker, state: State, attack: Attack) -> Attack:
    hit = []
    for target in combat.uncontested(state, attack):
        mine, theirs = combat.fixed_numbers(state, attack.strike, target)
        numbers = _("Attack {attack} against Defence {defence}").format(
            attack=mine.value, defence=theirs.value
        )
        question = ChoiceQuestion(
            key=_CALL.of(mine.who.id, target.id),
            caption=_("Your call on {name}").format(name=target.name),
            offer=[Option(_("Hit"), True), Option(_("Miss"), False)],
            default=combat.suggests_hit(mine, theirs),
            note=join([numbers, *effect_reasons([mine, theirs], mine.who)]),
        )
        if ask(question):
            hit.append(target.who)
    return replace(attack, hit=tuple(hit), figures=_called_figures(state, attack))


def _require_for_damage(ask: Asker, attacks: Sequence[Attack]) -> None:
    by_strength = (each for each in attacks if each.hit and each.strike.weapon.damage is None)
    require(ask, (each.strike.attacker.id for each in by_strength), combat.DAMAGE_TRAITS)
    require(ask, (who.id for each in attacks for who in each.hit), combat.VICTIM_TRAITS)


def _with_damage(
    ask: Asker, attack: Attack, ranged: bool | None, note: str = "", more: Sequence[Switch] = ()
) -> Action:
    strike, victims = attack.strike, [who.id for who in attack.hit]
    if victims and (dice := combat.damage_dice(ask.state, strike)).value:
        line = path("damage", strike.attacker.id)
        switches = [*_next_weapon(ask.state, strike, ranged), *more]
        dealt, roll = throw_damage(
            ask, line, strike, dice, victims, attack.overruled, note, switches
        )
        attack = replace(attack, strike=dealt or strike, damage=roll)
    elif victims:
        attack = replace(attack, figures=affected(*attack.figures, dice))
    return partial(apply_attack, attack=attack)
