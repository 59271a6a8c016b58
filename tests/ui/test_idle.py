"""A window that nobody touches does no work, whatever its size."""

from collections import Counter
from itertools import product

import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication, QWidget

from gm_tracker.games.registry import GAMES
from tests.ui.layouts import every_layout

WORK = (QEvent.Type.Resize, QEvent.Type.LayoutRequest)
WIDTHS = range(1000, 1400, 8)
"""Closer than a scroll bar is wide, since its coming and going is what a layout can chase."""
SCREENS = {
    "before the fight": "",
    "the fight": "i <Ctrl+Enter> t 3 <Enter>",
    "dice": "i",
    "a sheet": "<F2>",
    "a list": "b",
    "the grid": "p",
    "prepare": "P b",
    "the recap": "i <Ctrl+Enter> R",
    "welcome": "<Ctrl+N>",
}


class Watcher(QObject):
    def __init__(self):
        super().__init__()
        self.seen = Counter()

    def eventFilter(self, watched, event):
        if event.type() in WORK:
            self.seen[type(watched).__name__] += 1
        return False


def work_once_settled():
    for _ in range(10):
        QApplication.processEvents()
    QApplication.instance().installEventFilter(watcher := Watcher())
    for _ in range(3):
        QApplication.processEvents()
    QApplication.instance().removeEventFilter(watcher)
    return dict(watcher.seen)


@pytest.mark.parametrize(
    ("game", "screen", "zoom", "height"),
    every_layout(
        product(GAMES, SCREENS, [100, 130, 150], [585, 768]),
        always=[
            ("vault", "the fight", 130, 768),
            ("vault", "the fight", 100, 585),
            ("requiem", "the fight", 130, 585),
        ],
    ),
)
def test_the_layout_comes_to_rest_at_every_width(gm, game, screen, zoom, height):
    gm.launch(game).prefer(zoom=zoom)
    gm.keys(SCREENS[screen])
    restless = {}
    for width in WIDTHS:
        gm.window.resize(width, height)
        if work := work_once_settled():
            restless[width] = work
    assert not restless


def test_a_layout_that_chases_itself_would_be_seen(qtbot):
    class Restless(QWidget):
        def event(self, event):
            if event.type() == QEvent.Type.LayoutRequest:
                QApplication.postEvent(self, QEvent(QEvent.Type.LayoutRequest))
            return super().event(event)

    qtbot.addWidget(widget := Restless())
    QApplication.postEvent(widget, QEvent(QEvent.Type.LayoutRequest))
    assert "Restless" in work_once_settled()
    QApplication.removePostedEvents(widget)
