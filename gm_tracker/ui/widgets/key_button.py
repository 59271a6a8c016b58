"""A button that shows its key, so that the mouse teaches the keyboard."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QHideEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QStaticText

from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.basic import Button, without_mnemonics

HEIGHT = 28
_PADDING, _LEAST_PADDING, _GAP, _CAP_PADDING, _CAP_HEIGHT = 11, 3, 6, 5, 16
_SMOOTH = QPainter.RenderHint.Antialiasing


class _Words:
    """One line, in the middle of a box."""

    def __init__(self, text: str, font: str, box: QRectF) -> None:
        self._text, self._font = QStaticText(text), theme.font(font)
        self._text.setTextFormat(Qt.TextFormat.PlainText)
        size = QPoint(theme.advance(font, text), theme.metrics(font).height())
        self._corner = box.center() - QPointF(size) / 2

    def paint(self, painter: QPainter, ink: str) -> None:
        painter.setFont(self._font)
        painter.setPen(theme.colour(ink))
        painter.drawStaticText(self._corner, self._text)


class KeyButton(Button):
    """Where room is short it leaves out its key, and then takes a smaller font."""

    def __init__(self, on_click: Callable[[], object], role: str = "") -> None:
        self.label = self.key = ""
        self._was_pressed = False
        self._role = role
        super().__init__("", on_click, role)
        self.setFixedHeight(theme.px(HEIGHT))
        self._arrange()

    def offer(self, label: str, key: str = "") -> None:
        if (label, key) != (self.label, self.key):
            self.label, self.key = label, key
            self.setText(without_mnemonics(label))
            self._arrange()
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """Its words are set here and not at each paint, since every dialog covers the buttons."""
        width, height, whole = self.width(), self.height(), self._whole_width()
        room, tall = width - 2 * _LEAST_PADDING, theme.px(_CAP_HEIGHT)
        font = self._font if theme.advance(self._font, self.label) <= room else "small"
        cap = self._cap_width() if whole <= room else 0
        self._edge = QRectF(0.5, 0.5, width - 1, height - 1)
        self._words = _Words(
            theme.elide(font, self.label, room),
            font,
            QRectF(0, 0, width - (cap and cap + _GAP), height),
        )
        box = QRectF((width + whole) // 2 - cap, (height - tall) // 2, cap, tall)
        self._cap = (
            (box.adjusted(0.5, 0.5, -0.5, -0.5), _Words(self.key, "chip", box)) if cap else None
        )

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
        ground, edge, ink = self._colours()
        with QPainter(self) as painter:
            painter.setRenderHint(_SMOOTH)
            painter.setPen(theme.colour(edge))
            if ground:
                painter.setBrush(theme.colour(ground))
            painter.drawRoundedRect(self._edge, 5, 5)
            if self._cap:
                (box, key), is_on_accent = self._cap, ink == "on_accent"
                painter.setPen(theme.colour(ink if is_on_accent else "edge"))
                painter.drawRoundedRect(box, 3, 3)
                key.paint(painter, ink if is_on_accent else "faint")
            self._words.paint(painter, ink)
