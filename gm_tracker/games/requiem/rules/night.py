"""The night around the rolls: feeding, the day's sleep, Beats and Experience (B7, B9)."""

from enum import StrEnum

from msgspec.structs import replace

from gm_tracker.core.errors import Refusal
from gm_tracker.core.fight import actions, conditions
from gm_tracker.core.limits import POSITIVE
from gm_tracker.core.log.events import Caution, Event, OfTheSheet
from gm_tracker.core.records import Character, Who
from gm_tracker.core.state import Draft, State
from gm_tracker.games.requiem.rules import combat, health, sheets
from gm_tracker.games.requiem.rules.errors import RequiemFault
from gm_tracker.games.requiem.rules.health import Damage
from gm_tracker.games.requiem.rules.sheets import Kind, RequiemSheet, Status, sheet_of


class Taken(StrEnum):
    """What a Vitae costs the one that it comes from."""

    LETHAL = "lethal"
    VITAE = "vitae"
    NOTHING = "nothing"


class Fed(Event, frozen=True, tag="fed"):
    who: Who
    victim: Who | None
    points: int
    taken: Taken = Taken.NOTHING

    @property
    def dealer(self) -> Who:
        return self.who

    @property
    def victims(self) -> tuple[Who, ...]:
        return (self.victim,) if self.victim and self.taken is Taken.LETHAL else ()


class Drained(Caution, frozen=True, tag="drained"):
    """B11: the feeding has killed, or will."""

    who: Who
    victim: Who


class DayPassed(Event, frozen=True, kw_only=True, tag="day_passed"):
    who: tuple[Who, ...]
    waking_costs: int = 1
    willpower_gained: int = 1
    unwoken: tuple[Who, ...] = ()
    """Those with no Vitae to wake on, whom the GM leaves in torpor."""


class BeatsAwarded(OfTheSheet, frozen=True, tag="beats_awarded"):
    who: tuple[Who, ...]
    beats: int
    reason: str = ""


class ExperienceSpent(OfTheSheet, frozen=True, tag="experience_spent"):
    who: Who
    points: int
    reason: str = ""


def ways_to_take(victim: RequiemSheet) -> list[Taken]:
    """The usual one first."""
    own = [Taken.VITAE] if victim.vitae or victim.kind is Kind.VAMPIRE else []
    return [*own, *([] if victim.kind is Kind.VAMPIRE else [Taken.LETHAL]), Taken.NOTHING]


def has_left(victim: RequiemSheet, taken: Taken) -> int:
    """A body holds a Vitae for each box that is not yet lethal or worse."""
    if taken is Taken.VITAE:
        return victim.vitae
    return sheets.boxes(victim) - victim.lethal - victim.aggravated


def most_in_a_turn(drinker: RequiemSheet, victim: RequiemSheet | None, taken: Taken) -> int:
    """B10: up to Blood Potency, and never more than the victim has."""
    return min(drinker.blood_potency, has_left(victim, taken) if victim else drinker.blood_potency)


def draught(state: State, drinker: int, victim: int) -> Fed:
    """Give all that the winner of a hold can draw and keep."""
    own, other = state.characters((drinker, victim))
    taken = ways_to_take(sheet_of(other))[0]
    most = most_in_a_turn(sheet_of(own), sheet_of(other), taken)
    return Fed(own.who, other.who, min(most, sheets.vitae_room(sheet_of(own))), taken)


def feed_as_action(draft: Draft, fed: Fed) -> None:
    feed(draft, fed)
    actions.spend(draft, fed.who.id, draft.game.actions[0])


def feed(draft: Draft, fed: Fed) -> None:
    """Past what Blood Potency holds too: the flow has asked the GM about that."""
    POSITIVE.check(fed.points)
    draft.log(fed)
    if fed.victim and fed.taken is not Taken.NOTHING:
        victim = sheet_of(draft.character(fed.victim.id))
        if fed.taken is Taken.LETHAL:
            combat.check_hurtable(draft.character(fed.victim.id))
            victim = health.take_damage(victim, Damage(lethal=fed.points))
            if victim.status in (Status.BLEEDING_OUT, Status.DEAD):
                draft.log(Drained(fed.who, fed.victim))
        elif fed.points > victim.vitae:
            raise Refusal(
                RequiemFault.NO_VITAE, name=fed.victim.name, has=victim.vitae, needs=fed.points
            )
        else:
            victim = replace(victim, vitae=victim.vitae - fed.points)
        draft.put_sheet(fed.victim.id, victim)
    sheet = sheet_of(draft.character(fed.who.id))
    overfed = fed.points > sheets.vitae_room(sheet)
    draft.put_sheet(fed.who.id, replace(sheet, vitae=sheet.vitae + fed.points, overfed=overfed))


def sleepers(state: State) -> list[Character]:
    """The party, less those who are beyond waking."""
    party = (each for each in state.characters(state.party) if each.sheet)
    return [each for each in party if not health.is_gone(sheet_of(each))]


def pays_to_wake(sheet: RequiemSheet) -> bool:
    return sheet.kind is Kind.VAMPIRE and sheet.status is not Status.TORPOR


def pass_day(draft: Draft, day: DayPassed) -> None:
    draft.log(day)
    conditions.end_all_timed(draft)
    for who in day.who:
        sheet = sheet_of(draft.character(who.id))
        if pays_to_wake(sheet):
            sheet = replace(sheet, vitae=max(sheet.vitae - day.waking_costs, 0))
        if who in day.unwoken:
            sheet = replace(sheet, status=Status.TORPOR)
        draft.put_sheet(who.id, sheets.regain_willpower(sheet, day.willpower_gained))


def award(draft: Draft, awarded: BeatsAwarded) -> None:
    draft.log(awarded)
    for who in awarded.who:
        draft.put_sheet(who.id, sheets.with_beats(sheet_of(draft.character(who.id)), awarded.beats))


def spend_experience(draft: Draft, spent: ExperienceSpent) -> None:
    """It stops at 0, for a GM who allows what is not there."""
    draft.log(spent)
    sheet = sheet_of(draft.character(spent.who.id))
    draft.put_sheet(
        spent.who.id, replace(sheet, experience=max(sheet.experience - spent.points, 0))
    )
