"""The exact odds of a blow, found by dealing each amount of damage to the target's sheet."""

from fractions import Fraction
from typing import NamedTuple

from gm_tracker.core.dice.chances import Chances, capped_sum
from gm_tracker.core.progress import Pausable
from gm_tracker.games.vault.rules.checks import SIDES
from gm_tracker.games.vault.rules.settings import VaultSettings
from gm_tracker.games.vault.rules.sheets import Npc, VaultSheet
from gm_tracker.games.vault.rules.wounds import take_damage


class BlowOdds(NamedTuple):
    track: str
    """Vitality, or the Resistance of a Mortal who has none left (V17)."""
    loss: Fraction
    """The expected loss, which never counts more than the track holds."""
    fells: Fraction
    """The chance to empty that track."""
    felling_damage: int | None
    breaks_vessel: Fraction


def damage_chances(dice: int, cap: int) -> Pausable[Chances]:
    return capped_sum(dice, SIDES, cap)  # V11


def blow_odds(
    damage: Chances, sheet: VaultSheet, settings: VaultSettings, resistance: int | None = None
) -> Pausable[BlowOdds]:
    track = "vitality" if sheet.vitality else "resistance"
    held = getattr(sheet, track)
    loss = fells = breaks = Fraction()
    felling = None
    for amount, chance in damage.items():
        after = take_damage(sheet, amount, settings, resistance)
        left = getattr(after, track)
        loss += chance * (held - left)
        if not left:
            fells += chance
            felling = amount if felling is None else felling
        if isinstance(sheet, Npc) and isinstance(after, Npc) and sheet.vessel != after.vessel:
            breaks += chance
        yield
    return BlowOdds(track, loss, fells, felling, breaks)
