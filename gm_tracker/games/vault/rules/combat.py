"""Who rolls what in an attack (V6, V9, V10), and the blows that follow (V11)."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from gm_tracker.core.conditions import builtin_conditions
from gm_tracker.core.errors import Refusal
from gm_tracker.core.events import Event
from gm_tracker.core.records import Character, Who
from gm_tracker.core.state import State
from gm_tracker.core.value import Value
from gm_tracker.games.vault.rules.checks import Check, CheckRoll, Purpose, Threshold
from gm_tracker.games.vault.rules.damage import Blow, Cap, DamageRoll, cap_for
from gm_tracker.games.vault.rules.errors import VaultFault
from gm_tracker.games.vault.rules.natures import can_be_hurt, may_attack
from gm_tracker.games.vault.rules.sheets import Npc, Stalker, sheet_of, trait

INITIATIVE_TRAITS = ("dexterity",)
ATTACK_TRAITS = ("dexterity", "attack")
DEFENCE_TRAITS = ("dexterity", "defend")
DAMAGE_TRAITS = ("strength",)
VICTIM_TRAITS = ("resistance", "vitality")


class Strike(Value, frozen=True):
    """How a blow is dealt."""

    attacker: Who
    ranged: bool = False
    mortal_weapon: bool = False


class Attack(Event, frozen=True, kw_only=True, tag="attack"):
    """A whole exchange, from the choice of targets to the damage."""

    strike: Strike
    targets: tuple[Who, ...]
    rolls: tuple[CheckRoll, ...] = ()
    """Each check as it stood in the end, after any Karma."""
    hit: tuple[Who, ...] = ()
    damage: DamageRoll | None = None
    description: str = ""
    overruled: bool = False
    """The GM allowed an attack on a Shadow that V16 forbids."""
    drops_mask: bool = False
    """The attacker took off its Mask first, which V16 then allows."""

    @property
    def dealer(self) -> Who:
        return self.strike.attacker

    @property
    def victims(self) -> tuple[Who, ...]:
        return self.hit


def missing(character: Character, traits: Iterable[str]) -> list[str]:
    sheet = character.sheet
    return [name for name in traits if isinstance(sheet, Stalker) and trait(sheet, name) is None]


def known(character: Character, name: str) -> int:
    sheet = sheet_of(character)
    if not isinstance(sheet, Stalker):
        raise Refusal(VaultFault.NOT_A_STALKER, name=character.name)
    value = trait(sheet, name)
    if value is None:
        raise Refusal(VaultFault.TRAIT_MISSING, name=character.name)
    return value


def check_for(
    stalker: Character,
    purpose: Purpose,
    attribute: str,
    skill: str | None = None,
    thresholds: Sequence[Threshold] = (),
) -> Check:
    return Check(
        dice=known(stalker, attribute),
        bonus=known(stalker, skill) if skill else 0,
        thresholds=tuple(thresholds),
        purpose=purpose,
        who=stalker.who,
        attribute=attribute,
        skill=skill,
    )


def initiative_check(stalker: Character) -> Check:
    """V6: Dexterity, with no skill."""
    return check_for(stalker, Purpose.INITIATIVE, "dexterity")


def attack_check(
    attacker: Character, targets: Sequence[Character], defences: Sequence[CheckRoll]
) -> Check:
    """V9: one roll against each Defence. A Stalker's Defence is the total that it just rolled."""
    rolled = {roll.check.who: roll.total for roll in defences}
    thresholds = [
        Threshold(
            target.sheet.defence if isinstance(target.sheet, Npc) else rolled[target.who],
            target.who,
            "defence",
        )
        for target in targets
    ]
    return check_for(attacker, Purpose.ATTACK, "dexterity", "attack", thresholds)


def defence_check(defender: Character, attacker: Character) -> Check:
    """V10: against a fixed Attack. Against another Stalker there is no threshold yet."""
    sheet = attacker.sheet
    thresholds = [Threshold(sheet.attack, attacker.who, "attack")] if isinstance(sheet, Npc) else []
    return check_for(defender, Purpose.DEFENCE, "dexterity", "defend", thresholds)


def hit_by(roll: CheckRoll) -> tuple[Who, ...]:
    """An attack hits when it succeeds (V9); a defender is hit when it fails (V10)."""
    check = roll.check
    if check.purpose is Purpose.DEFENCE:
        return (check.who,) if check.who and roll.failed else ()
    judged = zip(check.thresholds, roll.verdicts, strict=True)
    return tuple(each.against for each, reached in judged if reached and each.against)


def suggests_hit(attacker: Npc, target: Npc) -> bool:
    return attacker.attack >= target.defence


def check_hurtable(target: Character) -> None:
    sheet = sheet_of(target)
    if not can_be_hurt(sheet):
        raise Refusal(VaultFault.ALREADY_DOWN, name=target.name, status=sheet.status)


def why_not(attacker: Character, target: Character) -> Refusal | None:
    """V16: what forbids this attack, unless the GM overrules it."""
    mine = sheet_of(attacker)
    if may_attack(mine, sheet_of(target)):
        return None
    fault = VaultFault.SHADOW_FOR_MASKED if mine.masked else VaultFault.SHADOW_FOR_MORTAL
    return Refusal(fault, name=attacker.name, target=target.name)


def damage_dice(attacker: Character) -> int:
    """V11: a Stalker's Strength, or a non-player character's Damage."""
    sheet = sheet_of(attacker)
    return sheet.damage if isinstance(sheet, Npc) else known(attacker, "strength")


def aim(state: State, strike: Strike | None, targets: Iterable[int]) -> tuple[Blow, ...]:
    """Each target's cap and Resistance. Damage that nobody deals has the plain cap."""
    blows = []
    for target in state.characters(targets):
        sheet, cap = sheet_of(target), Cap()
        if strike:
            cap = cap_for(
                sheet_of(state.character(strike.attacker.id)),
                sheet,
                builtin_conditions(state, strike.attacker.id),
                ranged=strike.ranged,
                mortal_weapon=strike.mortal_weapon,
            )
        blows.append(Blow(target.who, cap, sheet.full_resistance or known(target, "resistance")))
    return tuple(blows)


def overruled(blow: Blow, by: int) -> Blow:
    return replace(blow, cap=blow.cap.moved(by))


def defences_due(state: State, attack: Attack) -> list[Check]:
    """V10: each Stalker who is attacked defends."""
    attacker = state.character(attack.strike.attacker.id)
    targets = state.characters(who.id for who in attack.targets)
    return [defence_check(each, attacker) for each in targets if isinstance(each.sheet, Stalker)]


def attack_rolls_due(state: State, attack: Attack) -> list[Check]:
    """V9: once the defences are in, a Stalker who attacks rolls."""
    attacker = state.character(attack.strike.attacker.id)
    if not isinstance(attacker.sheet, Stalker):
        return []
    defences = [roll for roll in attack.rolls if roll.check.purpose is Purpose.DEFENCE]
    return [attack_check(attacker, state.characters(who.id for who in attack.targets), defences)]
