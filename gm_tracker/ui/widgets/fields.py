"""Fields that let their owner see a key first, and leave the wheel to the page."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextCursor,
    QWheelEvent,
)
from PySide6.QtWidgets import QComboBox, QLineEdit, QPlainTextEdit, QWidget

from gm_tracker.core.typed.names import fold
from gm_tracker.core.typed.numbers import as_digits
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.keys import key_name, key_text

_MOST_LINES, _MARGIN = 12, 4
PASSING = (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason)
"""The reasons for losing the focus after which it comes back by itself."""


class DropDown(QComboBox):
    """The wheel scrolls the page around it. Qt's own would change as it passed the pointer."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class FormEdit(QLineEdit):
    """A click into a number selects it, so that typing 2 over 1 does not make 12."""

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        is_number = not any(map(str.isalpha, self.text()))
        if event.reason() == Qt.FocusReason.MouseFocusReason and is_number:
            QTimer.singleShot(0, self, self.selectAll)  # The click itself would undo it.


class KeyedEdit(QLineEdit):
    """`on_key` returns True for a key that it used, which is then not typed."""

    clicked = Signal()

    def __init__(self, on_key: Callable[[QKeyEvent], bool], name: str = "") -> None:
        super().__init__()
        self._on_key = on_key
        self.setAccessibleName(name)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._on_key(event):
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self.clicked.emit()


class DiceEdit(KeyedEdit):
    """Shows a French keyboard's top row as the digits that it stands for."""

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


class Lines(QPlainTextEdit):
    """Grows with its text. Enter still accepts the form; Shift+Enter starts a line."""

    def __init__(self, parent: QWidget, text: str, lines: int) -> None:
        super().__init__(parent)
        self.is_prose = False
        """If so, Enter starts a line too, as in any editor, and Ctrl+Enter accepts the form."""
        # It wraps anywhere, but Qt would show this bar until it had laid the text out.
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setPlainText(text)
        self.setTabChangesFocus(True)
        self._fewest = lines
        self._show_lines(lines)
        self.textChanged.connect(self._fit_height)

    def text(self) -> str:
        """Qt's plain text would turn a no-break space into a space."""
        return "\n".join(self.document().toRawText().splitlines())

    def _show_lines(self, count: int) -> None:
        count = min(max(count, self._fewest), _MOST_LINES)
        self.setFixedHeight(theme.metrics("body").lineSpacing() * count + 14)
        bar = Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(
            bar.ScrollBarAsNeeded if count == _MOST_LINES else bar.ScrollBarAlwaysOff
        )

    def _fit_height(self) -> None:
        """Qt lays a block out only when it is asked for its box."""
        document = self.document()
        for number in range(min(document.blockCount(), _MOST_LINES)):
            self.blockBoundingRect(document.findBlockByNumber(number))
        hint = self.fontMetrics().boundingRect(
            self.viewport().rect().adjusted(_MARGIN, 0, -_MARGIN, 0),
            Qt.TextFlag.TextWordWrap,
            self.placeholderText(),
        )
        self._show_lines(
            max(document.lineCount(), round(hint.height() / self.fontMetrics().lineSpacing()))
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        # Later, since a layout that is at work takes no notice of a new height.
        QTimer.singleShot(0, self, self._fit_height)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        """As a field of one line does."""
        if event.reason() not in PASSING:
            cursor = self.textCursor()
            cursor.clearSelection()
            self.setTextCursor(cursor)
        super().focusOutEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        name = key_name(event)
        is_shifted = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if name == "Enter" and (is_shifted or self.is_prose):
            self.insertPlainText("\n")
        elif name.endswith(("Enter", "Tab")):
            event.ignore()
        else:
            super().keyPressEvent(event)


class RatingsEdit(Lines):
    """`Brawl 2, Drive 3`. Tab or Right takes the name it suggests."""

    def __init__(self, parent: QWidget, text: str, known: Sequence[str]) -> None:
        super().__init__(parent, text, 1)
        self._known = known
        self._suggested = ""

    def _begun(self) -> str:
        """The name that is being typed, if nothing of its entry follows the caret."""
        before, after = (self.textCursor(), self.textCursor())
        before.movePosition(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
        after.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        is_last = not after.selectedText().partition(",")[0].strip()
        return before.selectedText().rpartition(",")[2].lstrip() if is_last else ""

    def _suggest(self) -> None:
        begun, listed = fold(self._begun()), fold(self.toPlainText())
        names = (each for each in self._known if fold(each) not in listed)
        self._suggested = next(
            (each for each in names if begun and fold(each).startswith(begun)), ""
        )
        self.setAccessibleDescription(self._suggested)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._suggested and self._begun() and key_name(event) in ("Tab", "Right"):
            for _letter in self._begun():
                self.textCursor().deletePreviousChar()
            self.insertPlainText(f"{self._suggested} ")
        else:
            super().keyPressEvent(event)
        self._suggest()
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        """The rest of the suggestion is only painted, so that typing on never takes it."""
        super().paintEvent(event)
        if self._suggested and self.hasFocus() and self.textCursor().atBlockEnd() and self._begun():
            with QPainter(self.viewport()) as painter:
                painter.setPen(theme.colour("faint"))
                room = self.cursorRect().adjusted(2, 0, self.width(), 0)
                rest = self._suggested[len(self._begun()) :]
                painter.drawText(
                    room, Qt.AlignmentFlag.AlignVCenter, f"{rest}  ({key_text('Tab')})"
                )
