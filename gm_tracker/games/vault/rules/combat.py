"""Who rolls what in an attack (V6, V9, V10), and the blows that follow (V11)."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from gm_tracker.core.errors import Refusal
from gm_tracker.core.fight import effects
from gm_tracker.core.fight.attacks import attacks_of
from gm_tracker.core.fight.conditions import builtin_conditions
from gm_tracker.core.figures import Figure, Ignored, if_affected
from gm_tracker.core.limits import DICE
from gm_tracker.core.log.events import Event
from gm_tracker.core.records import Character, Who
from gm_tracker.core.state import State
from gm_tracker.core.value import Value
from gm_tracker.games.vault.rules import numbers
from gm_tracker.games.vault.rules.checks import Check, CheckRoll, Purpose, Threshold
from gm_tracker.games.vault.rules.damage import CAPS, GROUPED, Blow, Cap, DamageRoll, cap_for
from gm_tracker.games.vault.rules.errors import VaultFault
from gm_tracker.games.vault.rules.natures import can_be_hurt, may_attack
from gm_tracker.games.vault.rules.sheets import Npc, Stalker, Weapon, sheet_of, trait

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
    weapon: Weapon = Weapon()
    in_group: bool = False
    """V12: the GM has said so of this blow, though the attacker has no such condition."""

    @staticmethod
    def of(attacker: Who, weapon: Weapon) -> "Strike":
        return Strike(attacker, weapon.ranged, weapon.mortal_weapon, weapon)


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
    figures: tuple[Figure, ...] = ()
    """Where effects counted though no dice fell: in the GM's call, or leaving no damage dice."""

    @property
    def narration(self) -> str:
        return self.description

    @property
    def dealer(self) -> Who:
        return self.strike.attacker

    @property
    def victims(self) -> tuple[Who, ...]:
        return self.hit


def missing(character: Character, traits: Iterable[str]) -> list[str]:
    sheet = character.sheet
    return [name for name in traits if isinstance(sheet, Stalker) and trait(sheet, name) is None]


def traits_needed(attribute: str, skill: str | None) -> list[str]:
    return [attribute, skill] if skill and skill in numbers.FIGHTING_SKILLS else [attribute]


def weapons(state: State, character: Character, ranged: bool | None = None) -> list[Weapon]:
    """Its attacks of one range, the usual one first. With no range, all that it would choose."""
    sheet = sheet_of(character)
    plain = Weapon(ranged=isinstance(sheet, Npc) and sheet.ranged if ranged is None else ranged)
    every = attacks_of(state, character, [plain])
    return [each for each in every if ranged in (None, each.ranged)]


def check_for(
    state: State,
    stalker: Character,
    purpose: Purpose,
    attribute: str,
    skill: str | None = None,
    thresholds: Sequence[Threshold] = (),
    own_bonus: int | None = None,
) -> Check:
    dice = numbers.dice(state, stalker, attribute)
    bonus = numbers.bonus(state, stalker, skill, own_bonus)
    return Check(
        dice=dice.value,
        bonus=bonus.value,
        thresholds=tuple(thresholds),
        purpose=purpose,
        who=stalker.who,
        attribute=attribute,
        skill=skill,
        is_untrained=own_bonus is None and bool(missing(stalker, filter(None, [skill]))),
        dice_figure=if_affected(dice),
        bonus_figure=if_affected(bonus),
    )


def initiative_check(state: State, stalker: Character) -> Check:
    """V6: Dexterity, with no skill. It is no check (V5), so an effect on all checks spares it."""
    whole = effects.figure_of(
        state, stalker, "dexterity", numbers.known(stalker, "dexterity"), DICE
    )
    dice = effects.lasting(state, whole)
    return Check(
        dice=dice.value,
        purpose=Purpose.INITIATIVE,
        who=stalker.who,
        attribute="dexterity",
        dice_figure=if_affected(dice),
    )


def attack_check(
    state: State, strike: Strike, targets: Sequence[Character], defences: Sequence[CheckRoll]
) -> Check:
    """V9: one roll against each Defence. A Stalker's Defence is the total that it just rolled."""
    rolled = {roll.check.who: roll.total for roll in defences}
    thresholds = [
        Threshold.of(numbers.defence(state, target), "defence")
        if isinstance(target.sheet, Npc)
        else Threshold(rolled[target.who], target.who, "defence")
        for target in targets
    ]
    attacker, bonus = state.character(strike.attacker.id), strike.weapon.bonus
    return check_for(state, attacker, Purpose.ATTACK, "dexterity", "attack", thresholds, bonus)


def defence_check(state: State, defender: Character, strike: Strike) -> Check:
    """V10: against a fixed Attack. Against another Stalker there is no threshold yet."""
    attacker, thresholds = state.character(strike.attacker.id), []
    if isinstance(attacker.sheet, Npc):
        thresholds.append(Threshold.of(numbers.attack(state, attacker, strike.weapon), "attack"))
    return check_for(state, defender, Purpose.DEFENCE, "dexterity", "defend", thresholds)


def hit_by(roll: CheckRoll) -> tuple[Who, ...]:
    """An attack hits when it succeeds (V9); a defender is hit when it fails (V10)."""
    check = roll.check
    if check.purpose is Purpose.DEFENCE:
        return (check.who,) if check.who and roll.failed else ()
    judged = zip(check.thresholds, roll.verdicts, strict=True)
    return tuple(each.against for each, reached in judged if reached and each.against)


def uncontested(state: State, attack: Attack) -> list[Character]:
    """The targets for which no player rolls."""
    if not isinstance(state.character(attack.strike.attacker.id).sheet, Npc):
        return []
    targets = state.characters(who.id for who in attack.targets)
    return [each for each in targets if isinstance(each.sheet, Npc)]


def fixed_numbers(state: State, strike: Strike, target: Character) -> tuple[Figure, Figure]:
    """The Attack and the Defence, between two non-player characters."""
    attacker = state.character(strike.attacker.id)
    return numbers.attack(state, attacker, strike.weapon), numbers.defence(state, target)


def suggests_hit(attack: Figure, defence: Figure) -> bool:
    return attack.value >= defence.value


def check_hurtable(target: Character) -> None:
    sheet = sheet_of(target)
    if not can_be_hurt(sheet):
        raise Refusal(VaultFault.ALREADY_DOWN, name=target.name, status=sheet.status)


def objection(state: State, strike: Strike, targets: Iterable[int]) -> Refusal | None:
    """V16: what forbids this blow, unless the GM overrules it."""
    attacker = state.character(strike.attacker.id)
    mine = sheet_of(attacker)
    for target in state.characters(targets):
        if not may_attack(mine, sheet_of(target)):
            fault = VaultFault.SHADOW_FOR_MASKED if mine.masked else VaultFault.SHADOW_FOR_MORTAL
            return Refusal(fault, name=attacker.name, target=target.name)
    return None


def check_blow(
    state: State, strike: Strike | None, targets: Sequence[int], is_overruled: bool = False
) -> None:
    for target in state.characters(targets):
        check_hurtable(target)
    if strike and not is_overruled and (refusal := objection(state, strike, targets)):
        raise refusal


def damage_dice(state: State, strike: Strike) -> Figure:
    return numbers.damage_dice(state, state.character(strike.attacker.id), strike.weapon)


def aim(
    state: State,
    strike: Strike | None,
    targets: Sequence[int],
    ignored: Ignored = (),
    is_overruled: bool = False,
) -> tuple[Blow, ...]:
    """This is the one blow: who may deal it, and each target's cap and Resistance.

    Attacks, volleys, powers, `T` and the forecast all come here. Damage that nobody deals has the
    plain cap.
    """
    check_blow(state, strike, targets, is_overruled)
    blows = []
    for target in state.characters(targets):
        cap, divisor = Cap(), numbers.resistance(state, target).ignoring(ignored)
        if strike:
            attacker = state.character(strike.attacker.id)
            cap = cap_for(
                sheet_of(attacker),
                sheet_of(target),
                [*builtin_conditions(state, attacker.id), *[GROUPED] * strike.in_group],
                ranged=strike.ranged,
                mortal_weapon=strike.mortal_weapon,
            )
            # Players read the cap's reasons too.
            secret = [each.name for each in state.conditions(attacker.id) if each.is_secret]
            cap = replace(cap, morale=tuple(each for each in cap.morale if each not in secret))
            if found := effects.modifiers(state, attacker.id, numbers.CAP):
                figure = Figure(attacker.who, numbers.CAP, cap.by_lines, tuple(found), *CAPS)
                cap = cap.under(figure.ignoring(ignored))
        blows.append(Blow(target.who, cap, divisor.value, figure=if_affected(divisor)))
    return tuple(blows)


def overruled(blow: Blow, by: int) -> Blow:
    return replace(blow, cap=blow.cap.moved(by))


def defences_due(state: State, attack: Attack) -> list[Check]:
    """V10: each Stalker who is attacked defends."""
    targets = state.characters(who.id for who in attack.targets)
    return [
        defence_check(state, each, attack.strike)
        for each in targets
        if isinstance(each.sheet, Stalker)
    ]


def attack_rolls_due(state: State, attack: Attack) -> list[Check]:
    """V9: once the defences are in, a Stalker who attacks rolls."""
    attacker = state.character(attack.strike.attacker.id)
    if not isinstance(attacker.sheet, Stalker):
        return []
    defences = [roll for roll in attack.rolls if roll.check.purpose is Purpose.DEFENCE]
    targets = state.characters(who.id for who in attack.targets)
    return [attack_check(state, attack.strike, targets, defences)]
