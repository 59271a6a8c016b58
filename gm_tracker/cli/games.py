"""Each game's own commands."""

from gm_tracker.cli import requiem, vault

COMMAND_MODULES = (vault, requiem)
