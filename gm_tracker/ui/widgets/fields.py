"""Text fields that let their owner see a key first."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from gm_tracker.core.numbers import as_digits
from gm_tracker.ui.widgets import theme

_SHOWN_MODIFIERS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


def key_name(event: QKeyEvent) -> str:
    """`K`, `Up`, `Ctrl+Enter`: as the key bar writes them. Shift and Caps Lock do not count."""
    code = event.key()
    if code in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
        name = "Enter"
    elif code == Qt.Key.Key_Backtab or (
        code == Qt.Key.Key_Tab and event.modifiers() & Qt.KeyboardModifier.ShiftModifier
    ):
        name = "Shift+Tab"
    else:
        name = QKeySequence(code).toString()
    held = event.modifiers() & _SHOWN_MODIFIERS
    if held == Qt.KeyboardModifier.ControlModifier:
        return f"Ctrl+{name}"
    return f"Alt+{name}" if held == Qt.KeyboardModifier.AltModifier else name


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

    def __init__(self, on_key: Callable[[QKeyEvent], bool], name: str) -> None:
        super().__init__(on_key, name)
        self.setFont(theme.font("faces"))
        self.setFixedWidth(theme.px(118))
        self.textEdited.connect(self._show_digits)

    def _show_digits(self, text: str) -> None:
        if (digits := as_digits(text)) != text:
            at = self.cursorPosition()
            self.setText(digits)
            self.setCursorPosition(at)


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
