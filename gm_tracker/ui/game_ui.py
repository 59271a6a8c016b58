"""What the shared window needs from each game's own widgets."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from gm_tracker.core.deeds import DeedKind
from gm_tracker.core.dice import Throw
from gm_tracker.core.events import Event, Roll
from gm_tracker.core.records import Character
from gm_tracker.core.state import Action, State
from gm_tracker.core.value import Settings, Sheet
from gm_tracker.ui.dialogs.command import Command
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.fight.table.cells import Column, Tag
from gm_tracker.ui.widgets.dice_view import Die
from gm_tracker.ui.widgets.form import Form


class Choice(NamedTuple):
    """A change of state that the GM can make by hand."""

    label: str
    action: Action


class Upshot(NamedTuple):
    """What else comes of a deed."""

    always: Action | None = None
    on_success: Action | None = None


class Reopened(NamedTuple):
    """A logged exchange that can be corrected."""

    action: Action
    """Does again what it did."""
    start: Callable[[Panel], object]


class Power(NamedTuple):
    """Something on a sheet that can be used as a deed."""

    name: str
    sort: DeedKind
    note: str = ""
    prepare: Callable[[Panel, Callable[[Upshot], None]], None] | None = None
    """Asks what else comes of it, and hands that on."""


class InitiativeRoll(NamedTuple):
    dice: int
    sides: int
    announce: str
    roll: Callable[[Throw], tuple[Roll, int, list[Die]]]
    """Gives the roll for the log, its total, and its dice."""


class GameUi(Protocol):
    def commands(self) -> list[Command]: ...

    def columns(self) -> list[Column]:
        """Those between the name and the actions."""

    def action_names(self) -> tuple[str, str]:
        """Short enough for a chip."""

    def party_columns(self) -> list[Column]: ...

    def tags(self, state: State, character: Character) -> list[Tag]:
        """The sheet's own states, for the row."""

    def turn_lines(self, state: State, character: Character) -> list[str]:
        """What the GM should know when this character's turn comes."""

    def state_choices(self, state: State, members: Sequence[int]) -> list[Choice]: ...

    def sheet_lines(self, state: State, character: Character) -> list[str]: ...

    def prefers_range(self, character: Character) -> bool: ...

    def new_member(self) -> Sheet:
        """The sheet of a player's character of whom only the name is known."""

    def new_enemy(self) -> Sheet: ...

    def sheet_form(self, form: Form, sheet: Sheet, is_new: bool) -> Callable[[], Sheet]:
        """Add the sheet's fields to `form`. The result reads them back."""

    def settings_form(self, form: Form, settings: Settings) -> Callable[[], Settings]: ...

    def powers(self, character: Character) -> list[Power]: ...

    def prepare_initiative(
        self, panel: Panel, rollers: Sequence[int], then: Callable[[], None]
    ) -> None:
        """Ask for whatever the rolls need that a sheet lacks."""

    def initiative_roll(self, state: State, member: int) -> InitiativeRoll: ...

    def attack(self, panel: Panel, attacker: int, ranged: bool) -> None: ...

    def check(self, panel: Panel, member: int | None = None) -> None:
        """A roll by `member`, or by whoever the GM picks."""

    def damage(self, panel: Panel, members: Sequence[int]) -> None: ...

    def heal(self, panel: Panel, members: Sequence[int]) -> None: ...

    def reopen(self, event: Event) -> Reopened | None: ...

    def show_roll(self, roll: Roll) -> tuple[list[Die], str]:
        """Its dice and its result, for the players' screen."""
