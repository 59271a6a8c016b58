"""The one table that finds a game's widgets."""

from gm_tracker.core.game import Game
from gm_tracker.games.registry import part
from gm_tracker.ui.game_ui import GameUi


def ui_for(game: Game) -> GameUi:
    ui: GameUi = part(game.id, "ui")
    return ui
