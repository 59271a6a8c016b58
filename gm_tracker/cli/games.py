"""Each game's own commands."""

from gm_tracker.games.requiem import cli as requiem
from gm_tracker.games.vault import cli as vault

COMMAND_MODULES = (vault, requiem)
