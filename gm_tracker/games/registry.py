"""The games, by their ids. This is the only shared module that names one."""

from collections.abc import Iterator, Mapping

from gm_tracker.core.game import Game
from gm_tracker.games.interface import GamePackage, GameWindow
from gm_tracker.games.requiem.package import RequiemPackage
from gm_tracker.games.vault.package import VaultPackage

PACKAGES: Mapping[str, GamePackage] = {"vault": VaultPackage(), "requiem": RequiemPackage()}


def owner_of(kind: type) -> str:
    """The id of the game that defines a class."""
    return kind.__module__.removeprefix(f"{__package__}.").partition(".")[0]


class _Games(Mapping[str, Game]):
    def __getitem__(self, game: str) -> Game:
        return PACKAGES[game].rules

    def __iter__(self) -> Iterator[str]:
        return iter(PACKAGES)

    def __len__(self) -> int:
        return len(PACKAGES)


GAMES: Mapping[str, Game] = _Games()


def window_for(game: Game) -> GameWindow:
    return PACKAGES[game.id].window
