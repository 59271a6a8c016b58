"""Carrying a corrected roll's difference over to a sheet that has changed since."""

from operator import attrgetter

from msgspec.structs import replace

from gm_tracker.core.versions import Versions
from gm_tracker.games.vault.rules.natures import settled
from gm_tracker.games.vault.rules.sheets import (
    STALKER_BOUNDS,
    Nature,
    Npc,
    Stalker,
    VaultSheet,
    fresh,
    track,
    tracks,
)
from gm_tracker.games.vault.rules.wounds import set_track


def carry_over(versions: Versions[VaultSheet], struck: bool) -> tuple[VaultSheet, bool]:
    """The sheet to propose, and whether it is the only sensible one."""
    versions = _with_all_traits(versions)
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
    if now.masked == was.masked:
        sheet = replace(sheet, masked=would.masked)
    if isinstance(was, Npc) and isinstance(would, Npc) and was.vessel != would.vessel:
        # A blow since then would have broken it anyway.
        sheet = replace(sheet, vessel=bool(would.vessel) and not struck)
        is_clear &= not struck
    return sheet, is_clear and (now.status is was.status or sheet.status is now.status)


def _with_all_traits(versions: Versions[VaultSheet]) -> Versions[VaultSheet]:
    """A trait that was asked for along the way was true all the time, and its track was full."""
    stalkers = [each for each in versions if isinstance(each, Stalker)]
    if len(stalkers) < len(versions):
        return versions

    def filled(sheet: Stalker) -> Stalker:
        for other in map(fresh, stalkers):
            unset = (name for name in STALKER_BOUNDS if getattr(sheet, name) is None)
            known = {name: getattr(other, name) for name in unset}
            sheet = replace(sheet, skills={**other.skills, **sheet.skills}, **known)
        return sheet

    return Versions(*map(filled, stalkers))
