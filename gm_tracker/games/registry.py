"""Each game's id to its rules. Internal."""

from gm_tracker.core.game import Game
from gm_tracker.games.requiem.rules.game import Requiem
from gm_tracker.games.vault.rules.game import Vault

_GAMES: tuple[Game, ...] = (Vault(), Requiem())
GAMES: dict[str, Game] = {game.id: game for game in _GAMES}
