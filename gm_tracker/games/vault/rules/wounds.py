"""What damage, healing and rest do to a sheet (V13 to V18)."""

from typing import Any

from msgspec.structs import replace

from gm_tracker.games.vault.rules.damage import loss
from gm_tracker.games.vault.rules.natures import is_gone, settled, vitality_per_hour
from gm_tracker.games.vault.rules.settings import VaultSettings
from gm_tracker.games.vault.rules.sheets import Nature, Npc, S, VaultSheet, track, tracks


def take_damage(
    sheet: VaultSheet, amount: int, settings: VaultSettings, resistance: int | None = None
) -> VaultSheet:
    """`resistance` is the divisor, where effects make it differ from the sheet's."""
    if amount == 0:
        return sheet
    if isinstance(sheet, Npc) and sheet.vessel:
        sheet = replace(sheet, vessel=False)  # V15
        if settings.vessel_absorbs:
            return sheet
    divisor = resistance or sheet.full_resistance
    assert divisor is not None and sheet.vitality is not None
    lost = loss(amount, divisor)
    # V17: what is left once Vitality is gone.
    left = lost - sheet.vitality if settings.overflow_divided else amount - sheet.vitality * divisor
    return _lose(sheet, lost, left, settings)


def lose_vitality(sheet: VaultSheet, lost: int, settings: VaultSettings) -> VaultSheet:
    """A loss that the GM states outright. It breaks a Vessel, and no Vessel absorbs it."""
    if isinstance(sheet, Npc) and sheet.vessel and lost:
        sheet = replace(sheet, vessel=False)
    assert sheet.vitality is not None
    return _lose(sheet, lost, lost - sheet.vitality, settings)


def _lose(sheet: VaultSheet, lost: int, left: int, settings: VaultSettings) -> VaultSheet:
    assert sheet.vitality is not None
    after = replace(sheet, vitality=max(sheet.vitality - lost, 0))
    overflows = left > 0 and (sheet.vitality == 0 or settings.overflow_same_blow)
    if isinstance(after, Npc) and after.nature is Nature.MORTAL and overflows:
        after = replace(after, resistance=max(after.resistance - left, 0))  # V17
    # A status that the GM gave by hand outlasts a wound that leaves some Vitality.
    return settled(after) if after.vitality == 0 and after != sheet else after


def restore(sheet: S, name: str, amount: int) -> S:
    """V18: give points back to a track, never past its full value nor to those who are gone."""
    values = track(sheet, name) if name in tracks(sheet) else None
    if values is None or is_gone(sheet) or values[0] >= values[1] or amount == 0:
        return sheet
    regained: dict[str, Any] = {name: min(values[0] + amount, values[1])}
    healed = replace(sheet, **regained)
    return settled(healed) if name == "vitality" else healed


def with_vessel(sheet: VaultSheet) -> VaultSheet:
    is_minion = sheet.nature is Nature.MINION and not is_gone(sheet)
    return replace(sheet, vessel=True) if is_minion else sheet


def rest(sheet: S, hours: int) -> S:
    return restore(sheet, "vitality", hours * vitality_per_hour(sheet))


def set_track(sheet: S, name: str, current: int, full: int) -> S:
    """The GM's own figures for a track. The status follows them."""
    values: dict[str, Any] = {name: current, f"full_{name}": full}
    edited = replace(sheet, **values)
    return edited if name == "karma" or current == getattr(sheet, name) else settled(edited)
