"""The Vault, as the shared engine sees it."""

from collections.abc import Sequence

from msgspec.structs import replace

from gm_tracker.core.changes import total_fall
from gm_tracker.core.correction import Versions
from gm_tracker.core.events import Event, FieldChange
from gm_tracker.core.game import Game, StepCost, Track
from gm_tracker.core.records import Character, Effect
from gm_tracker.core.value import NamedAttack, Settings, Sheet
from gm_tracker.games.vault.rules import numbers
from gm_tracker.games.vault.rules.actions import Checked, Damaged, Rested
from gm_tracker.games.vault.rules.checks import CheckRoll
from gm_tracker.games.vault.rules.combat import Attack
from gm_tracker.games.vault.rules.correction import carry_over
from gm_tracker.games.vault.rules.damage import HIGH_MORALE, LOW_MORALE, DamageRoll
from gm_tracker.games.vault.rules.settings import VaultSettings
from gm_tracker.games.vault.rules.sheets import (
    Npc,
    Stalker,
    Status,
    Weapon,
    as_vault,
    check_sheet,
    fresh,
    track,
    tracks,
)


class Vault:
    id = "vault"
    sheet_types: tuple[type[Sheet], ...] = (Stalker, Npc)
    attack_type: type[NamedAttack] = Weapon
    settings_type: type[Settings] = VaultSettings
    event_types: tuple[type[Event], ...] = (CheckRoll, DamageRoll, Attack, Checked, Damaged, Rested)
    private_events: tuple[type[Event], ...] = ()
    actions = ("major", "minor")  # V8
    conditions: tuple[str, ...] = LOW_MORALE + HIGH_MORALE
    recurring: tuple[str, ...] = numbers.RECURRING
    tie_reasons: tuple[str, ...] = ("party", "insight")

    def check(self, sheet: Sheet) -> None:
        check_sheet(as_vault(sheet))

    def fresh(self, sheet: Sheet) -> Sheet:
        return fresh(as_vault(sheet))

    def can_act(self, sheet: Sheet) -> bool:
        return as_vault(sheet).status is Status.STANDING

    def recur(self, sheet: Sheet, effect: Effect, settings: Settings) -> Sheet:
        assert isinstance(settings, VaultSettings)
        return numbers.recur(as_vault(sheet), effect, settings)

    def under(self, sheet: Sheet, effects: Sequence[Effect]) -> Sheet:
        return sheet

    def initiative_change(self, sheet: Sheet, effects: Sequence[Effect]) -> int:
        return numbers.initiative_change(as_vault(sheet), effects)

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

    def carry_over(self, was: Sheet, would: Sheet, now: Sheet, struck: bool) -> tuple[Sheet, bool]:
        return carry_over(Versions(*map(as_vault, (was, would, now))), struck)

    def as_logged(self, sheet: Sheet) -> Sheet:
        return sheet

    def cost_of(self, changes: Sequence[FieldChange], net: bool) -> StepCost:
        # A track that falls with its full value was edited, not lost.
        edited = {
            each.field.removeprefix("full_") for each in changes if each.field.startswith("full_")
        }
        harm = total_fall(changes, {"vitality", "resistance"} - edited, net)
        spent = total_fall(changes, {"karma"} - edited, net)
        states = (each.after != Status.STANDING for each in changes if each.field == "status")
        return StepCost(harm, spent, next(states, None))

    def tracks(self, sheet: Sheet) -> tuple[Track, ...]:
        own = as_vault(sheet)
        return tuple(Track(name, *values) for name in tracks(own) if (values := track(own, name)))


RULES: Game = Vault()
