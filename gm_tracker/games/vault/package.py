"""The Whispering Vault, as one `GamePackage`."""

from functools import cached_property
from typing import TYPE_CHECKING

from gm_tracker.games.interface import GameCli, GameCommands, GameWindow

if TYPE_CHECKING:
    from gm_tracker.core.forecast.tactics import Tactics
    from gm_tracker.core.game import Game
    from gm_tracker.play.flows.game_flows import GameFlows
    from gm_tracker.text.games import GameWords
    from gm_tracker.transfer.roster.formats import RosterFormat
    from gm_tracker.ui.dock.game_forms import GameForms


class VaultPackage:
    @cached_property
    def rules(self) -> "Game":
        from gm_tracker.games.vault.rules.game import RULES

        return RULES

    @cached_property
    def words(self) -> "GameWords":
        from gm_tracker.games.vault import text

        return text

    @cached_property
    def flows(self) -> "GameFlows":
        from gm_tracker.games.vault import flows

        return flows

    @cached_property
    def commands(self) -> "GameCommands":
        from gm_tracker.games.vault import commands

        return commands

    @cached_property
    def window(self) -> GameWindow:
        from gm_tracker.games.vault import ui

        return ui

    @cached_property
    def forms(self) -> "GameForms":
        from gm_tracker.games.vault.ui import forms

        return forms

    @cached_property
    def roster(self) -> "RosterFormat":
        from gm_tracker.games.vault import roster

        return roster

    @cached_property
    def cli(self) -> GameCli:
        from gm_tracker.games.vault import cli

        return cli

    def tactics(self) -> "Tactics":
        from gm_tracker.games.vault.tactics import VaultTactics

        return VaultTactics()
