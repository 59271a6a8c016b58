"""The rest of what the GM was typing for a question that a phone has just answered."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent

from gm_tracker.core.dice.field import TOTAL_MARKS
from gm_tracker.core.typed.numbers import as_digits
from gm_tracker.ui.widgets.keys import key_name
from gm_tracker.ui.widgets.windows import application


class LateFaces(QObject):
    """Takes the faces and their Enter, wherever the focus is by now. Any other key ends it."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        application().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonPress:
            self._end()
        if event.type() not in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress):
            return False
        assert isinstance(event, QKeyEvent)
        name, text = key_name(event), event.text()
        is_face = bool(text) and (as_digits(text).isdigit() or text in (" ", ",", *TOTAL_MARKS))
        is_taken = is_face or name in ("Enter", "Backspace", "Esc")
        if event.type() == QEvent.Type.KeyPress and not is_face and name not in ("Shift", ""):
            self._end()
        if is_taken:
            event.accept()
        return is_taken

    def _end(self) -> None:
        application().removeEventFilter(self)
        self.deleteLater()
