"""The faces that the GM types for a question that a phone has just answered."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QKeyEvent

from gm_tracker.core.dice.field import TOTAL_MARKS
from gm_tracker.core.typed.numbers import as_digits
from gm_tracker.ui.widgets.keys import key_name
from gm_tracker.ui.widgets.windows import application

REACTION_MS = 2000
"""Faces that begin this soon after were heard, or thrown, before the phone's answer came."""


class LateFaces(QObject):
    """Takes the faces and their Enter, wherever the focus is by now. Any other key ends it."""

    def __init__(
        self, parent: QObject, has_begun: bool, in_dialog: bool, say_why: Callable[[], object]
    ) -> None:
        super().__init__(parent)
        self.has_begun, self._say_why = has_begun, say_why
        # With no dialog left, + is the key that adds a combatant, and no longer marks a total.
        self._never_first = " ," if in_dialog else " ,+"
        self._reaction = QTimer(self, singleShot=True, interval=REACTION_MS)
        self._reaction.timeout.connect(self.end)
        application().installEventFilter(self)
        say_why() if has_begun else self._reaction.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonPress:
            self.end()
        if event.type() not in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress):
            return False
        assert isinstance(event, QKeyEvent)
        name, text = key_name(event), event.text()
        is_face = bool(text) and (as_digits(text).isdigit() or text in (" ", ",", *TOTAL_MARKS))
        if not self.has_begun and is_face and text not in self._never_first:
            self.has_begun = True
            self._reaction.stop()
            self._say_why()
        is_taken = self.has_begun and (is_face or name in ("Enter", "Backspace", "Esc"))
        if (
            event.type() == QEvent.Type.KeyPress
            and not (is_face and is_taken)
            and name not in ("Shift", "")
        ):
            self.end()
        if is_taken:
            event.accept()
        return is_taken

    def end(self) -> None:
        self.has_begun = False
        application().removeEventFilter(self)
        self.deleteLater()
