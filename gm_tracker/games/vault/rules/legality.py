"""Refusing an attack or a damage throw that the rules could not have given."""

from collections.abc import Sequence

from gm_tracker.core.dice.throws import Called, KnownDice, Source, check_called
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight.targets import check_targets
from gm_tracker.core.records import Who
from gm_tracker.core.state import State
from gm_tracker.games.vault.rules import combat
from gm_tracker.games.vault.rules.checks import Check, CheckRoll, Purpose, check_sound
from gm_tracker.games.vault.rules.combat import Attack, Strike
from gm_tracker.games.vault.rules.damage import DamageRoll, roll_damage
from gm_tracker.games.vault.rules.settings import settings_of


def _require(holds: bool) -> None:
    if not holds:
        raise Refusal(Fault.ILLEGAL_EXCHANGE)


def check_attack(state: State, attack: Attack) -> None:
    members = [who.id for who in attack.targets]
    check_targets(state, attack.strike.attacker.id, members)
    combat.check_blow(state, attack.strike, members, attack.overruled)
    attacker = state.character(attack.strike.attacker.id)
    weapon = attack.strike.weapon
    _require(not weapon.name or weapon in combat.weapons(state, attacker))
    due = combat.defences_due(state, attack)
    defences = [roll for roll in attack.rolls if roll.check.purpose is Purpose.DEFENCE]
    _require([roll.roller for roll in defences] == [check.who for check in due])
    due += combat.attack_rolls_due(state, attack)
    _require(len(attack.rolls) == len(due))
    for roll, check in zip(attack.rolls, due, strict=True):
        _check_roll(state, roll, check)
    rolled = {who for roll in attack.rolls for who in combat.hit_by(roll)}
    # Between two non-player characters, the hit is the GM's call.
    called = {each.who for each in combat.uncontested(state, attack)}
    _require(rolled <= set(attack.hit) <= rolled | called)
    if attack.damage:
        dice = combat.damage_dice(state, attack.strike).ignoring(attack.damage.ignored)
        _require(attack.damage.dice - attack.damage.extra == dice.value)
        check_damage(state, attack.damage, attack.strike, attack.hit, attack.overruled)
    else:
        _require(not attack.hit or not combat.damage_dice(state, attack.strike).value)


def _check_roll(state: State, roll: CheckRoll, due: Check) -> None:
    """The GM may have moved the threshold, changed the number of dice, and ignored effects."""
    made = roll.check
    _require(made == due.ignoring(made.ignored).moved(made.circumstances).with_extra(made.extra))
    check_sound(roll, settings_of(state))


def check_traits(state: State, roll: CheckRoll) -> None:
    """Of a check outside an attack, whose threshold is the GM's to choose."""
    check = roll.check
    if check.who and check.attribute:
        stalker = state.character(check.who.id)
        due = combat.check_for(state, stalker, check.purpose, check.attribute, check.skill)
        due = due.ignoring(check.ignored)
        _require((check.dice - check.extra, check.bonus) == (due.dice, due.bonus))
    check_sound(roll, settings_of(state))


def check_damage(
    state: State,
    roll: DamageRoll,
    strike: Strike | None,
    victims: Sequence[Who],
    is_overruled: bool,
) -> None:
    _require(bool(victims) and [blow.target for blow in roll.blows] == list(victims))
    aimed = combat.aim(state, strike, [who.id for who in victims], roll.ignored, is_overruled)
    blows = tuple(
        combat.overruled(blow, landed.cap.overruled)
        for blow, landed in zip(aimed, roll.blows, strict=True)
    )
    throw = Called(roll.blows[0].damage) if roll.source is Source.CALLED else KnownDice(roll.faces)
    check_called(throw, roll.dice * blows[0].cap.value)
    _require(roll_damage(roll.who, roll.dice, blows, throw).blows == roll.blows)
