"""Carrying a corrected roll's difference over to a sheet that has changed since."""

from operator import attrgetter

from msgspec.structs import replace

from gm_tracker.core.correction import Versions
from gm_tracker.rules.vault.sheets import Npc, VaultSheet, track, tracks
from gm_tracker.rules.vault.wounds import set_track


def carry_over(versions: Versions[VaultSheet]) -> tuple[VaultSheet, bool]:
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
    if isinstance(was, Npc) and isinstance(would, Npc) and was.vessel != would.vessel:
        # A blow since then would have broken it anyway.
        struck_since = now.vitality != was.vitality
        sheet = replace(sheet, vessel=would.vessel and not struck_since)
        is_clear &= not struck_since
    return sheet, is_clear and (now.status is was.status or sheet.status is now.status)
