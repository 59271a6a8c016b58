"""A bar chart of chances, with thresholds marked."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen

from gm_tracker.play.questions.shown import Plot
from gm_tracker.text.figures import percent
from gm_tracker.text.phrases import labelled
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.basic import Painted

_MOST_BARS, _LINES = 48, 10
_CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip


class Bar(NamedTuple):
    label: str
    chance: float
    reached: int
    """How many of the marks."""


def bars_of(plot: Plot) -> list[Bar]:
    """Neighbours share a bar when there are many, but never across a mark."""
    bars, size = [], ceil(len(plot.chances) / _MOST_BARS)
    for reached, alike in groupby(plot.chances, lambda value: bisect_right(plot.marks, value)):
        values = list(alike)
        for at in range(0, len(values), size):
            shared = values[at : at + size]
            label = f"{shared[0]}–{shared[-1]}" if len(shared) > 1 else str(shared[0])
            chance = sum(float(plot.chances[value]) for value in shared)
            bars.append(Bar(label.replace("-", "−"), chance, reached))
    if plot.is_open_ended:
        bars[-1] = bars[-1]._replace(label=f"{bars[-1].label}+")
    return bars


class Chart(Painted):
    def __init__(self) -> None:
        super().__init__()
        self.plot = Plot("", {})
        self.bars: list[Bar] = []
        self.setFixedHeight(theme.metrics("chip").height() * _LINES)

    def show_plot(self, plot: Plot) -> None:
        self.plot, self.bars = plot, bars_of(plot)
        self.setAccessibleName(plot.title)
        self.setAccessibleDescription(
            ", ".join(labelled(bar.label, percent(bar.chance)) for bar in self.bars)
        )
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        line = theme.metrics("chip").height()
        with QPainter(self) as painter:
            painter.setFont(theme.font("caption"))
            painter.setPen(theme.colour("dim"))
            title = theme.elide("caption", self.plot.title, self.width())
            painter.drawText(QRectF(0, 0, self.width(), line), title)
            if self.bars:
                painter.setFont(theme.font("chip"))
                area = QRectF(self.rect()).adjusted(1, 3 * line, -1, -line - 2)
                self._paint_bars(painter, area, line)
                self._paint_marks(painter, area, line)

    def _paint_bars(self, painter: QPainter, area: QRectF, line: int) -> None:
        width, tallest = area.width() / len(self.bars), max(bar.chance for bar in self.bars)
        figures, labels, boxes = [], [], []
        for at, bar in enumerate(self.bars):
            height = max(area.height() * bar.chance / tallest, 1) if bar.chance else 0
            box = QRectF(area.left() + at * width, area.bottom() - height, width, height)
            is_lit = bar.reached or not self.plot.marks
            painter.fillRect(box.adjusted(1, 0, -1, 0), theme.colour("party" if is_lit else "edge"))
            boxes.append(box.adjusted(1, 2, -1, 0))
            labels.append((bar.label, box.center().x(), area.bottom() + 2))
            if bar.chance >= 0.005:
                figures.append(
                    (bar.chance, percent(bar.chance), box.center().x(), box.top() - line)
                )
        self._write(painter, labels, "text")
        self._write(painter, [each[1:] for each in sorted(figures, reverse=True)], "dim", boxes)

    def _paint_marks(self, painter: QPainter, area: QRectF, line: int) -> None:
        painter.setPen(QPen(theme.colour("accent"), 1, Qt.PenStyle.DashLine))
        labels = []
        for passed, mark in enumerate(self.plot.marks):
            short = sum(bar.reached <= passed for bar in self.bars)
            x = area.left() + area.width() * short / len(self.bars)
            painter.drawLine(QLineF(x, 2 * line, x, area.bottom()))
            labels.append((f"≥ {mark}", x, float(line)))
        self._write(painter, labels, "accent")

    def _write(
        self,
        painter: QPainter,
        texts: Sequence[tuple[str, float, float]],
        colour: str,
        clear_of: Sequence[QRectF] = (),
    ) -> None:
        """Each text by its middle and its top. One that finds its place taken is left out."""
        metrics, taken = theme.metrics("chip"), list(clear_of)
        painter.setPen(theme.colour(colour))
        for text, middle, top in texts:
            width = metrics.horizontalAdvance(f"{text} ")
            left = min(max(middle - width / 2, 0), self.width() - width)
            box = QRectF(left, top, width, metrics.height())
            if not any(map(box.intersects, taken)):
                painter.drawText(box, _CENTRED, text)
                taken.append(box)
