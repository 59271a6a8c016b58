"""Moving the square that a portrait is cut from."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QSlider

from gm_tracker.text.language import _
from gm_tracker.ui.dock.stage import Host, Stage
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.basic import Label, Painted
from gm_tracker.ui.widgets.layouts import column, row
from gm_tracker.ui.widgets.pictures import flattened, usual_square

_SHOWN, _STEPS, _SMALLEST = QSize(280, 280), 20, 4
_MOVES = {"Left": QPoint(-1, 0), "Right": QPoint(1, 0), "Up": QPoint(0, -1), "Down": QPoint(0, 1)}
_VEIL = QColor(0, 0, 0, 160)


class Framer(Painted):
    """`square` is in the picture's own pixels."""

    def __init__(self, image: QImage) -> None:
        super().__init__()
        self._whole, self._shown, self.square = (
            image.rect(),
            flattened(image, _SHOWN),
            usual_square(image),
        )
        size = image.size().scaled(_SHOWN, Qt.AspectRatioMode.KeepAspectRatio)
        self.setFixedSize(size.expandedTo(QSize(1, 1)))
        self._scale = max(size.width(), size.height()) / max(image.width(), image.height())
        self.setCursor(Qt.CursorShape.SizeAllCursor)
        self.setAccessibleName(_("The part of the picture that is kept"))

    def frame(self, centre: QPoint, side: int) -> None:
        square = QRect(0, 0, side, side)
        square.moveCenter(centre)
        left = min(max(square.left(), 0), self._whole.width() - side)
        self.square = QRect(
            left, min(max(square.top(), 0), self._whole.height() - side), side, side
        )
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.frame((event.position() / self._scale).toPoint(), self.square.width())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF(
            self.square.topLeft().toPointF() * self._scale,
            self.square.size().toSizeF() * self._scale,
        )
        with QPainter(self) as painter:
            painter.drawImage(self.rect(), self._shown)
            painter.setPen(theme.colour("accent"))
            painter.drawRect(box.adjusted(0, 0, -1, -1))
            painter.setClipRegion(QRegion(self.rect()).subtracted(QRegion(box.toRect())))
            painter.fillRect(self.rect(), _VEIL)


class FramingStage(Stage):
    def __init__(self, panel: Host, answer: Callable[[QRect], object], image: QImage) -> None:
        super().__init__(panel)
        self.framer, self._answer = Framer(image), answer
        self._largest = self.framer.square.width()
        self.size_bar = QSlider(Qt.Orientation.Horizontal)
        self.size_bar.setRange(_SMALLEST, _STEPS)
        self.size_bar.setValue(_STEPS)
        self.size_bar.setAccessibleName(_("Size of the square"))
        self.size_bar.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.size_bar.valueChanged.connect(self._resize)
        hint = Label(
            _("Drag the square, or use the arrow keys. Plus and minus change its size."),
            font="small",
        )
        size = row(Label(self.size_bar.accessibleName(), font="small", wrap=False), self.size_bar)
        self.setLayout(column(hint, size, self.framer))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(self.framer.accessibleName())

    def _resize(self, steps: int) -> None:
        square, side = self.framer.square, max(self._largest * steps // _STEPS, 1)
        self.framer.frame(QPoint(square.center().x(), square.top() + (side - 1) // 2), side)

    def activate(self) -> None:
        super().activate()
        self.setFocus()

    def key(self, name: str, event: QKeyEvent) -> bool:
        square = self.framer.square
        if name in _MOVES:
            step = max(square.width() // _STEPS * 2, 1)
            self.framer.frame(square.center() + _MOVES[name] * step, square.width())
        elif event.text() in ("+", "=", "-"):
            self.size_bar.setValue(self.size_bar.value() + (-1 if event.text() == "-" else 1))
        else:
            return False
        return True

    def primary(self) -> str:
        return _("Done")

    def cancel_label(self) -> str:
        return _("Close")

    def confirm(self) -> None:
        self._answer(self.framer.square)
