"""The Vault, as the shared engine sees it."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from gm_tracker.core.changes import total_fall
from gm_tracker.core.characters.abilities import check_powers
from gm_tracker.core.conditions import INITIATIVE, Condition, Effect
from gm_tracker.core.fight.effects import total
from gm_tracker.core.game import Game, StepCost, Track
from gm_tracker.core.limits import DICE, SIGNED
from gm_tracker.core.log.events import Event, FieldChange
from gm_tracker.core.powers import Power, PowerRoll
from gm_tracker.core.records import Character, Who
from gm_tracker.core.value import NamedAttack, Settings, Sheet
from gm_tracker.games.vault.rules import natures, numbers, wounds
from gm_tracker.games.vault.rules.actions import Binding, Checked, Damaged, KarmaChanged, Rested
from gm_tracker.games.vault.rules.checks import CheckRoll
from gm_tracker.games.vault.rules.combat import Attack
from gm_tracker.games.vault.rules.damage import HIGH_MORALE, LOW_MORALE, DamageRoll
from gm_tracker.games.vault.rules.settings import VaultSettings
from gm_tracker.games.vault.rules.sheets import (
    ATTRIBUTES,
    Npc,
    Stalker,
    Status,
    Weapon,
    as_vault,
    check_sheet,
    fresh,
    powers_of,
    track,
    tracks,
    with_powers,
)


class Vault:
    id = "vault"
    sheet_types: tuple[type[Sheet], ...] = (Stalker, Npc)
    attack_type: type[NamedAttack] = Weapon
    settings_type: type[Settings] = VaultSettings
    event_types: tuple[type[Event], ...] = (
        *(CheckRoll, DamageRoll, Attack, Checked, Damaged),
        *(Rested, Binding, KarmaChanged),
    )
    private_events: tuple[type[Event], ...] = ()
    private_fields: tuple[str, ...] = ("disciplines", "servitors")
    actions = ("major", "minor")  # V8
    conditions: tuple[str, ...] = LOW_MORALE + HIGH_MORALE
    recurring: tuple[str, ...] = numbers.RECURRING
    track_sizes: tuple[str, ...] = ()
    harms: tuple[str, ...] = ("dice", "vitality")
    counts_successes, has_ranged_harm = False, True
    healings: tuple[str, ...] = ("vitality", "karma", "vessel")
    disguises: tuple[str, ...] = ("masked", "vessel")
    tie_reasons: tuple[str, ...] = ("party", "insight")

    def check_numbers(self, sheet: Sheet) -> None:
        check_sheet(as_vault(sheet))

    def check(self, sheet: Sheet) -> None:
        self.check_numbers(sheet)
        check_powers(self, sheet, self.powers(sheet))

    def fresh(self, sheet: Sheet) -> Sheet:
        return fresh(as_vault(sheet))

    def can_act(self, sheet: Sheet) -> bool:
        return as_vault(sheet).status is Status.STANDING

    def status(self, sheet: Sheet) -> str:
        return as_vault(sheet).status

    def is_gone(self, sheet: Sheet) -> bool:
        return natures.is_gone(as_vault(sheet))

    def usual_conditions(self, sheet: Sheet | None) -> Sequence[Condition]:
        return [Condition(key, builtin=True) for key in self.conditions]

    def innate(self, sheet: Sheet, settings: Settings) -> tuple[Condition, ...]:
        return ()

    def recur(self, sheet: Sheet, effect: Effect, settings: Settings) -> Sheet:
        assert isinstance(settings, VaultSettings)
        return numbers.recur(as_vault(sheet), effect, settings)

    def midway(self, sheet: Sheet, effect: Effect) -> Iterable[Sheet]:
        return ()

    def under(self, sheet: Sheet, effects: Sequence[Effect]) -> Sheet:
        return sheet

    def initiative_change(self, sheet: Sheet, effects: Sequence[Effect]) -> int:
        """What changes a Stalker's checks is already in its roll."""
        return total(effects, INITIATIVE)

    def regain(self, sheet: Sheet, kind: str, amount: int) -> Sheet:
        own = as_vault(sheet)
        return wounds.with_vessel(own) if kind == "vessel" else wounds.restore(own, kind, amount)

    def prices(self, sheet: Sheet) -> tuple[str, ...]:
        return ("karma",) if isinstance(sheet, Stalker) else ()

    def can_roll(self, roll: PowerRoll) -> bool:
        """An attribute and perhaps a skill, or dice and a bonus. A target may have any trait."""
        match roll.own:
            case (int(dice), int(bonus)):
                is_check = (dice, bonus) == (DICE.clamp(dice), SIGNED.clamp(bonus))
            case (str(attribute),) | (str(attribute), str()):
                is_check = attribute in ATTRIBUTES
            case _:
                is_check = not roll.own
        return (
            is_check
            and len(roll.theirs) <= 2
            and all(isinstance(each, str) for each in roll.theirs)
        )

    def powers(self, sheet: Sheet) -> tuple[Power, ...]:
        return powers_of(as_vault(sheet))

    def with_powers(self, sheet: Sheet, powers: Sequence[Power]) -> Sheet:
        return with_powers(as_vault(sheet), powers)

    def attacks(self, sheet: Sheet) -> tuple[NamedAttack, ...]:
        return as_vault(sheet).attacks

    def with_attacks(self, sheet: Sheet, attacks: Sequence[NamedAttack]) -> Sheet:
        return replace(as_vault(sheet), attacks=tuple(attacks))

    def fixed_initiative(self, sheet: Sheet) -> int | None:
        return sheet.initiative if isinstance(sheet, Npc) else None  # V6

    def tie_break(self, character: Character) -> tuple[int, ...]:
        """V7: players' characters first, and among them the higher Insight."""
        sheet = character.sheet
        return (1, sheet.insight or 0) if isinstance(sheet, Stalker) else (0, 0)

    def rolls_every_round(self, settings: Settings) -> bool:
        return isinstance(settings, VaultSettings) and settings.initiative_every_round

    def after_edit(self, before: Sheet, after: Sheet) -> Sheet:
        return natures.after_edit(as_vault(before), as_vault(after))

    def as_logged(self, sheet: Sheet) -> Sheet:
        return sheet

    def cost_of(self, changes: Sequence[FieldChange]) -> StepCost:
        # A track that falls with its full value was edited, not lost.
        edited = {
            each.field.removeprefix("full_") for each in changes if each.field.startswith("full_")
        }
        harm = total_fall(changes, {"vitality", "resistance"} - edited)
        spent = total_fall(changes, {"karma"} - edited)
        states = (each.after != Status.STANDING for each in changes if each.field == "status")
        return StepCost(harm, spent, next(states, None))

    def discreetly(self, event: Event, is_outsider: Callable[[Who], bool]) -> Event | None:
        is_theirs = isinstance(event, Damaged) and any(map(is_outsider, event.who))
        return replace(event, raw=None, lost=None) if is_theirs else event

    def tracks(self, sheet: Sheet) -> tuple[Track, ...]:
        own = as_vault(sheet)
        return tuple(Track(name, *values) for name in tracks(own) if (values := track(own, name)))


RULES: Game = Vault()
