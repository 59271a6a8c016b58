"""The bar under both pages, with the keys that work right now."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap

from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.basic import Painted
from gm_tracker.ui.widgets.keys import Hint, key_text


@theme.remembered(10)
def _key_bar(hints: tuple[Hint, ...], room: int, height: int, ratio: float) -> QPixmap:
    picture = theme.canvas(room, height, ratio, "bar")
    x = 14
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for hint in hints:
            keys = [key_text(key) for key in hint.keys]
            widths = [theme.advance("chip", key) + 12 for key in keys]
            label = theme.advance("small", hint.does)
            if x + sum(widths) + 4 * len(keys) + label > room:
                break
            painter.setFont(theme.font("chip"))
            for key, width in zip(keys, widths, strict=True):
                painter.setPen(theme.colour("edge"))
                painter.drawRoundedRect(QRectF(x + 0.5, 5.5, width, height - 11), 3, 3)
                painter.setPen(theme.colour("text"))
                painter.drawText(
                    QRect(x, 5, width + 1, height - 10),
                    Qt.AlignmentFlag.AlignCenter,
                    key,
                )
                x += width + 4
            painter.setFont(theme.font("small"))
            painter.setPen(theme.colour("dim"))
            painter.drawText(
                QRect(x + 1, 0, label + 2, height),
                Qt.AlignmentFlag.AlignVCenter,
                hint.does,
            )
            x += label + 17
    return picture


class KeyBar(Painted):
    """The keys that work right now."""

    def __init__(self) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFixedHeight(theme.px(28))
        self.hints: Sequence[Hint] = ()

    def show_hints(self, hints: Sequence[Hint]) -> None:
        if hints != self.hints:
            self.hints = hints
            self.setAccessibleName(", ".join(" ".join((*each.keys, each.does)) for each in hints))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        picture = _key_bar(tuple(self.hints), self.width(), self.height(), self.devicePixelRatio())
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, picture)
