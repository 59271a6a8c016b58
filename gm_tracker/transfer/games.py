"""The one table that finds a game's roster columns."""

from gm_tracker.games.requiem import roster as requiem
from gm_tracker.games.vault import roster as vault
from gm_tracker.transfer.roster.row import RosterFormat

ROSTERS: dict[str, RosterFormat] = {"vault": vault, "requiem": requiem}
