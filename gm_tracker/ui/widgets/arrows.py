"""The small triangles that mark who acts, and what is folded."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPolygonF

from gm_tracker.ui.widgets import theme

_ARROWS = {
    "acting": ((0, -5), (8, 0), (0, 5)),
    "folded": ((1, -4), (7, 0), (1, 4)),
    "unfolded": ((0, -3), (8, -3), (4, 3)),
}


def paint_arrow(painter: QPainter, at: QPointF, shape: str, ink: str) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour(ink))
    painter.drawPolygon(QPolygonF([at + QPointF(x, y) for x, y in _ARROWS[shape]]))
