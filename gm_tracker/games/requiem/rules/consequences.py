"""What follows from a roll once the GM accepts it (R8, R10 to R14)."""

from msgspec.structs import replace

from gm_tracker.core.characters import deeds
from gm_tracker.core.conditions import UNTIL_FIGHT_BEGINS, Condition
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight import actions, conditions
from gm_tracker.core.log.events import Caution, Event
from gm_tracker.core.powers import Imposes, Span
from gm_tracker.core.records import Who
from gm_tracker.core.state import Draft
from gm_tracker.core.value import Value
from gm_tracker.games.requiem.rules import beast, disciplines
from gm_tracker.games.requiem.rules.combat import VITAE_SPENT
from gm_tracker.games.requiem.rules.errors import RequiemFault
from gm_tracker.games.requiem.rules.pools import Purpose
from gm_tracker.games.requiem.rules.rolls import PoolRoll, is_sound
from gm_tracker.games.requiem.rules.settings import settings_of
from gm_tracker.games.requiem.rules.sheets import (
    RequiemSheet,
    Status,
    regain_willpower,
    sheet_of,
    vitae_per_turn,
    willpower,
    with_beats,
)


class Lasting(Value, frozen=True):
    """B9: how the conditions of one roll apply."""

    span: Span = Span.SCENE
    rounds: int = 1
    ignores_wounds: bool = True
    frenzy: beast.Frenzy = beast.Frenzy.RAGE


class Accepted(Value, frozen=True):
    """A roll, with the consequences that the GM agreed to."""

    roll: PoolRoll
    beat: bool = False  # R10
    regains_willpower: bool = False  # R10
    loses_willpower: bool = False  # R13
    banes: tuple[str, ...] = ()  # R13
    dramatic: bool = False  # R14
    control: PoolRoll | None = None  # R11, R13
    loses_control: bool = False
    lasting: Lasting | None = None
    """It is None if the roll leaves no condition."""


class Befell(Event, frozen=True, tag="consequence"):
    """The consequences that leave no mark on a sheet."""

    who: Who
    banes: tuple[str, ...]
    dramatic: bool


class VitaeOverspent(Caution, frozen=True, tag="vitae_overspent"):
    who: Who
    spent: int
    most: int


def offered(roll: PoolRoll) -> Accepted:
    """What the rules themselves bring. The GM can add to it and take from it."""
    return Accepted(roll, beat=roll.is_critical, loses_willpower=roll.bestial_failure)


def calls_for_control(roll: PoolRoll) -> bool:
    return roll.bestial_critical or roll.bestial_failure


def control_of(accepted: Accepted) -> PoolRoll | None:
    """The control roll that followed it, or the roll itself if that is one."""
    is_control = accepted.roll.pool.plan.purpose is Purpose.CONTROL
    return accepted.roll if is_control else accepted.control


def spend_vitae(draft: Draft, who: Who, points: int) -> None:
    """B7: going past the limit of a turn is a warning, not a refusal."""
    sheet = sheet_of(draft.character(who.id))
    if points > sheet.vitae:
        raise Refusal(RequiemFault.NO_VITAE, name=who.name, has=sheet.vitae, needs=points)
    draft.put_sheet(who.id, replace(sheet, vitae=sheet.vitae - points))
    spent = draft.spent(who.id, VITAE_SPENT) + points
    actions.set_tally(draft, who.id, VITAE_SPENT, spent)
    if points and draft.round and spent > vitae_per_turn(sheet):
        draft.log(VitaeOverspent(who, spent, vitae_per_turn(sheet)))


def spend_willpower(draft: Draft, who: Who, points: int) -> None:
    sheet = sheet_of(draft.character(who.id))
    if points > willpower(sheet):
        raise Refusal(RequiemFault.NO_WILLPOWER, name=who.name)
    draft.put_sheet(who.id, regain_willpower(sheet, -points))


def pay(draft: Draft, who: Who, track: str, points: int) -> None:
    (spend_vitae if track == "vitae" else spend_willpower)(draft, who, points)


def pay_for(draft: Draft, roll: PoolRoll) -> None:
    plan = roll.pool.plan
    if plan.who and (vitae := plan.intensity + roll.vitae_after):
        spend_vitae(draft, plan.who, vitae)
    if plan.who and (plan.willpower or roll.willpower_after):
        spend_willpower(draft, plan.who, 1)


def _check_follows(accepted: Accepted) -> None:
    roll, control = accepted.roll, accepted.control
    follows = (
        all(is_sound(each) for each in (roll, control) if each),
        roll.is_critical or not (accepted.beat or accepted.regains_willpower),
        roll.bestial_failure or not (accepted.loses_willpower or accepted.banes),
        not (accepted.dramatic and roll.successes),
        calls_for_control(roll) or control is None,
        not accepted.loses_control or ((made := control_of(accepted)) and not made.successes),
    )
    if not all(follows):
        raise Refusal(Fault.ILLEGAL_EXCHANGE)


def accept(draft: Draft, accepted: Accepted) -> None:
    roll = accepted.roll
    _check_follows(accepted)
    pay_for(draft, roll)
    who = roll.roller
    if who is None:
        return
    sheet = with_beats(sheet_of(draft.character(who.id)), accepted.beat + accepted.dramatic)
    sheet = regain_willpower(sheet, accepted.regains_willpower - accepted.loses_willpower)
    if roll.pool.plan.purpose is Purpose.CONSCIOUSNESS and not roll.successes:
        sheet = replace(sheet, status=Status.UNCONSCIOUS)  # B6
    draft.put_sheet(who.id, sheet)
    if accepted.control:
        pay_for(draft, accepted.control)
    if accepted.banes or accepted.dramatic:
        draft.log(Befell(who, accepted.banes, accepted.dramatic))
    for each in roll.activations:
        if gives := disciplines.activated(sheet, settings_of(draft), each.discipline):
            deeds.impose(draft, who.id, [who.id], gives)
    _afflict(draft, who, sheet, accepted)


def _afflict(draft: Draft, who: Who, sheet: RequiemSheet, accepted: Accepted) -> None:
    lasting = accepted.lasting or Lasting()

    def impose(condition: Condition) -> None:
        gives = Imposes(condition=condition, span=lasting.span, rounds=lasting.rounds)
        deeds.impose(draft, who.id, [who.id], gives)

    for bane in (beast.bane(sheet, each) for each in accepted.banes):
        if draft.in_fight or lasting.span is Span.REMOVED:
            impose(bane)
        else:  # It fitted this moment, and a fight is another scene.
            conditions.impose(draft, [who.id], replace(bane, expiry=UNTIL_FIGHT_BEGINS))
    if accepted.loses_control:
        impose(beast.threat(sheet, lasting.frenzy, lasting.ignores_wounds))
