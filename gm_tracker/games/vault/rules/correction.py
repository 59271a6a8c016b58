"""Carrying a corrected roll's difference over to a sheet that has changed since."""

from operator import attrgetter

from msgspec.structs import replace

from gm_tracker.core.correction import Versions
from gm_tracker.games.vault.rules.natures import settled
from gm_tracker.games.vault.rules.sheets import Nature, Npc, VaultSheet, track, tracks
from gm_tracker.games.vault.rules.wounds import set_track


def carry_over(versions: Versions[VaultSheet], struck: bool) -> tuple[VaultSheet, bool]:
    """The sheet to propose, and whether it is the only sensible one."""
    was, would, now = versions
    sheet, is_clear = now, True
    for name in tracks(now):
        values = track(now, name)
        if values is None or getattr(was, name) == getattr(would, name):
            continue
        wanted, full = versions.shifted(attrgetter(name)), values[1]
        sheet = set_track(sheet, name, min(max(wanted, 0), full), full)
        # At either end of a track, what a later blow or healing did depends on this one.
        at_an_end = 0 in (wanted, *(getattr(each, name) for each in versions)) or values[0] == full
        untouched = all(getattr(now, each) == getattr(was, each) for each in tracks(now))
        is_clear &= 0 <= wanted <= full and (untouched or name == "karma" or not at_an_end)
    if isinstance(sheet, Npc) and sheet.nature is Nature.MORTAL and now.vitality == 0 and struck:
        # V17: blows that came off Resistance would have met that Vitality first.
        back = min(sheet.vitality, sheet.full_resistance - sheet.resistance)
        sheet = settled(
            replace(sheet, vitality=sheet.vitality - back, resistance=sheet.resistance + back)
        )
    if isinstance(was, Npc) and isinstance(would, Npc) and was.vessel != would.vessel:
        # A blow since then would have broken it anyway.
        sheet = replace(sheet, vessel=bool(would.vessel) and not struck)
        is_clear &= not struck
    return sheet, is_clear and (now.status is was.status or sheet.status is now.status)
