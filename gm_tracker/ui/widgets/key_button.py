"""A button that shows its key, so that the mouse teaches the keyboard."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QHideEvent, QMouseEvent, QPainter, QPaintEvent

from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.basic import Button, without_mnemonics

HEIGHT = 28
_PADDING, _LEAST_PADDING, _GAP, _CAP_PADDING, _CAP_HEIGHT = 11, 3, 6, 5, 16
_CENTRE = Qt.AlignmentFlag.AlignCenter


class KeyButton(Button):
    """Where room is short it leaves out its key, and then takes a smaller font."""

    def __init__(self, on_click: Callable[[], object], role: str = "") -> None:
        self.label = self.key = ""
        self._was_pressed = False
        super().__init__("", on_click, role)
        self.setFixedHeight(theme.px(HEIGHT))

    def offer(self, label: str, key: str = "") -> None:
        if (label, key) != (self.label, self.key):
            self.label, self.key = label, key
            self.setText(without_mnemonics(label))
            self.update()

    def hideEvent(self, event: QHideEvent) -> None:
        self._was_pressed = False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._was_pressed = True
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first half of a double click may have put this button under the pointer."""
        if self._was_pressed:
            super().mouseDoubleClickEvent(event)

    def _cap_width(self) -> int:
        return theme.advance("chip", self.key) + 2 * _CAP_PADDING if self.key else 0

    def _whole_width(self) -> int:
        return theme.advance(self._font, self.label) + self._cap_width() + _GAP * bool(self.key)

    def sizeHint(self) -> QSize:
        return QSize(self._whole_width() + 2 * _PADDING, theme.px(HEIGHT))

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.advance("small", self.label) + 2 * _LEAST_PADDING, theme.px(HEIGHT))

    def _colours(self) -> tuple[str | None, str, str]:
        """Give those of its ground, its edge and its words."""
        is_primary = self.property("role") == "primary"
        if not self.isEnabled():
            return "chip" if is_primary else None, "line", "faint"
        if is_primary:
            return "accent_fill", "accent_fill", "on_accent"
        if self.property("role") == "on" or self.isChecked():
            return "chip_accent", "accent", "accent"
        return (
            "chip_strong" if self.isDown() else "chip" if self.underMouse() else None,
            "edge",
            "text",
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        (ground, edge, ink), room = self._colours(), self.width() - 2 * _LEAST_PADDING
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(theme.colour(edge))
            painter.setBrush(theme.colour(ground) if ground else Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
            words = self.rect()
            if self.key and self._whole_width() <= room:
                words.setRight(words.right() - self._cap_width() - _GAP)
                self._paint_cap(painter, "on_accent" if ink == "on_accent" else "faint")
            font = self._font if theme.advance(self._font, self.label) <= room else "small"
            painter.setFont(theme.font(font))
            painter.setPen(theme.colour(ink))
            painter.drawText(words, _CENTRE, theme.elide(font, self.label, room))

    def _paint_cap(self, painter: QPainter, ink: str) -> None:
        width, height = self._cap_width(), theme.px(_CAP_HEIGHT)
        left = (self.width() + self._whole_width()) // 2 - width
        cap = QRect(left, (self.height() - height) // 2, width, height)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(theme.colour("edge" if ink == "faint" else ink))
        painter.drawRoundedRect(QRectF(cap).adjusted(0.5, 0.5, -0.5, -0.5), 3, 3)
        painter.setPen(theme.colour(ink))
        painter.setFont(theme.font("chip"))
        painter.drawText(cap, _CENTRE, self.key)
