"""A game is one object that meets `GamePackage`, so mypy checks that it has every part."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:  # Each layer states what it needs, and none is loaded for that.
    from argparse import ArgumentParser

    from gm_tracker.core.forecast.tactics import Tactics
    from gm_tracker.core.game import Game
    from gm_tracker.core.records import Character
    from gm_tracker.core.state import State
    from gm_tracker.play.commands.base import Command, Manoeuvre
    from gm_tracker.play.flows.game_flows import GameFlows
    from gm_tracker.text.games import GameWords
    from gm_tracker.transfer.roster.formats import RosterFormat
    from gm_tracker.ui.dialogs.command import Choice, MenuCommand
    from gm_tracker.ui.dock.game_forms import GameForms
    from gm_tracker.ui.fight.table.cells import Column, Tag


class GameWindow(Protocol):
    """What a game adds to the list, the dock and the menus."""

    def columns(self) -> "list[Column]":
        """Give the columns between the name and the actions."""

    def party_columns(self) -> "list[Column]": ...

    def action_names(self) -> tuple[str, str]:
        """Give names that are short enough for a chip."""

    def tags(self, state: "State", character: "Character") -> "list[Tag]":
        """Give the sheet's own states, for its row."""

    def turn_lines(self, state: "State", character: "Character") -> list[str]:
        """Say what the GM should know when this character's turn comes."""

    def commands(self) -> "list[MenuCommand]": ...

    def between_fights(self) -> list[tuple[str, str]]:
        """Give those of its commands that get a button when no fight is running, with its words."""

    def due(self, state: "State") -> list[tuple[str, str]]:
        """Give the same for what the fight has just made possible, such as a Binding."""

    def manoeuvre(
        self, state: "State", actor: int, volley: tuple[str, str] | None
    ) -> tuple[str, str] | None:
        """Give the same for the spare button of a turn, which a `volley` may want too."""

    def state_choices(self, state: "State", members: tuple[int, ...]) -> "list[Choice]": ...


class GameCommands(Protocol):
    """This is the module that holds a game's own commands."""

    def toggles(self, state: "State", character: "Character") -> "list[tuple[str, Command]]":
        """Give what a character can switch about itself, such as a Mask, with its words."""

    def manoeuvres(self, state: "State", character: "Character") -> "list[Manoeuvre]":
        """Give those that its player can ask for from a phone."""


class GameCli(Protocol):
    def add_rolls(self, add: "Callable[..., ArgumentParser]") -> None: ...

    def add_odds(self, add: "Callable[..., ArgumentParser]") -> None: ...


class GamePackage(Protocol):
    """Each part is loaded when it is first asked for, so the command line needs no Qt."""

    @property
    def rules(self) -> "Game": ...

    @property
    def words(self) -> "GameWords": ...

    @property
    def flows(self) -> "GameFlows": ...

    @property
    def commands(self) -> GameCommands: ...

    @property
    def window(self) -> GameWindow: ...

    @property
    def forms(self) -> "GameForms": ...

    @property
    def roster(self) -> "RosterFormat": ...

    @property
    def cli(self) -> GameCli: ...

    def tactics(self) -> "Tactics": ...
