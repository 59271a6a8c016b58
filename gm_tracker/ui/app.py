"""Starting Qt and the window."""

import signal
from pathlib import Path

from PySide6.QtWidgets import QApplication

from gm_tracker.core.game import Game
from gm_tracker.storage.home import Home
from gm_tracker.transfer.campaigns import create_campaign, open_campaign, sample_campaign
from gm_tracker.ui import theme
from gm_tracker.ui.window import MainWindow


def run(path: Path | None, sample: Game | None) -> int:
    """A `path` that cannot be opened raises a `Refusal` before any window appears."""
    session = None
    if path:
        session = create_campaign(path, sample_campaign(sample)) if sample else open_campaign(path)
    app = QApplication(["gm-tracker"])
    app.setDesktopFileName("gm-tracker")
    theme.apply(app)
    window = MainWindow(Home())
    if session:
        window.opener.adopt(session)
    else:
        window.opener.start()
    room = app.primaryScreen().availableGeometry().size()
    if room.width() <= window.width() or room.height() <= window.height():
        window.resize(room)
        window.showMaximized()
    else:
        window.show()
    # Python would not see Ctrl+C inside Qt's loop, and everything is saved anyway.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return app.exec()
