"""The guide's card, which points at a control, and the ring around that control."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from gm_tracker.text.language import _
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.basic import Button, Label
from gm_tracker.ui.widgets.layouts import STRETCH, column, row

_WIDTH, _ARROW, _RING = 330, 10, 4


class Ring(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.colour("text"), 2))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 7, 7)


class Callout(QWidget):
    def __init__(self, parent: QWidget, leave: Callable[[], object]) -> None:
        super().__init__(parent)
        self.setObjectName("callout")
        self.ring, self._tip = Ring(parent), QPoint()
        self.caption, self.title, self.text = Label(font="caption"), Label(font="strong"), Label()
        self.leave = Button(_("Leave the guide"), leave, "small")
        parts = (self.caption, self.title, self.text, row(STRETCH, self.leave))
        self.setLayout(column(*parts, spacing=4, margins=(24, 20, 24, 18)))

    def point(self, control: QRect | None, room: QRect) -> None:
        """It stays within `room`: beside a control outside that, and above one inside."""
        width = min(theme.px(_WIDTH) + 2 * _ARROW, room.width())
        box = QRect(0, 0, width, self.heightForWidth(width))
        if control is None:
            box.moveCenter(room.center())
        elif room.contains(control.center()):
            box.moveBottomLeft(control.topLeft() + QPoint(_ARROW, 0))
        else:
            box.moveCenter(control.center())
            box.moveRight(room.right())
        box.moveTop(max(min(box.top(), room.bottom() - box.height()), room.top()))
        self.setGeometry(box)
        self._tip = control.center() - box.topLeft() if control else self.rect().center()
        self.ring.setGeometry(
            control.adjusted(-_RING, -_RING, _RING, _RING) if control else QRect()
        )
        for part in (self.ring, self):
            part.show()
            part.raise_()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        card = QRectF(self.rect()).adjusted(_ARROW, _ARROW, -_ARROW, -_ARROW)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("text"))
            painter.drawRoundedRect(card, 8, 8)
            # Half of this square sticks out of the side that is nearest to the control.
            is_below = self._tip.y() > card.bottom() and card.right() > self._tip.x()
            y = min(max(self._tip.y(), card.top() + 2 * _ARROW), card.bottom() - 2 * _ARROW)
            at = QPointF(card.center().x(), card.bottom()) if is_below else QPointF(card.right(), y)
            if not card.contains(QPointF(self._tip)):
                corners = ((1, 0), (0, 1), (-1, 0), (0, -1))
                painter.drawPolygon(QPolygonF([at + QPointF(*each) * _ARROW for each in corners]))
