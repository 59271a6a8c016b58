"""Text fields that let their owner see a key first."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from gm_tracker.core.numbers import as_digits
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.keys import key_name


class KeyedEdit(QLineEdit):
    """`on_key` returns True for a key that it used, which is then not typed."""

    def __init__(self, on_key: Callable[[QKeyEvent], bool], name: str = "") -> None:
        super().__init__()
        self._on_key = on_key
        self.setAccessibleName(name)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._on_key(event):
            super().keyPressEvent(event)


class DiceEdit(KeyedEdit):
    """Shows a French keyboard's top row as the digits that it stands for."""

    clicked = Signal()

    def __init__(self, on_key: Callable[[QKeyEvent], bool], name: str) -> None:
        super().__init__(on_key, name)
        self.setFont(theme.font("faces"))
        self.setFixedWidth(theme.px(118))
        self.textEdited.connect(self._show_digits)

    def _show_digits(self, text: str) -> None:
        # A leading minus is a French 6, unless it turns out to start `-1d`.
        is_sign = text.startswith("-") and (len(text) <= 3 or text[-1] in "dD")
        digits = "-" + as_digits(text[1:]) if is_sign else as_digits(text)
        if digits != text:
            at = self.cursorPosition()
            self.setText(digits)
            self.setCursorPosition(at)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self.clicked.emit()


class Lines(QPlainTextEdit):
    """A few lines of text. Enter still accepts the form; Shift+Enter starts a line."""

    def __init__(self, text: str, lines: int) -> None:
        super().__init__()
        self.setPlainText(text)
        self.setTabChangesFocus(True)
        self.setFixedHeight(theme.metrics("body").lineSpacing() * lines + 14)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        name = key_name(event)
        if name == "Enter" and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.insertPlainText("\n")
        elif name.endswith(("Enter", "Tab")):
            event.ignore()
        else:
            super().keyPressEvent(event)
