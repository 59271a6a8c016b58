"""The one table that finds a game's roster columns."""

from gm_tracker.transfer import requiem, vault
from gm_tracker.transfer.roster.row import RosterFormat

ROSTERS: dict[str, RosterFormat] = {"vault": vault, "requiem": requiem}
