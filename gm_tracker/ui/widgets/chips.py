"""Chips: a few words on a rounded ground, for a state or a reason."""

from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLabel, QPushButton, QSizePolicy, QWidget

from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.basic import Painted, tooltip, without_mnemonics

HEIGHT = 18
GAP = 4
_PADDING, _LEAST_MARGINS = 7, 8
_WIDEST = 330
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
    return min(theme.advance("chip", text) + 2 * _PADDING, theme.px(_WIDEST))


def _lines(text: str, width: int) -> list[str]:
    """A chip in a narrow column breaks between its words."""
    lines: list[str] = []
    for word in text.split(" "):
        if lines and theme.advance("chip", f"{lines[-1]} {word}") <= width - _LEAST_MARGINS:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def chip_height(text: str, width: int) -> int:
    return theme.px(HEIGHT) + (len(_lines(text, width)) - 1) * theme.metrics("chip").lineSpacing()


def paint_chip(painter: QPainter, rect: QRect, text: str, look: Look) -> None:
    ground, ink, radius = look.value
    painter.setPen(_NO_PEN if ground else theme.colour("edge"))
    painter.setBrush(theme.colour(ground) if ground else _NO_BRUSH)
    painter.drawRoundedRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)
    painter.setPen(theme.colour(ink))
    painter.setFont(theme.font("chip"))
    width = rect.width()
    room = width - _LEAST_MARGINS
    if theme.advance("chip", text) > room or "\n" in text:
        lines = _lines(text, width) if rect.height() >= chip_height(text, width) else [text]
        text = "\n".join(theme.elide("chip", line, room) for line in lines)
    painter.drawText(rect, _CENTRE, text)
    if look is Look.SPENT:
        middle = rect.center().y() + 1
        painter.fillRect(rect.left() + 5, middle, rect.width() - 10, 1, theme.colour(ink))


class Wrapping(Painted):
    """Paints boxes from left to right, on as many lines as they need."""

    def __init__(self, line_height: int) -> None:
        super().__init__()
        self.line_height = line_height
        self._heights: dict[int, int] = {}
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
        """Qt asks dozens of times for each change of a layout."""
        if width not in self._heights:
            self._heights[width] = max((box.bottom() + 1 for box in self.boxes(width)), default=0)
        return self._heights[width]

    def resized_boxes(self) -> None:
        self._heights = {}
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(sum(width + GAP for width in self.widths()), self.line_height)

    def minimumSizeHint(self) -> QSize:
        return QSize(max(self.widths(), default=0), 0)


class _ChipLabel(QLabel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.chip = Chip("")
        self.setTextFormat(Qt.TextFormat.PlainText)

    def show_chip(self, chip: Chip) -> None:
        self.chip = chip
        self.setText(chip.text)

    def sizeHint(self) -> QSize:
        return QSize(chip_width(self.chip.text), theme.px(HEIGHT))

    def paintEvent(self, event: QPaintEvent) -> None:
        _paint(self, self.chip)


class ChipButton(QPushButton):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.chip = Chip("")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda: self.chip.on_click and self.chip.on_click())

    def show_chip(self, chip: Chip) -> None:
        before, self.chip = self.chip, chip
        if chip[:2] == before[:2]:
            return
        self.setText(without_mnemonics(chip.text))
        self.setToolTip(tooltip(chip.text) if chip_width(chip.text) == theme.px(_WIDEST) else "")
        self.setCheckable(chip.look in (Look.ON, Look.OFF))
        self.setChecked(chip.look is Look.ON)
        self.update()

    def nextCheckState(self) -> None:
        """Its owner says whether it is on, since a click may be refused."""

    def sizeHint(self) -> QSize:
        return QSize(chip_width(self.chip.text), theme.px(HEIGHT))

    def paintEvent(self, event: QPaintEvent) -> None:
        _paint(self, self.chip)


def _paint(widget: QWidget, chip: Chip) -> None:
    with QPainter(widget) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_chip(painter, widget.rect(), chip.text, chip.look)


class ChipRow(Wrapping):
    """A button for each chip that can be clicked, and a label for each other."""

    def __init__(self) -> None:
        super().__init__(theme.px(HEIGHT + 2))
        self.chips: Sequence[Chip] = ()
        self._buttons: list[ChipButton] = []
        self._labels: list[_ChipLabel] = []
        self._shown: list[ChipButton | _ChipLabel] = []
        self.hide()

    def show_chips(self, chips: Sequence[Chip]) -> None:
        before, self.chips = self.chips, chips
        if [(*each[:2], not each.on_click) for each in chips] == [
            (*each[:2], not each.on_click) for each in before
        ]:
            for widget, chip in zip(self._shown, chips, strict=True):
                widget.chip = chip
            return
        clickable = sum(chip.on_click is not None for chip in chips)
        self._buttons += [ChipButton(self) for _ in range(len(self._buttons), clickable)]
        self._labels += [_ChipLabel(self) for _ in range(len(self._labels), len(chips) - clickable)]
        buttons, labels = iter(self._buttons), iter(self._labels)
        self._shown = [next(buttons) if chip.on_click else next(labels) for chip in chips]
        for widget, chip in zip(self._shown, chips, strict=True):
            widget.show_chip(chip)
            widget.show()
        for unused in (*buttons, *labels):
            unused.hide()
        self.setVisible(bool(chips))
        self.resized_boxes()
        self._place()

    def widths(self) -> Sequence[int]:
        return [chip_width(chip.text) for chip in self.chips]

    def _place(self) -> None:
        for widget, box in zip(self._shown, self.placed(), strict=True):
            widget.setGeometry(box)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()
