"""The part of a dialog that draws one question, or one page of them."""

from collections.abc import Callable
from typing import Protocol

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from gm_tracker.core.errors import Refusal
from gm_tracker.text.language import _
from gm_tracker.text.refusals import explain
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.widgets.basic import Label, mark_wrong
from gm_tracker.ui.widgets.keys import Hint
from gm_tracker.ui.widgets.layouts import Scrolled


class Host(Protocol):
    """What a stage needs of the dialog that it is in."""

    context: CommandContext
    body: Scrolled
    is_open: bool

    @property
    def stage(self) -> "Stage": ...

    @property
    def can_go_back(self) -> bool: ...

    @property
    def is_under_way(self) -> bool: ...

    def take_key(self, event: QKeyEvent) -> bool: ...

    def attempt(self, work: Callable[[], object]) -> None: ...

    def confirm(self) -> None: ...

    def cancel(self) -> None: ...

    def follow(self) -> None: ...

    def refresh(self) -> None: ...

    def reveal(self) -> None: ...


class Stage(QWidget):
    has_commands = False
    """Whether letters are commands here, and not text."""
    is_typed_ahead = True
    """Whether the GM may be typing blind, so that a refusal must hold back the keys after it."""
    is_kept_on_leaving = False
    """Whether what was typed is saved however it is left, with no question."""
    pinned: QWidget | None = None
    """This part of it stays under the header, and never scrolls."""

    def __init__(self, panel: Host) -> None:
        super().__init__(panel.body)
        self.hide()
        self.panel = panel
        self.error = Label(role="error")
        self.error.hide()

    @property
    def has_changes(self) -> bool:
        """Whether it holds work of the GM's that leaving would lose."""
        return False

    @property
    def is_answered(self) -> bool:
        """Whether it holds a whole answer, so that Enter in the description goes on."""
        return False

    def activate(self) -> None:
        """Become the stage that is being answered, for the first time or after going back."""
        self.show()

    def confirm(self) -> None:
        """Enter. May raise a `Refusal`."""
        raise NotImplementedError

    def key(self, name: str, event: QKeyEvent) -> bool:
        """True if this stage used the key."""
        return False

    def tab(self, forward: bool) -> bool:
        """True if this stage moved its own focus."""
        return False

    def clicked(self, member: int, adding: bool) -> bool:
        """A combatant was clicked in the list. True if that means something here."""
        return False

    def may_be_completed(self, refusal: Refusal) -> bool:
        """Whether digits typed after this refusal can only be meant to mend it."""
        return False

    def point_at(self, refusal: Refusal) -> None:
        """Select what stopped the line, so that Backspace takes that and nothing else."""

    def enter_key(self) -> str:
        """Name the key that confirms it."""
        return "Enter"

    def primary(self) -> str:
        """What Enter does, in a word or two."""
        return _("Next")

    def cancel_label(self) -> str:
        """With none, that button is off. Esc still leaves, since that loses nothing."""
        return "" if self.is_kept_on_leaving else _("Cancel")

    def hints(self) -> list[Hint]:
        return []

    def outcome(self) -> str:
        """What would come of Enter."""
        return ""

    @property
    def message(self) -> Label:
        """This holds the refusal that it shows."""
        return self.error

    def refuse(self, refusal: Refusal | None) -> None:
        self.error.say_or_hide(explain(refusal) if refusal else "")


class FieldStage(Stage):
    """Answered in one field, which is marked while its answer is refused."""

    field: QLineEdit

    @property
    def is_answered(self) -> bool:
        return bool(self.field.text().strip())

    def refuse(self, refusal: Refusal | None) -> None:
        super().refuse(refusal)
        mark_wrong(self.field, refusal is not None)
