"""Attacks, alone or as a volley: the targets, the rolls, and the damage (V9 to V13)."""

from collections import Counter
from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import partial
from typing import Any

from msgspec.structs import replace

from gm_tracker.core.errors import Refusal
from gm_tracker.core.events import Event
from gm_tracker.core.records import Character, Who
from gm_tracker.core.state import Action, State
from gm_tracker.games.vault.flows.damage_throw import damage_answers, throw_damage
from gm_tracker.games.vault.flows.rolling import check_answers, roll_check
from gm_tracker.games.vault.flows.traits import require
from gm_tracker.games.vault.rules import combat
from gm_tracker.games.vault.rules.actions import apply_attack, drop_mask
from gm_tracker.games.vault.rules.checks import Check, CheckRoll, Purpose
from gm_tracker.games.vault.rules.combat import Attack, Strike
from gm_tracker.games.vault.rules.damage import DamageRoll
from gm_tracker.games.vault.rules.sheets import Npc, sheet_of
from gm_tracker.play.choices import ChoiceQuestion, Navigation
from gm_tracker.play.flow import Asker
from gm_tracker.play.flows.attacks import (
    DESCRIPTION,
    TARGETS,
    ask_targets,
    ask_volley_targets,
    describe,
)
from gm_tracker.play.flows.volley import land_together
from gm_tracker.play.options import Option
from gm_tracker.text.language import _
from gm_tracker.text.refusals import explain


class _Remedy(Enum):
    """For an attack on a Shadow that V16 forbids."""

    OVERRULE = auto()
    DROP_MASK = auto()


def prefers_range(character: Character) -> bool:
    return isinstance(character.sheet, Npc) and character.sheet.ranged


def attack(ask: Asker, attacker: int, ranged: bool) -> Action:
    character, description = ask.state.character(attacker), describe(ask)
    targets = ask_targets(ask, character, ranged)
    planned = _plan(ask, Strike(character.who, ranged), targets, description, is_alone=True)
    with ask.supposing(partial(drop_mask, member=attacker) if planned.drops_mask else None):
        (rolled,) = _roll_to_hit(ask, [planned])
        _require_for_damage(ask, [rolled])
        return _with_damage(ask, rolled)


def volley(ask: Asker, attackers: Sequence[int]) -> Action:
    """All the defences, then the damage of each hit. The blows land in order."""
    description, targets = describe(ask), ask_volley_targets(ask, attackers)
    planned = [
        _plan(ask, Strike(each.who, prefers_range(each)), [target], description)
        for each, target in zip(ask.state.characters(attackers), targets, strict=True)
    ]
    rolled = _roll_to_hit(ask, planned)
    _require_for_damage(ask, rolled)
    blows = [
        (each.strike.attacker.id, each.targets[0].id, partial(_with_damage, ask, each))
        for each in rolled
    ]
    return land_together(ask, blows)


def _plan(
    ask: Asker, strike: Strike, targets: Sequence[int], description: str, is_alone: bool = False
) -> Attack:
    state = ask.state
    attacker, remedy = state.character(strike.attacker.id), None
    for target in state.characters(targets):
        combat.check_hurtable(target)
        if refusal := combat.why_not(attacker, target):
            remedy = _ask_remedy(ask, refusal, is_alone and sheet_of(attacker).masked)
    return Attack(
        strike=strike,
        targets=state.who(targets),
        description=description,
        overruled=remedy is _Remedy.OVERRULE,
        drops_mask=remedy is _Remedy.DROP_MASK,
    )


def _ask_remedy(ask: Asker, refusal: Refusal, can_drop_mask: bool) -> _Remedy:
    options: list[Option[Any]] = [
        Option(_("Choose another target"), Navigation.BACK),
        Option(_("Overrule, and attack anyway"), _Remedy.OVERRULE),
    ]
    if can_drop_mask:
        options.append(Option(_("Drop the Mask, and attack"), _Remedy.DROP_MASK))
    question = ChoiceQuestion(
        key="overrule", caption=_("Not allowed"), offer=options, note=explain(refusal)
    )
    return _Remedy(ask(question))


def _roll_to_hit(ask: Asker, attacks: Sequence[Attack]) -> list[Attack]:
    """The GM calls what no player rolls. Each Stalker defends, then each Stalker attacks."""
    state, karma_spent = ask.state, Counter[int]()
    attacks = [replace(each, hit=_called_hits(ask, each)) for each in attacks]
    require(ask, (who.id for each in attacks for who in each.targets), combat.DEFENCE_TRAITS)
    require(ask, (each.strike.attacker.id for each in attacks), combat.ATTACK_TRAITS)

    def roll(attack: Attack, check: Check) -> CheckRoll:
        return roll_check(ask, _line(attack.strike.attacker, check), check, karma_spent)

    def with_rolls(
        attacks: Sequence[Attack], due: Callable[[State, Attack], list[Check]]
    ) -> list[Attack]:
        asked = [(each, check) for each in attacks for check in due(state, each)]
        rolled = list(zip(asked, ask.each(partial(roll, *each) for each in asked), strict=True))
        return [
            _with(each, [roll for (of, _check), roll in rolled if of is each]) for each in attacks
        ]

    return with_rolls(with_rolls(attacks, combat.defences_due), combat.attack_rolls_due)


def _with(attack: Attack, rolled: Sequence[CheckRoll]) -> Attack:
    hit = {*attack.hit, *(who for roll in rolled for who in combat.hit_by(roll))}
    in_order = tuple(who for who in attack.targets if who in hit)
    return replace(attack, rolls=(*attack.rolls, *rolled), hit=in_order)


def _line(attacker: Who, check: Check) -> str:
    return f"{check.purpose}/{attacker.id}/{check.who.id if check.who else 0}"


def _called_hits(ask: Asker, attack: Attack) -> tuple[Who, ...]:
    """Between two non-player characters."""
    attacker = ask.state.character(attack.strike.attacker.id)
    hit = []
    for target in ask.state.characters(who.id for who in attack.targets):
        mine, theirs = attacker.sheet, target.sheet
        if not (isinstance(mine, Npc) and isinstance(theirs, Npc)):
            continue
        question = ChoiceQuestion(
            key=f"call/{attacker.id}/{target.id}",
            caption=_("Your call on {name}").format(name=target.name),
            offer=[Option(_("Hit"), True), Option(_("Miss"), False)],
            default=combat.suggests_hit(mine, theirs),
            note=_("Attack {attack} against Defence {defence}").format(
                attack=mine.attack, defence=theirs.defence
            ),
        )
        if ask(question):
            hit.append(target.who)
    return tuple(hit)


def _require_for_damage(ask: Asker, attacks: Sequence[Attack]) -> None:
    require(ask, (each.strike.attacker.id for each in attacks if each.hit), combat.DAMAGE_TRAITS)
    require(ask, (who.id for each in attacks for who in each.hit), combat.VICTIM_TRAITS)


def _with_damage(ask: Asker, attack: Attack, note: str = "") -> Action:
    attacker = attack.strike.attacker.id
    if attack.hit and (dice := combat.damage_dice(ask.state.character(attacker))):
        victims = [who.id for who in attack.hit]
        strike, roll = throw_damage(ask, f"damage/{attacker}", attack.strike, dice, victims, note)
        attack = replace(attack, strike=strike or attack.strike, damage=roll)
    return partial(apply_attack, attack=attack)


def attack_answers(attack: Attack) -> dict[str, object]:
    attacker = attack.strike.attacker.id
    earlier: dict[str, object] = {
        TARGETS: tuple(who.id for who in attack.targets),
        DESCRIPTION: attack.description,
        "overrule": _Remedy.DROP_MASK
        if attack.drops_mask
        else _Remedy.OVERRULE
        if attack.overruled
        else None,
        **{f"call/{attacker}/{who.id}": who in attack.hit for who in attack.targets},
    }
    for roll in attack.rolls:
        line = _line(attack.strike.attacker, roll.check)
        moved = next((each.circumstances for each in roll.check.thresholds), 0)
        earlier |= {**check_answers(line, roll), f"{line}/moved": moved}
    if attack.damage:
        earlier |= damage_answers(f"damage/{attacker}", attack.strike, attack.damage)
    return earlier


def answers_of_rolls(events: Sequence[Event]) -> dict[str, object]:
    """A volley's lines whose target had fallen left only their dice in the log."""
    earlier: dict[str, object] = {}
    for roll in events:
        if isinstance(roll, CheckRoll) and roll.check.purpose is Purpose.DEFENCE:
            for attacker in filter(None, (each.against for each in roll.check.thresholds)):
                earlier |= check_answers(_line(attacker, roll.check), roll)
        elif isinstance(roll, DamageRoll) and roll.who:
            earlier |= damage_answers(f"damage/{roll.who.id}", None, roll)
    return earlier
