"""Long work with a progress bar and a Cancel button, which appear only if it takes a while."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QProgressDialog

from gm_tracker.text.language import _
from gm_tracker.transfer.progress import Progress
from gm_tracker.ui.widgets.basic import front_window

T = TypeVar("T")
_STEPS, _PATIENCE_MS = 1000, 300


class _Cancelled(Exception):
    pass


def with_progress(title: str, work: Callable[[Progress], T]) -> T | None:
    """None if the GM cancelled."""
    dialog = QProgressDialog(title, _("Cancel"), 0, _STEPS + 1, front_window())
    dialog.setWindowTitle(title)
    dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
    dialog.setMinimumDuration(_PATIENCE_MS)
    dialog.setValue(0)

    def report(done: int, total: int) -> None:
        dialog.setValue(_STEPS * done // max(total, done, 1))
        if dialog.isVisible():
            QApplication.processEvents()
        if dialog.wasCanceled():
            raise _Cancelled

    try:
        return work(report)
    except _Cancelled:
        return None
    finally:
        dialog.reset()
        dialog.deleteLater()
