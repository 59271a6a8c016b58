"""Finds a game's modules by its id, and loads each only when it is first asked for."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import Any

from gm_tracker.core.game import Game

_IDS = ("vault", "requiem")


@cache
def part(game: str, name: str) -> Any:
    """A module of a game's package, such as `text`. Its caller says which protocol that meets."""
    return import_module(f"{__package__}.{game}.{name}")


def owner_of(kind: type) -> str:
    """The id of the game that defines a class."""
    return kind.__module__.removeprefix(f"{__package__}.").partition(".")[0]


class _Games(Mapping[str, Game]):
    def __getitem__(self, game: str) -> Game:
        if game not in _IDS:
            raise KeyError(game)
        rules: Game = part(game, "rules.game").RULES
        return rules

    def __iter__(self) -> Iterator[str]:
        return iter(_IDS)

    def __len__(self) -> int:
        return len(_IDS)


GAMES: Mapping[str, Game] = _Games()
