"""The one table that finds a game's widgets."""

from gm_tracker.core.game import Game
from gm_tracker.games.requiem import ui as requiem
from gm_tracker.games.vault import ui as vault
from gm_tracker.ui.game_ui import GameUi

_UIS: dict[str, GameUi] = {"vault": vault, "requiem": requiem}


def ui_for(game: Game) -> GameUi:
    return _UIS[game.id]
