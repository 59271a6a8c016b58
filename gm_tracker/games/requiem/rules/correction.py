"""Carrying a corrected roll's difference over to a sheet that has changed since."""

from operator import attrgetter

from msgspec.structs import replace

from gm_tracker.core.versions import Versions
from gm_tracker.games.requiem.rules import health
from gm_tracker.games.requiem.rules.health import Damage
from gm_tracker.games.requiem.rules.sheets import (
    Harm,
    RequiemSheet,
    all_beats,
    boxes,
    full_willpower,
    most_vitae,
    willpower,
    with_beats,
    with_willpower,
)


def carry_over(versions: Versions[RequiemSheet], struck: bool) -> tuple[RequiemSheet, bool]:
    """The sheet to propose, and whether it is the only sensible one."""
    was, would, now = versions
    points, vitae = versions.shifted(willpower), versions.shifted(lambda sheet: sheet.vitae)
    beats = versions.shifted(all_beats) - all_beats(now)
    sheet = with_willpower(with_beats(now, beats), points)
    overfed = any(each.overfed for each in (would, now))
    sheet = replace(
        sheet, vitae=max(vitae if overfed else min(vitae, most_vitae(now)), 0), overfed=overfed
    )
    if now.weapons == was.weapons:
        sheet = replace(sheet, weapons=would.weapons)
    is_clear = 0 <= points <= full_willpower(now) and sheet.vitae == vitae
    if health.wounds(was) != health.wounds(would):
        marked = [versions.shifted(attrgetter(harm)) for harm in Harm]
        unhurt = health.with_wounds(sheet, Damage())
        hurt = health.take_damage(unhurt, Damage(*(max(count, 0) for count in marked)))
        sheet = health.with_wounds(sheet, health.wounds(hurt))
        # On a full track, or after healing, what a point did depends on when it came.
        overflowed = any(health.wounds(each).total >= boxes(each) for each in (*versions, sheet))
        healed = any(getattr(now, harm) < getattr(was, harm) for harm in Harm)
        untouched = health.wounds(now) == health.wounds(was) and not struck
        is_clear &= untouched or not (overflowed or healed or min(marked) < 0)
    if was.status is not would.status and now.status is was.status and sheet.status is now.status:
        sheet = replace(
            sheet, status=would.status if health.wounds(now) == health.wounds(was) else sheet.status
        )
    return sheet, is_clear
