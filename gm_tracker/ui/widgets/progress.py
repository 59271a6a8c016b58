"""Long work with a progress bar and a Cancel button, which appear only if it takes a while."""

from collections.abc import Callable
from time import perf_counter
from typing import ClassVar, TypeVar

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QProgressBar, QWidget

from gm_tracker.core.progress import Reporter
from gm_tracker.text.language import _
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.announcing import announce
from gm_tracker.ui.widgets.basic import Button, Label
from gm_tracker.ui.widgets.keys import key_name, key_text
from gm_tracker.ui.widgets.layouts import STRETCH, boxed, column, discard, row
from gm_tracker.ui.widgets.windows import application, front_window

T = TypeVar("T")
_STEPS, _FRAME_SECONDS, _WIDTH = 1000, 0.05, 340
_PATIENCE_SECONDS = 0.07
"""A GM may wait 0.2 unwarned. The rest is for saving and showing the step, which cannot report."""
_last_wait = (0.0, 0.0)
"""When it began and when it ended. Work that follows at once is part of the same wait."""


class _Cancelled(Exception):
    pass


class ProgressCard(QFrame):
    """Covers a window. A window of its own would take the focus, and the keys typed ahead."""

    count: ClassVar[int] = 0

    def __init__(self, title: str, window: QWidget | None) -> None:
        """At a launch there may be no `window` yet, and then it is one itself."""
        super().__init__(window)
        self.setObjectName("shade")
        self.is_cancelled = False
        self._typed: list[QKeyEvent] = []
        self._bar = QProgressBar(maximum=_STEPS)
        self._bar.setAccessibleName(title)
        label = _("{label} ({key})").format(label=_("Cancel"), key=key_text("Esc"))
        parts = (Label(title, "title"), self._bar, row(STRETCH, Button(label, self._cancel)))
        card = boxed(column(*parts, spacing=12, margins=(18, 14, 18, 14)), "card")
        card.setFixedWidth(theme.px(_WIDTH))
        self.setLayout(column(STRETCH, row(STRETCH, card, STRETCH), STRETCH))
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        ProgressCard.count += 1
        application().installEventFilter(self)
        announce(self, title)

    def _cancel(self) -> None:
        self.is_cancelled = True

    def advance(self, done: int, total: int) -> None:
        self._bar.setValue(_STEPS * max(done, 0) // max(total, done, 1))
        if window := self.parentWidget():
            self.setGeometry(window.rect())
        self.show()
        QApplication.processEvents()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Close, QEvent.Type.DragEnter):
            event.ignore()
            return True
        if not isinstance(event, QKeyEvent):
            return False
        if event.type() == QEvent.Type.KeyPress:
            if key_name(event) == "Esc":
                self._cancel()
            else:
                self._typed.append(event.clone())
        event.accept()
        return True

    def leave(self) -> None:
        ProgressCard.count -= 1
        application().removeEventFilter(self)
        discard(self)

    def pass_on_keys(self) -> None:
        """To whatever has the focus once the work's caller is done."""
        for key in self._typed:
            QApplication.postEvent(self.window().windowHandle(), key)


def is_working() -> bool:
    """Whether Qt's events are being run from inside some work, which they must not disturb."""
    return ProgressCard.count > 0


def with_progress(title: str, work: Callable[[Reporter], T]) -> T | None:
    """None if the GM cancelled. Keys typed meanwhile count only if the work is done."""
    global _last_wait
    card: ProgressCard | None = None
    now = perf_counter()
    began = _last_wait[0] if now - _last_wait[1] < _FRAME_SECONDS else now
    due = began + _PATIENCE_SECONDS

    def report(done: int, total: int) -> None:
        nonlocal card, due
        if perf_counter() < due:
            return
        card = card or ProgressCard(title, front_window())
        card.advance(done, total)
        if card.is_cancelled:
            raise _Cancelled
        due = perf_counter() + _FRAME_SECONDS

    try:
        result = work(report)
    except _Cancelled:
        return None
    finally:
        _last_wait = (began, perf_counter())
        if card:
            card.leave()
    if card:
        card.pass_on_keys()
    return result
