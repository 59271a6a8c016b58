"""What Play and Prepare have in common: a context, and room for one dialog."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.frame import Frame
from gm_tracker.ui.widgets.keys import Hint


class Page(QWidget):
    mode_changed = Signal()
    """What the keys do may have changed."""
    divider_dragged = Signal(float)

    context: CommandContext

    @property
    def panel(self) -> Frame | None:
        raise NotImplementedError

    @property
    def is_typing(self) -> bool:
        """Whether plain letters are text right now, and not commands."""
        raise NotImplementedError

    def offers(self, command: str) -> bool:
        """Whether one of the campaign's commands means anything here."""
        raise NotImplementedError

    def run(self, command: str, usual: Callable[[CommandContext], object]) -> None:
        """`usual` is what it does unless this page has its own way."""
        raise NotImplementedError

    def hints(self, keys: Mapping[str, tuple[str, ...]]) -> list[Hint]:
        """`keys` are those of each command, by its name."""
        raise NotImplementedError

    def notice(self, text: str) -> None:
        raise NotImplementedError

    def take_focus(self) -> None:
        raise NotImplementedError

    def detach(self) -> None:
        raise NotImplementedError
