"""A QR code, always dark on white, since not every camera reads the reverse."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter, QPaintEvent

from gm_tracker.text.language import _
from gm_tracker.ui.widgets.basic import Painted


class Invitation(NamedTuple):
    modules: Sequence[Sequence[int]]
    """With their quiet border."""
    address: str
    """The short one, to type."""


def paint_code(painter: QPainter, box: QRectF, modules: Sequence[Sequence[int]]) -> None:
    side, greys = len(modules), bytes(0 if dark else 255 for line in modules for dark in line)
    painter.drawImage(box, QImage(greys, side, side, side, QImage.Format.Format_Grayscale8))


class CodeView(Painted):
    def __init__(self, modules: Sequence[Sequence[int]], about: int) -> None:
        """Each module is a whole number of pixels."""
        super().__init__()
        self._modules = modules
        side = len(modules) * max(round(about / len(modules)), 1)
        self.setFixedSize(side, side)
        self.setAccessibleName(_("The code for the players to scan"))

    def show_code(self, modules: Sequence[Sequence[int]]) -> None:
        self._modules = modules
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_code(painter, QRectF(self.rect()), self._modules)
