"""A button that shows its key, so that the mouse teaches the keyboard."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QHideEvent, QMouseEvent, QPainter, QPaintEvent

from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.basic import Button, without_mnemonics

HEIGHT = 28
_PADDING, _LEAST_PADDING, _GAP, _CAP_PADDING, _CAP_HEIGHT = 11, 3, 6, 5, 16
_CENTRE, _SMOOTH = Qt.AlignmentFlag.AlignCenter, QPainter.RenderHint.Antialiasing


class KeyButton(Button):
    """Where room is short it leaves out its key, and then takes a smaller font."""

    def __init__(self, on_click: Callable[[], object], role: str = "") -> None:
        self.label = self.key = ""
        self._was_pressed = False
        self._role = role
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
        is_primary = self._role == "primary"
        if not self.isEnabled():
            return "chip" if is_primary else None, "line", "faint"
        if is_primary:
            return "accent_fill", "accent_fill", "on_accent"
        if self._role == "on" or self.isChecked():
            return "chip_accent", "accent", "accent"
        return (
            "chip_strong" if self.isDown() else "chip" if self.underMouse() else None,
            "edge",
            "text",
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        (ground, edge, ink), width, height = self._colours(), self.width(), self.height()
        room, whole = width - 2 * _LEAST_PADDING, self._whole_width()
        font = self._font if theme.advance(self._font, self.label) <= room else "small"
        cap = self._cap_width() if whole <= room else 0
        with QPainter(self) as painter:
            painter.setRenderHint(_SMOOTH)
            painter.setPen(theme.colour(edge))
            if ground:
                painter.setBrush(theme.colour(ground))
            painter.drawRoundedRect(QRectF(0.5, 0.5, width - 1, height - 1), 5, 5)
            if cap:
                left, tall = (width + whole) // 2 - cap, theme.px(_CAP_HEIGHT)
                self._paint_cap(painter, QRect(left, (height - tall) // 2, cap, tall), ink)
            words = QRect(0, 0, width - (cap and cap + _GAP), height)
            painter.setFont(theme.font(font))
            painter.setPen(theme.colour(ink))
            painter.drawText(words, _CENTRE, theme.elide(font, self.label, room))

    def _paint_cap(self, painter: QPainter, cap: QRect, ink: str) -> None:
        is_on_accent = ink == "on_accent"
        painter.setPen(theme.colour(ink if is_on_accent else "edge"))
        painter.drawRoundedRect(QRectF(cap).adjusted(0.5, 0.5, -0.5, -0.5), 3, 3)
        painter.setPen(theme.colour(ink if is_on_accent else "faint"))
        painter.setFont(theme.font("chip"))
        painter.drawText(cap, _CENTRE, self.key)
