"""Requiem's columns, forms and dice dialogs. This module is its `GameUi`."""

from gm_tracker.games.requiem.ui.attack import attack
from gm_tracker.games.requiem.ui.check import check
from gm_tracker.games.requiem.ui.columns import action_names, columns, party_columns, tags
from gm_tracker.games.requiem.ui.commands import commands, state_choices
from gm_tracker.games.requiem.ui.correction import reopen
from gm_tracker.games.requiem.ui.forms import new_enemy, new_member, settings_form, sheet_form
from gm_tracker.games.requiem.ui.harm import damage, heal
from gm_tracker.games.requiem.ui.initiative import initiative_roll, prepare_initiative
from gm_tracker.games.requiem.ui.powers import powers
from gm_tracker.games.requiem.ui.public import show_roll
from gm_tracker.games.requiem.ui.sheet import prefers_range, sheet_lines, turn_lines

__all__ = [
    "action_names",
    "attack",
    "check",
    "columns",
    "commands",
    "damage",
    "heal",
    "initiative_roll",
    "new_enemy",
    "new_member",
    "party_columns",
    "powers",
    "prefers_range",
    "prepare_initiative",
    "reopen",
    "settings_form",
    "sheet_form",
    "sheet_lines",
    "show_roll",
    "state_choices",
    "tags",
    "turn_lines",
]
