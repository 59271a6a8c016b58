"""Keeping the players' screen on its display, and up to date.

The code that draws it is loaded only when it is opened.
"""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from gm_tracker.play.history import Update
from gm_tracker.text.language import _
from gm_tracker.ui.dock.context import CommandContext

if TYPE_CHECKING:
    from gm_tracker.ui.players.screen import PlayersScreen
    from gm_tracker.ui.widgets.qr_code import Invitation


class PlayersDisplay(QObject):
    unplugged = Signal(str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self.screen: PlayersScreen | None = None
        self._context: CommandContext | None = None
        self._display: str | None = None
        self._invitation: Invitation | None = None
        self._is_log_new = True
        # After the GM's own window has been painted.
        self._due = QTimer(self, singleShot=True, interval=0)
        self._due.timeout.connect(self._present)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenRemoved.connect(self._removed)
        app.screenAdded.connect(self._added)

    def follow(self, context: CommandContext | None) -> None:
        if self._context:
            self._context.session.listeners.remove(self._refresh)
            self._context.asking_changed.disconnect(self._show_scene)
            self._context.slips.paused.disconnect(self._show_scene)
        self._context = context
        if context:
            context.session.listeners.append(self._refresh)
            context.asking_changed.connect(self._show_scene)
            context.slips.paused.connect(self._show_scene)
        self._start_anew()

    def invite(self, invitation: "Invitation | None") -> None:
        if invitation != self._invitation:
            self._invitation = invitation
            self._show_scene()

    def open(self, display: QScreen | None) -> None:
        from gm_tracker.ui.players.screen import PlayersScreen

        self.close()
        self.screen, self._display = PlayersScreen(), display.name() if display else None
        if display:
            self.screen.setScreen(display)
            self.screen.setGeometry(display.geometry())
            self.screen.showFullScreen()
        else:
            self.screen.show()
        # The keys must stay with the GM.
        self._window.activateWindow()
        self._start_anew()

    def close(self) -> None:
        if self.screen:
            self.screen.close()
            self.screen.deleteLater()
        self.screen = self._display = None

    @property
    def place(self) -> str | None:
        """Say where it is open, as the preferences keep that."""
        return (self._display or "") if self.screen and self.screen.isVisible() else None

    def reopen(self, place: str | None) -> None:
        """Only in the middle of play, and never full screen over the tracker."""
        state = self._context.state if self._context else None
        others = (each for each in QGuiApplication.screens() if each is not self._window.screen())
        display = next((each for each in others if each.name() == place), None)
        if state and (state.round or state.in_scene) and (display or place == ""):
            self.open(display)

    def _removed(self, display: QScreen) -> None:
        """Qt would move it onto the GM's own display, over the fight."""
        if self.screen and self.screen.isVisible() and display.name() == self._display:
            self.close()
            self._display = display.name()
            self.unplugged.emit(
                _("The players’ display was unplugged. Their screen returns with it.")
            )

    def _added(self, display: QScreen) -> None:
        if self.screen is None and display.name() == self._display:
            self.open(display)

    def _start_anew(self) -> None:
        if self.screen:
            self.screen.start_anew()
        self._refresh()

    def _refresh(self, update: Update | None = None) -> None:
        self._is_log_new = True
        self._show_scene()

    def _show_scene(self) -> None:
        if self.screen:
            self._due.start()

    def _present(self) -> None:
        from gm_tracker.ui.players.presenting import present

        if self.screen and not (self._context and self._context.slips.holds_reveal):
            is_log_new, self._is_log_new = self._is_log_new, False
            self.screen.invitation = self._invitation
            present(self.screen, self._context, is_log_new)
