"""Weak, average and strong extras to improvise from. The figures are ours, not the book's."""

from gm_tracker.games.requiem.rules.sheets import RequiemSheet

PRESETS = (
    RequiemSheet(pool=3, health=6, defense=1, initiative=3, full_willpower=2),
    RequiemSheet(pool=5, health=7, defense=3, initiative=4, full_willpower=4),
    RequiemSheet(pool=8, health=9, defense=5, initiative=6, full_willpower=6),
)
