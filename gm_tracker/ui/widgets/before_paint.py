"""Doing each refresh once, however many changes ask for it, and before the window is painted."""

from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QTimer

_NESTING, _FIRST_PAINT_MS = 6, 400


class BeforePaint(QObject):
    """Calling it asks for `refresh`. Qt keeps only one request for a layout for each object."""

    def __init__(self, owner: QObject, refresh: Callable[[], object]) -> None:
        super().__init__(owner)
        self._refresh = refresh

    def __call__(self) -> None:
        QCoreApplication.postEvent(self, QEvent(QEvent.Type.LayoutRequest))

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._refresh()
        return super().event(event)

    def cancel(self) -> None:
        QCoreApplication.removePostedEvents(self)


def settle_layouts() -> None:
    """Qt lays out one level of nesting per pass of its loop, and would paint after each."""
    for _level in range(_NESTING):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
    # What those layouts have shown would ask for a paint of its own.
    QCoreApplication.sendPostedEvents(None, QEvent.Type.UpdateLater)


def after_first_paint(owner: QObject, work: Callable[[], object]) -> QTimer:
    """For what a new page must not wait for. It is only a delay, long enough for that paint."""
    timer = QTimer(owner, singleShot=True, interval=_FIRST_PAINT_MS)
    timer.timeout.connect(work)
    timer.start()
    return timer
