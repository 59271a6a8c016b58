"""Keeping the players' screen on its display, and up to date."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QImage, QScreen
from PySide6.QtWidgets import QWidget

from gm_tracker.core.errors import Refusal
from gm_tracker.core.log import roll_kinds
from gm_tracker.play import public
from gm_tracker.play.history import Update
from gm_tracker.play.options import Option
from gm_tracker.play.scene import Scene, scene
from gm_tracker.play.verdicts_only import show_publicly
from gm_tracker.storage.log_reader import LogFilter
from gm_tracker.text.events import tell
from gm_tracker.text.language import _
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.dock.pick import Go, PickStage
from gm_tracker.ui.players.screen import MOST_ROWS, PlayersScreen, ShownRoll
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
        self._context = context
        if context:
            context.session.listeners.append(self._refresh)
            context.asking_changed.connect(self._show_scene)
        self._start_anew()

    def invite(self, invitation: Invitation | None) -> None:
        if invitation != self._invitation:
            self._invitation = invitation
            self._show_scene()

    def choose(self, context: CommandContext) -> None:
        panel = Panel.on(context)
        panel.set_title(_("Players’ screen"))

        def then(go: Go) -> None:
            panel.cancel()
            go()

        def in_a_window() -> None:
            self.open(None)
            context.informed.emit(
                _("The players’ screen is open in its own window, which may be behind this one.")
            )

        own = self._window.screen()
        options: list[Option[Go]] = (
            [Option(_("Close it"), self.close)] if self.screen and self.screen.isVisible() else []
        )
        displays = [
            Option[Go](
                _("Full screen on {display}").format(display=each.name()),
                partial(self.open, each),
                f"{each.size().width()} × {each.size().height()}",
            )
            for each in sorted(QGuiApplication.screens(), key=lambda each: each is own)
        ]
        # The GM's own display comes last, since going full screen there covers the tracker.
        options += [
            *displays[:-1],
            Option(_("In a window"), in_a_window),
            displays[-1],
        ]
        panel.ask(PickStage(panel, _("Where"), options, then))

    def open(self, display: QScreen | None) -> None:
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
        context, screen = self._context, self.screen
        if screen is None:
            return
        screen.invitation = self._invitation
        if self._is_log_new:
            screen.roll, self._is_log_new = None, False
            with suppress(Refusal):  # The GM's own log says why it cannot be read.
                screen.roll = _last_roll(context) if context else None
        if context:
            health, exchange = context.preferences.enemy_health, context.session.exchange
            seen = scene(context.state, health, exchange, most=MOST_ROWS)
            screen.present(seen, context.words, context.portrait)
        else:
            screen.present(Scene(), None, lambda digest: QImage())


def _last_roll(context: CommandContext) -> ShownRoll | None:
    log, game = context.session.log, context.state.game
    wanted = LogFilter(kinds=roll_kinds(game), no_secrets=True)
    roll = public.last_roll(context.state, log.newest_first(wanted))
    if roll is None:
        return None
    shown = show_publicly(context.state, roll)
    return ShownRoll(tell(context.words, roll).headline, list(shown.dice), shown.working)
