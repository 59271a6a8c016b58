"""Each game's id to its rules. Internal."""

from gm_tracker.core.game import Game
from gm_tracker.rules.vault.game import Vault

GAMES: dict[str, Game] = {game.id: game for game in (Vault(),)}
