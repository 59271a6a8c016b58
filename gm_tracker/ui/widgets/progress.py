"""Long work with a progress bar and a Cancel button, which appear only if it takes a while."""

from collections.abc import Callable
from time import perf_counter
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QProgressDialog

from gm_tracker.core.progress import Reporter
from gm_tracker.text.language import _
from gm_tracker.ui.widgets.windows import front_window

T = TypeVar("T")
_STEPS, _PATIENCE_SECONDS, _FRAME_SECONDS = 1000, 0.2, 0.03


class _Cancelled(Exception):
    pass


def is_working() -> bool:
    """Whether Qt's events are being run from inside some work, which they must not disturb."""
    return isinstance(QApplication.activeModalWidget(), QProgressDialog)


def with_progress(title: str, work: Callable[[Reporter], T]) -> T | None:
    """None if the GM cancelled."""
    dialog: QProgressDialog | None = None
    due = perf_counter() + _PATIENCE_SECONDS

    def report(done: int, total: int) -> None:
        nonlocal dialog, due
        if perf_counter() < due:
            return
        dialog = dialog or _shown_dialog(title)
        dialog.setValue(_STEPS * max(done, 0) // max(total, done, 1))
        QApplication.processEvents()
        if dialog.wasCanceled():
            raise _Cancelled
        due = perf_counter() + _FRAME_SECONDS

    try:
        return work(report)
    except _Cancelled:
        return None
    finally:
        if dialog:
            dialog.reset()
            dialog.deleteLater()
            if window := front_window():
                window.activateWindow()  # Not every desktop gives it the keys back.


def _shown_dialog(title: str) -> QProgressDialog:
    dialog = QProgressDialog(title, _("Cancel"), 0, _STEPS + 1, front_window())
    dialog.setWindowTitle(title)
    dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
    dialog.show()
    return dialog
