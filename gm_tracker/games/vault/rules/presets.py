"""Weak, average and strong enemies to improvise from. The figures are ours, not the book's."""

from msgspec.structs import replace

from gm_tracker.core.game import AVERAGE
from gm_tracker.games.vault.rules.sheets import Nature, npc

PRESETS = (
    npc(Nature.MORTAL, initiative=6, attack=9, defence=8, damage=3, resistance=2, vitality=3),
    npc(Nature.MORTAL, initiative=9, attack=11, defence=10, damage=4, resistance=3, vitality=5),
    npc(Nature.MORTAL, initiative=12, attack=14, defence=13, damage=5, resistance=4, vitality=9),
)


SERVITOR = replace(PRESETS[AVERAGE], nature=Nature.AWAKENED_SHADOW)
"""What its statistics start from."""
