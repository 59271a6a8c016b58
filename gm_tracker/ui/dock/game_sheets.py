"""What the shared window needs of a game to edit its sheets, and to show them."""

from collections.abc import Callable
from typing import Protocol

from gm_tracker.core.game import Game
from gm_tracker.core.records import Character
from gm_tracker.core.state import State
from gm_tracker.core.value import Settings, Sheet
from gm_tracker.games.registry import part
from gm_tracker.ui.widgets.form import Form


class GameForms(Protocol):
    def new_member(self) -> Sheet:
        """The sheet of a player's character of whom only the name is known."""

    def new_enemy(self) -> Sheet: ...

    def sheet_form(self, form: Form, sheet: Sheet, is_new: bool) -> Callable[[], Sheet]:
        """Add the sheet's fields to `form`. The result reads them back."""

    def settings_form(self, form: Form, settings: Settings) -> Callable[[], Settings]: ...


class GameSheets(Protocol):
    def sheet_lines(self, state: State, character: Character) -> list[str]: ...

    def turn_lines(self, state: State, character: Character) -> list[str]:
        """What the GM should know when this character's turn comes."""


def forms_for(game: Game) -> GameForms:
    forms: GameForms = part(game.id, "ui.forms")
    return forms


def sheets_for(game: Game) -> GameSheets:
    sheets: GameSheets = part(game.id, "ui.sheet")
    return sheets
