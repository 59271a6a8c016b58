"""Starting Qt and the window."""

import signal
import sys
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from gm_tracker.core.errors import Refusal
from gm_tracker.core.game import Game
from gm_tracker.storage.home import Home
from gm_tracker.transfer.campaigns import create_campaign, open_campaign, sample_campaign
from gm_tracker.ui.shell.collector import collect_between_events
from gm_tracker.ui.shell.crash_dialog import CrashDialog
from gm_tracker.ui.shell.window import MainWindow
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.before_paint import after_first_paint

_UNSEEN = ("offscreen", "minimal")
"""Nobody could read a window there, or close it."""
_ENDINGS = ("SIGINT", "SIGTERM", "SIGHUP")


class Application(QApplication):
    file_opened = Signal(object)
    """macOS does not pass a campaign that was double-clicked as an argument."""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.file_opened.emit(Path(event.file()))
            return True
        return super().event(event)


def _keep_typing_when_ended(window: MainWindow) -> None:
    """As by a shutdown, Ctrl+C or a closed terminal. Python sees that at its next timer."""

    def end(number: int) -> None:
        try:
            window.keep_what_is_typed()
        finally:
            signal.raise_signal(number)

    def signalled(number: int, frame: object) -> None:
        signal.signal(number, signal.SIG_DFL)
        QTimer.singleShot(0, window, partial(end, number))  # This may be the middle of a step.

    for each in signal.Signals:
        if each.name in _ENDINGS and signal.getsignal(each) != signal.SIG_IGN:
            signal.signal(each, signalled)


def run(path: Path | None, sample: Game | None, phones: tuple[str, int] | None = None) -> int:
    """A `path` that cannot be opened is explained in the window, and raised if none other was."""
    home = Home()
    session, refusal = None, None
    if path and sample:
        session = create_campaign(path, sample_campaign(sample))
    elif path:
        try:
            session = open_campaign(path)
        except Refusal as found:
            refusal = found
    app = Application(theme.QT_ARGUMENTS)
    if refusal and app.platformName() in _UNSEEN:
        raise refusal
    app.setDesktopFileName("gm-tracker")
    theme.apply(app, home.preferences())
    window = MainWindow(home)
    app.file_opened.connect(window.files.open)
    app.commitDataRequest.connect(window.before_logout, Qt.ConnectionType.DirectConnection)
    sys.excepthook = CrashDialog(window).catch
    try:
        if session:
            window.files.adopt(session)
        elif refusal:
            window.files.could_not_open(refusal)
        else:
            window.files.start()
    except Exception as error:
        # A bug that one campaign brings out must not bar the way to the others.
        sys.excepthook(type(error), error, error.__traceback__)
    if phones:
        try:
            address = window.phones.start(*phones).address
        except Refusal:
            window.files.close()
            raise
        print(address, flush=True)
    room = app.primaryScreen().availableGeometry().size()
    is_cramped = room.width() <= window.width() or room.height() <= window.height()
    if is_cramped and not window.has_own_size:
        window.resize(room)
        window.showMaximized()
    else:
        window.show()
    after_first_paint(window, lambda: app.setWindowIcon(theme.icon()))
    _keep_typing_when_ended(window)
    collect_between_events(app)
    code = app.exec()
    if refusal and not window.files.has_opened_one:
        raise refusal
    return code
