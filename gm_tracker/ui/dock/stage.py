"""One question of a dialog."""

from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from gm_tracker.core.errors import Refusal
from gm_tracker.text.language import _
from gm_tracker.text.refusals import explain
from gm_tracker.ui.widgets.basic import Label, mark_wrong

if TYPE_CHECKING:
    from gm_tracker.ui.dock.panel import Panel


class Hint(NamedTuple):
    keys: tuple[str, ...]
    does: str


class Stage(QWidget):
    def __init__(self, panel: "Panel") -> None:
        super().__init__()
        self.panel = panel
        self.error = Label(role="error")
        self.error.hide()

    def activate(self) -> None:
        """Become the stage that is being answered, for the first time or after going back."""
        self.show()

    def collapse(self) -> None:
        """A later stage has taken over."""
        self.hide()

    def withdraw(self) -> None:
        """The GM went back past this stage."""

    def confirm(self) -> None:
        """Enter. May raise a `Refusal`."""
        raise NotImplementedError

    def key(self, name: str, event: QKeyEvent) -> bool:
        """True if this stage used the key."""
        return False

    def tab(self, forward: bool) -> bool:
        """True if this stage moved its own focus."""
        return False

    def clicked(self, member: int, adding: bool) -> None:
        """A combatant was clicked in the list."""

    def primary(self) -> str:
        """What Enter does, in a word or two."""
        return _("Next")

    def hints(self) -> list[Hint]:
        return []

    def outcome(self) -> str:
        """What would come of Enter."""
        return ""

    def refuse(self, refusal: Refusal | None) -> None:
        self.error.say_or_hide(explain(refusal) if refusal else "")


class FieldStage(Stage):
    """Answered in one field, which is marked while its answer is refused."""

    field: QLineEdit

    def refuse(self, refusal: Refusal | None) -> None:
        super().refuse(refusal)
        mark_wrong(self.field, refusal is not None)
