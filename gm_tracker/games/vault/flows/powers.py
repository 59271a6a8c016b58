"""What the Vault asks of a power: whether a Servitor joins, who rolls, and its damage."""

from collections.abc import Sequence
from enum import StrEnum
from functools import partial

from msgspec.structs import replace

from gm_tracker.core.characters import cast
from gm_tracker.core.errors import Refusal
from gm_tracker.core.limits import DICE, Bounds
from gm_tracker.core.powers import Contest, DeedKind, Harms, Power, PowerRoll, Summons, Terms, Use
from gm_tracker.core.records import Character
from gm_tracker.core.state import Action, Draft, State, in_order
from gm_tracker.core.typed.names import stem
from gm_tracker.core.value import Sheet
from gm_tracker.games.vault.flows.blow import deal, unmasking
from gm_tracker.games.vault.flows.check import roll_checks, roll_each
from gm_tracker.games.vault.flows.check_line import thresholds_of
from gm_tracker.games.vault.flows.traits import require
from gm_tracker.games.vault.rules import combat, numbers
from gm_tracker.games.vault.rules.actions import apply_check
from gm_tracker.games.vault.rules.checks import Check, Purpose, Threshold
from gm_tracker.games.vault.rules.combat import Strike
from gm_tracker.games.vault.rules.errors import VaultFault
from gm_tracker.games.vault.rules.natures import can_be_hurt
from gm_tracker.games.vault.rules.presets import SERVITOR
from gm_tracker.games.vault.rules.sheets import (
    ATTRIBUTES,
    Npc,
    Stalker,
    Weapon,
    sheet_of,
)
from gm_tracker.games.vault.text import terms
from gm_tracker.games.vault.text.numbers import number_key
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.flows.game_flows import PowerResult
from gm_tracker.play.questions.base import NumberQuestion, SheetQuestion
from gm_tracker.play.questions.choices import ChoiceQuestion
from gm_tracker.play.questions.keys import Key
from gm_tracker.play.questions.options import Option
from gm_tracker.text.language import _

_LIKELY_TRAIT = Bounds(0, 99)
"""So that faces typed ahead are not kept as the trait. The sheet takes more."""
_AS_ROLLED = {
    "defence": ("dexterity", "defend"),
    "attack": ("dexterity", "attack"),
    "initiative": ("dexterity",),
}


class _Servitor(StrEnum):
    STAYS_OUT = "stays_out"
    JOINS = "joins"
    IS_GIVEN_STATISTICS = "is_given_statistics"


_SERVITOR, _STATISTICS = Key("servitor", _Servitor), Key("statistics", Sheet)
_FIXED, _WORKS = Key("fixed", int), Key("works", bool)


def first_use(ask: Asker, user: Character, power: Power) -> Power:
    if power.sort is not DeedKind.SERVITOR:
        return power
    stays = Option(_("Does its work without joining the fight"), _Servitor.STAYS_OUT)
    options = [
        stays,
        Option(_("Joins the fight: give it statistics…"), _Servitor.IS_GIVEN_STATISTICS),
    ]
    if power.statistics:
        options = [
            Option(_("Joins the fight as an ally"), _Servitor.JOINS),
            stays,
            Option(_("Joins with other statistics…"), _Servitor.IS_GIVEN_STATISTICS),
        ]
    chosen = ask(ChoiceQuestion(key=_SERVITOR, caption=_("The Servitor"), offer=options))
    if chosen is _Servitor.STAYS_OUT:
        return power
    if chosen is _Servitor.IS_GIVEN_STATISTICS:
        question = SheetQuestion(
            key=_STATISTICS, sheet=power.statistics or SERVITOR, is_new=not power.statistics
        )
        power = replace(power, statistics=ask(question))
    return replace(power, use=Use(outcomes=(Summons(),)))


def prepare_use(ask: Asker, user: int, use: Use) -> None:
    require(ask, [user], ["karma"] if use.price else [])


def power_roll(
    ask: Asker, user: Character, name: str, roll: PowerRoll, targets: Sequence[int]
) -> PowerResult:
    """Only Stalkers roll. Whoever does not sets a fixed number against those who do."""
    if roll.contest is Contest.OWN:
        own = roll_checks(ask, _checks(ask, [user], roll.own, [Threshold(roll.number)]))
        return PowerResult(own.action, own.succeeded, () if own.succeeded else targets)
    everyone = ask.state.characters(targets)
    stalkers = [each for each in everyone if isinstance(each.sheet, Stalker)]
    fixed = _fixed_traits(
        ask, [each for each in everyone if each not in stalkers], str(roll.theirs[0])
    )
    theirs = resisted_by(roll)
    if roll.contest is Contest.RESISTED:
        force = force_of(ask.state, user, name, roll.number)
        spared = [
            each.id for each, trait in fixed if not _ask_if_it_works(ask, name, each, force, trait)
        ]
        rolls = roll_each(ask, _checks(ask, stalkers, theirs, [force]))
        spared += [each.id for each, own in zip(stalkers, rolls, strict=True) if not own.failed]
    else:
        rolls = roll_each(ask, _checks(ask, stalkers, theirs, []))
        against = [
            *(trait for _each, trait in fixed),
            *(Threshold(each.total, each.roller, each.check.attribute) for each in rolls),
        ]
        rolls += roll_each(ask, _checks(ask, [user], roll.own, against))
        judged = zip(against, rolls[-1].verdicts, strict=True)
        spared = [each.against.id for each, is_reached in judged if each.against and not is_reached]

    def action(draft: Draft) -> None:
        for each in rolls:
            apply_check(draft, each)

    return PowerResult(action, len(spared) < len(targets), spared)


def resisted_by(roll: PowerRoll) -> Terms:
    return _AS_ROLLED.get(str(roll.theirs[0]), roll.theirs)


def _checks(
    ask: Asker, rollers: Sequence[Character], rolled: Terms, thresholds: Sequence[Threshold]
) -> list[Check]:
    if rollers and rolled[0] in ATTRIBUTES:
        needed = combat.traits_needed(str(rolled[0]), str(rolled[1]) if rolled[1:] else None)
        require(ask, (each.id for each in rollers), needed)
    rollers = ask.state.characters(each.id for each in rollers)
    return [power_check(ask.state, each, rolled, thresholds) for each in rollers]


def power_check(
    state: State, roller: Character, rolled: Terms, thresholds: Sequence[Threshold]
) -> Check:
    first, second = (*rolled, None)[:2]
    if isinstance(first, int):
        return Check(dice=first, bonus=int(second or 0), thresholds=tuple(thresholds))
    if first not in ATTRIBUTES:
        raise Refusal(VaultFault.NOT_ROLLED, name=roller.name, text=str(first))
    skill = None if second is None else str(second)
    check = combat.check_for(state, roller, Purpose.CHECK, str(first), skill, thresholds)
    return replace(check, is_for_power=True)


def fixed_trait(state: State, character: Character, trait: str) -> Threshold | None:
    known = thresholds_of(state, character).items()
    return next((threshold for name, threshold in known if number_key(name) == trait), None)


def overcomes(force: Threshold, trait: Threshold) -> bool:
    return force.value > trait.value


def force_of(state: State, user: Character, name: str, number: int) -> Threshold:
    """What its targets must reach, which stands for a check by the user."""
    return Threshold.of(numbers.fixed(state, user, numbers.CHECKS, number), name)


def _fixed_traits(
    ask: Asker, targets: Sequence[Character], trait: str
) -> list[tuple[Character, Threshold]]:
    """One that a sheet lacks is asked once for each kind, and then kept on all of that kind."""

    def found(each: Character) -> Threshold | None:
        return fixed_trait(ask.state, each, trait)

    def ask_for(kind: str) -> tuple[str, int]:
        question = NumberQuestion(
            key=_FIXED.of(kind, trait),
            caption=_("{trait} of {name}").format(trait=terms.trait(trait), name=kind),
            bounds=_LIKELY_TRAIT,
            note=_("The sheet lacks this. Type the number to reach, such as 12: it is then kept."),
        )
        return kind, ask(question)

    if lacking := dict.fromkeys(stem(each.name) for each in targets if not found(each)):
        given = dict(ask.each(partial(ask_for, kind) for kind in lacking))
        learnt = [
            replace(
                each,
                sheet=replace(
                    sheet,
                    attributes={**sheet.attributes, terms.trait(trait): given[stem(each.name)]},
                ),
            )
            for each in ask.state.characters(ask.state.present)
            if isinstance(sheet := each.sheet, Npc) and stem(each.name) in given and not found(each)
        ]
        ask.keep(lambda draft: cast.edit(draft, *learnt))
    return [(each, threshold) for each in targets if (threshold := found(each))]


def _ask_if_it_works(
    ask: Asker, name: str, target: Character, force: Threshold, trait: Threshold
) -> bool:
    return ask(
        ChoiceQuestion(
            key=_WORKS.of(target.id),
            caption=_("Your call on {name}").format(name=target.name),
            offer=[Option(_("It works"), True), Option(_("It fails"), False)],
            default=overcomes(force, trait),
            note=_("{power} {force} against {trait} {value}").format(
                power=name,
                force=force.value,
                trait=terms.trait(trait.trait or ""),
                value=trait.value,
            ),
        )
    )


def _hurtable(state: State, members: Sequence[int]) -> list[int]:
    return [each.id for each in state.characters(members) if can_be_hurt(sheet_of(each))]


def prepare_harm(ask: Asker, user: Character, targets: Sequence[int]) -> Action:
    if user.sheet is None:
        return in_order(())
    return unmasking(ask, Strike(user.who), _hurtable(ask.state, targets))


def power_damage(
    ask: Asker, line: str, user: Character, victims: Sequence[int], harm: Harms, amount: int
) -> Action | None:
    """It is a blow by its user, with the power for a weapon. A hazard's is nobody's."""
    if not (victims := _hurtable(ask.state, victims)):
        return None
    strike, lost = power_strike(user, harm, amount)
    return deal(ask, line, strike if user.sheet else None, victims, strike.weapon.damage or 0, lost)


def power_strike(user: Character, harm: Harms, amount: int) -> tuple[Strike, int]:
    """Give its blow, and the Vitality that is lost outright if that has no dice."""
    dice, lost = (DICE.clamp(amount), 0) if harm.kind == "dice" else (0, amount)
    return Strike.of(user.who, Weapon(ranged=harm.ranged, damage=dice)), lost
