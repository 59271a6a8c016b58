"""Requiem's exchanges, with no Qt. This module is its `GameFlows`."""

from gm_tracker.games.requiem.flows.attack import (
    attack,
    volley,
)
from gm_tracker.games.requiem.flows.check import (
    check,
    check_answers,
    check_by,
    check_events,
    check_lists,
)
from gm_tracker.games.requiem.flows.harm import damage, heal
from gm_tracker.games.requiem.flows.initiative import (
    initiative,
    prepare_initiative,
)
from gm_tracker.games.requiem.flows.powers import (
    first_use,
    power_damage,
    power_roll,
    prepare_harm,
    prepare_use,
)
from gm_tracker.games.requiem.flows.shown import show_roll
from gm_tracker.games.requiem.rules.consequences import pay

__all__ = [
    "attack",
    "check",
    "check_answers",
    "check_by",
    "check_events",
    "check_lists",
    "damage",
    "first_use",
    "heal",
    "initiative",
    "pay",
    "power_damage",
    "power_roll",
    "prepare_harm",
    "prepare_initiative",
    "prepare_use",
    "show_roll",
    "volley",
]
