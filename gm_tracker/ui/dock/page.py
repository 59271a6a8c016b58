"""What Play and Prepare have in common: a context, and room for one dialog."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from msgspec import Struct
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.widgets.announcing import announce
from gm_tracker.ui.widgets.basic import Label
from gm_tracker.ui.widgets.keys import Hint

if TYPE_CHECKING:  # A launch needs no dialog.
    from gm_tracker.ui.dock.panel import Panel


class Messages(Struct, frozen=True):
    """Where a page says why something was refused, and where it tells its news."""

    notice: Label
    news: Label


class Page(QWidget):
    mode_changed = Signal()
    """What the keys do may have changed."""
    divider_dragged = Signal(float)

    context: CommandContext
    messages: Messages

    @property
    def panel(self) -> "Panel | None":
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
        if not (text or self.messages.notice.plain or self.messages.news.plain):
            return
        self.messages.notice.say_or_hide(text)
        self.messages.news.say_or_hide("")
        self._make_room()
        announce(self, text, is_urgent=True)

    def _inform(self, text: str) -> None:
        self.messages.news.say_or_hide(text)
        self._make_room()
        announce(self, text)

    def _make_room(self) -> None:
        """For a page whose messages may be out of sight."""

    def _open_panel(self, panel: "Panel") -> None:
        raise NotImplementedError

    def _close_panel(self, panel: "Panel") -> None:
        raise NotImplementedError

    def _listen_to_context(self) -> None:
        self.context.noticed.connect(self.notice)
        self.context.informed.connect(self._inform)
        self.context.panel_opened.connect(self._open_panel)
        self.context.panel_changed.connect(self.mode_changed)
        self.context.panel_closed.connect(self._close_panel)

    def take_focus(self) -> None:
        raise NotImplementedError

    def detach(self) -> None:
        raise NotImplementedError
