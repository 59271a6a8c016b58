"""The Whispering Vault in the window. This module is its `GameWindow`."""

from gm_tracker.games.vault.ui.cells import action_names, columns, party_columns, tags
from gm_tracker.games.vault.ui.menus import between_fights, commands, due, manoeuvre, state_choices
from gm_tracker.games.vault.ui.turn import turn_lines

__all__ = [
    "action_names",
    "between_fights",
    "columns",
    "commands",
    "due",
    "manoeuvre",
    "party_columns",
    "state_choices",
    "tags",
    "turn_lines",
]
