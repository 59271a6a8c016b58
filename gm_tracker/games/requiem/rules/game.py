"""Requiem, as the shared engine sees it."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import asdict, replace

from gm_tracker.core.changes import total_fall
from gm_tracker.core.characters.abilities import check_powers
from gm_tracker.core.conditions import UNTIL_FIGHT_ENDS, Condition, Effect
from gm_tracker.core.game import Game, StepCost, Track
from gm_tracker.core.log.events import Event, FieldChange
from gm_tracker.core.powers import Power, PowerRoll
from gm_tracker.core.records import Character, Who
from gm_tracker.core.value import NamedAttack, Settings, Sheet
from gm_tracker.games.requiem.rules import beast, disciplines, discretion, holds, night, numbers
from gm_tracker.games.requiem.rules.actions import Attack, Damaged, DefenseSet, Dodging, Rolled
from gm_tracker.games.requiem.rules.beast import MayPanic
from gm_tracker.games.requiem.rules.combat import InitiativeRoll, initiative_modifier
from gm_tracker.games.requiem.rules.consequences import Befell, VitaeOverspent
from gm_tracker.games.requiem.rules.grappling import Wrestled
from gm_tracker.games.requiem.rules.health import Burn, is_gone, settled, wounds
from gm_tracker.games.requiem.rules.pools import BARE_DICE
from gm_tracker.games.requiem.rules.rolls import PoolRoll
from gm_tracker.games.requiem.rules.settings import RequiemSettings
from gm_tracker.games.requiem.rules.sheets import (
    Harm,
    RequiemSheet,
    Status,
    Style,
    Urge,
    Weapon,
    as_requiem,
    boxes,
    check_sheet,
    fresh,
    full_willpower,
    has_vitae,
    most_vitae,
    urge,
    willpower,
)


class _WithTrauma(RequiemSheet, frozen=True, kw_only=True):
    """Only for the log, so that a change to the count has the right name."""

    trauma_dice: int | None


class Requiem:
    id = "requiem"
    sheet_types: tuple[type[Sheet], ...] = (RequiemSheet,)
    attack_type: type[NamedAttack] = Weapon
    settings_type: type[Settings] = RequiemSettings
    event_types: tuple[type[Event], ...] = (
        *(PoolRoll, InitiativeRoll, Rolled, Attack, Damaged),
        *(Befell, VitaeOverspent, DefenseSet, Dodging, Wrestled, night.Drained, MayPanic),
        *(night.Fed, night.DayPassed, night.BeatsAwarded, night.ExperienceSpent),
    )
    private_events: tuple[type[Event], ...] = (DefenseSet,)
    private_fields: tuple[str, ...] = ("disciplines", "extra_health")
    actions = ("action", "move")  # B1
    conditions: tuple[str, ...] = (
        *(each.value for each in beast.Frenzy),
        *(beast.DERANGEMENT, holds.GRAPPLING, holds.PINNED),
        *disciplines.PHYSICAL,
    )
    recurring: tuple[str, ...] = numbers.RECURRING
    track_sizes: tuple[str, ...] = (numbers.HEALTH,)
    harms: tuple[str, ...] = (
        *(Harm.LETHAL, Harm.BASHING, Harm.AGGRAVATED),
        *(Style.WEAPONRY, Style.FIREARMS, *Burn),
    )
    counts_successes, has_ranged_harm = True, False
    healings: tuple[str, ...] = numbers.RECURRING
    disguises: tuple[str, ...] = ()
    tie_reasons: tuple[str, ...] = ("modifier",)

    def check_numbers(self, sheet: Sheet) -> None:
        check_sheet(as_requiem(sheet))

    def check(self, sheet: Sheet) -> None:
        self.check_numbers(sheet)
        check_powers(self, sheet, self.powers(sheet))

    def fresh(self, sheet: Sheet) -> Sheet:
        return fresh(as_requiem(sheet))

    def can_act(self, sheet: Sheet) -> bool:
        return as_requiem(sheet).status is Status.STANDING

    def status(self, sheet: Sheet) -> str:
        return as_requiem(sheet).status

    def is_gone(self, sheet: Sheet) -> bool:
        return is_gone(as_requiem(sheet))

    def usual_conditions(self, sheet: Sheet | None) -> Sequence[Condition]:
        own = as_requiem(sheet) if sheet else RequiemSheet()
        usual = (
            *map(beast.frenzy, beast.Frenzy),
            beast.derangement(own),
            *(beast.bane(own, each) for each in own.banes),
        )
        return [replace(each, expiry=UNTIL_FIGHT_ENDS) for each in usual]  # B9

    def innate(self, sheet: Sheet, settings: Settings) -> tuple[Condition, ...]:
        assert isinstance(settings, RequiemSettings)
        return disciplines.innate(as_requiem(sheet), settings)

    def recur(self, sheet: Sheet, effect: Effect, settings: Settings) -> Sheet:
        return numbers.recur(as_requiem(sheet), effect)

    def midway(self, sheet: Sheet, effect: Effect) -> Iterable[Sheet]:
        return numbers.midway(as_requiem(sheet), effect)

    def under(self, sheet: Sheet, effects: Sequence[Effect]) -> Sheet:
        return numbers.under(as_requiem(sheet), effects)

    def initiative_change(self, sheet: Sheet, effects: Sequence[Effect]) -> int:
        return numbers.initiative_change(as_requiem(sheet), effects)

    def regain(self, sheet: Sheet, kind: str, amount: int) -> Sheet:
        return numbers.recur(
            as_requiem(sheet), Effect(kind, -amount if kind in tuple(Harm) else amount)
        )

    def prices(self, sheet: Sheet) -> tuple[str, ...]:
        return ("vitae", "willpower") if has_vitae(as_requiem(sheet)) else ("willpower",)

    def can_roll(self, roll: PowerRoll) -> bool:
        bare = (each for each in roll.own + roll.theirs if isinstance(each, int))
        return all(each == BARE_DICE.clamp(each) for each in bare)

    def powers(self, sheet: Sheet) -> tuple[Power, ...]:
        return as_requiem(sheet).powers

    def with_powers(self, sheet: Sheet, powers: Sequence[Power]) -> Sheet:
        return replace(as_requiem(sheet), powers=tuple(powers))

    def attacks(self, sheet: Sheet) -> tuple[NamedAttack, ...]:
        return as_requiem(sheet).weapons

    def with_attacks(self, sheet: Sheet, attacks: Sequence[NamedAttack]) -> Sheet:
        return replace(as_requiem(sheet), weapons=tuple(attacks))

    def fixed_initiative(self, sheet: Sheet) -> int | None:
        return None

    def tie_break(self, character: Character) -> tuple[int, ...]:
        """B1: the higher modifier."""
        return (initiative_modifier(as_requiem(character.sheet)) if character.sheet else 0,)

    def rolls_every_round(self, settings: Settings) -> bool:
        return False

    def after_edit(self, before: Sheet, after: Sheet) -> Sheet:
        return settled(as_requiem(before), as_requiem(after))

    def as_logged(self, sheet: Sheet) -> Sheet:
        own = as_requiem(sheet)
        own = replace(own, willpower=willpower(own), overfed=False)
        if urge(own) is not Urge.TRAUMA:
            return own
        return _WithTrauma(**{**asdict(own), "beast_dice": None, "trauma_dice": own.beast_dice})

    def cost_of(self, changes: Sequence[FieldChange]) -> StepCost:
        harm = total_fall(changes, tuple(Harm), sign=-1)
        spent = total_fall(changes, ["willpower"])
        states = (each.after != Status.STANDING for each in changes if each.field == "status")
        return StepCost(harm, spent, next(states, None))

    def discreetly(self, event: Event, is_outsider: Callable[[Who], bool]) -> Event | None:
        return discretion.discreetly(event, is_outsider)

    def tracks(self, sheet: Sheet) -> tuple[Track, ...]:
        own = as_requiem(sheet)
        return (
            Track("health", boxes(own) - wounds(own).total, boxes(own)),
            Track("willpower", willpower(own), full_willpower(own)),
            *(
                [Track("vitae", own.vitae, max(most_vitae(own), own.vitae))]
                if has_vitae(own)
                else []
            ),
        )


RULES: Game = Requiem()
