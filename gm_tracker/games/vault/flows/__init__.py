"""The Whispering Vault's exchanges, with no Qt. This module is its `GameFlows`."""

from gm_tracker.games.vault.flows.attack import attack, volley
from gm_tracker.games.vault.flows.check import (
    check,
    check_answers,
    check_by,
    check_events,
    check_lists,
)
from gm_tracker.games.vault.flows.harm import damage, heal
from gm_tracker.games.vault.flows.initiative import (
    initiative,
    prepare_initiative,
)
from gm_tracker.games.vault.flows.powers import (
    first_use,
    power_damage,
    power_roll,
    prepare_harm,
    prepare_use,
)
from gm_tracker.games.vault.flows.shown import show_roll
from gm_tracker.games.vault.rules.actions import pay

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
