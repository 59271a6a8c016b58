"""What the shared window needs of a game to edit its sheets."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Protocol

from gm_tracker.core.game import Game
from gm_tracker.core.powers import Contest, Power, PowerRoll
from gm_tracker.core.records import Character, Side
from gm_tracker.core.state import State
from gm_tracker.core.value import NamedAttack, Settings, Sheet
from gm_tracker.games.registry import PACKAGES
from gm_tracker.play.flows.asker import Answers
from gm_tracker.text.characters import first_notes

if TYPE_CHECKING:  # A launch needs no form.
    from gm_tracker.ui.widgets.form import Form


class GameForms(Protocol):
    def new_member(self) -> Sheet:
        """The sheet of a player's character of whom only the name is known."""

    def new_enemy(self) -> Sheet: ...

    def sheet_form(self, form: "Form", sheet: Sheet, is_new: bool) -> Callable[[], Sheet]:
        """Add the sheet's fields to `form`. The result reads them back."""

    def settings_form(self, form: "Form", settings: Settings) -> Callable[[], Settings]: ...

    def new_servitor(self) -> Sheet: ...

    def attack_form(
        self, form: "Form", prefix: str, sheet: Sheet, attack: NamedAttack | None
    ) -> Callable[[], NamedAttack]:
        """The fields' keys start with `prefix`, and that of the name is `prefix` and `name`."""

    def contests(self, sheet: Sheet) -> Sequence[Contest]:
        """Those that a power on this sheet can have."""

    def roll_form(
        self,
        form: "Form",
        sheet: Sheet,
        roll: PowerRoll | None,
        contest: Callable[[], Contest | None],
    ) -> Callable[[Contest], PowerRoll]:
        """The fields of a power's roll, which follow the `contest` that is chosen."""

    def throws_dice(self, sheet: Sheet) -> bool: ...

    def check_form(
        self, form: "Form", state: State, who: Callable[[], tuple[int, ...]]
    ) -> Callable[[], object]:
        """Add what those rollers roll, and against what. The result gives the game's set-up."""

    def deed_form(
        self,
        form: "Form",
        state: State,
        doer: Character,
        power: Callable[[], Power],
        is_rolled: Callable[[], bool],
    ) -> Callable[[], Answers]:
        """Add what the game would ask about a power that is not set up."""


def forms_for(game: Game) -> GameForms:
    return PACKAGES[game.id].forms


def new_member(game: Game, name: str) -> Character:
    sheet = forms_for(game).new_member()
    return Character(name=name, side=Side.PARTY, sheet=sheet, notes=first_notes(game))
