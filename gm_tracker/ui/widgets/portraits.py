"""Painting a portrait."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPainterPath

from gm_tracker.ui.widgets import theme


def paint_portrait(painter: QPainter, box: QRectF, picture: QImage, name: str, ink: str) -> None:
    """With no picture, the name's initial on a tint of `ink`."""
    radius, outline = box.width() / 8, QPainterPath()
    outline.addRoundedRect(box, radius, radius)
    painter.save()
    painter.setRenderHints(
        QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
    )
    if picture.isNull():
        tint = QColor(theme.colour(ink))
        tint.setAlpha(90)
        painter.fillPath(outline, tint)
        font = QFont(theme.font("title"))
        font.setPixelSize(max(round(box.height() * 0.45), 1))
        painter.setFont(font)
        painter.setPen(theme.colour("text"))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, name[:1].upper())
    else:
        painter.setClipPath(outline)
        painter.drawImage(box, picture)
    painter.restore()
