"""Finding a game's roster columns."""

from gm_tracker.core.game import Game
from gm_tracker.games.registry import part
from gm_tracker.transfer.roster.row import RosterFormat


def roster_for(game: Game) -> RosterFormat:
    roster: RosterFormat = part(game.id, "roster")
    return roster
