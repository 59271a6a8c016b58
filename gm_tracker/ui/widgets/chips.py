"""Chips: a few words on a rounded ground, for a state or a reason."""

from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gm_tracker.ui.widgets import theme

HEIGHT = 18
GAP = 4
_PADDING = 7
_WIDEST = 240
_CENTRE = Qt.AlignmentFlag.AlignCenter
_NO_PEN, _NO_BRUSH = Qt.PenStyle.NoPen, Qt.BrushStyle.NoBrush


class Look(Enum):
    """Ground, text colour and corner radius. No ground is an outline."""

    PLAIN = ("chip", "text", 9)
    BAD = ("chip_bad", "bad", 9)
    ACCENT = ("chip_accent", "accent", 9)
    READY = ("chip_strong", "text", 4)
    ON = ("accent_fill", "on_accent", 4)
    OFF = (None, "dim", 4)
    SPENT = (None, "faint", 4)


class Chip(NamedTuple):
    text: str
    look: Look = Look.PLAIN
    on_click: Callable[[], object] | None = None


def chip_width(text: str) -> int:
    return min(theme.metrics("chip").horizontalAdvance(text) + 2 * _PADDING, theme.px(_WIDEST))


def paint_chip(painter: QPainter, rect: QRect, text: str, look: Look) -> None:
    ground, ink, radius = look.value
    painter.setPen(_NO_PEN if ground else theme.colour("edge"))
    painter.setBrush(theme.colour(ground) if ground else _NO_BRUSH)
    painter.drawRoundedRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)
    painter.setPen(theme.colour(ink))
    painter.setFont(theme.font("chip"))
    text = theme.metrics("chip").elidedText(text, Qt.TextElideMode.ElideRight, rect.width() - 8)
    painter.drawText(rect, _CENTRE, text)
    if look is Look.SPENT:
        middle = rect.center().y() + 1
        painter.fillRect(rect.left() + 5, middle, rect.width() - 10, 1, theme.colour(ink))


class Wrapping(QWidget):
    """Paints boxes from left to right, on as many lines as they need."""

    def __init__(self, line_height: int) -> None:
        super().__init__()
        self.line_height = line_height
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def widths(self) -> Sequence[int]:
        raise NotImplementedError

    def boxes(self, width: int) -> Iterator[QRect]:
        x = y = 0
        for each in self.widths():
            if x and x + each > width:
                x, y = 0, y + self.line_height + GAP
            yield QRect(x, y, each, self.line_height)
            x += each + GAP

    def placed(self) -> list[QRect]:
        spare = max(self.height() - self.heightForWidth(self.width()), 0) // 2
        return [box.translated(0, spare) for box in self.boxes(self.width())]

    def box_at(self, event: QMouseEvent) -> int | None:
        point = event.position().toPoint()
        return next((at for at, box in enumerate(self.placed()) if box.contains(point)), None)

    def heightForWidth(self, width: int) -> int:
        return max((box.bottom() + 1 for box in self.boxes(width)), default=0)

    def sizeHint(self) -> QSize:
        return QSize(sum(width + GAP for width in self.widths()), self.line_height)

    def minimumSizeHint(self) -> QSize:
        return QSize(max(self.widths(), default=0), 0)


class ChipRow(Wrapping):
    def __init__(self) -> None:
        super().__init__(theme.px(HEIGHT + 2))
        self.chips: Sequence[Chip] = ()
        self.hide()

    def show_chips(self, chips: Sequence[Chip]) -> None:
        self.chips = chips
        self.setAccessibleName(", ".join(chip.text for chip in chips))
        self.setVisible(bool(chips))
        self.updateGeometry()
        self.update()

    def widths(self) -> Sequence[int]:
        return [chip_width(chip.text) for chip in self.chips]

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for box, chip in zip(self.placed(), self.chips, strict=True):
                paint_chip(painter, box, chip.text, chip.look)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (at := self.box_at(event)) is not None and (on_click := self.chips[at].on_click):
            on_click()
