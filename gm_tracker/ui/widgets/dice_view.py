"""Dice on screen, with those that count lit."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QPushButton, QWidget

from gm_tracker.play.questions.shown import Die
from gm_tracker.text.language import _
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.chips import GAP, Wrapping
from gm_tracker.ui.widgets.layouts import clear, row

_CORNERS = ((-1, -1), (1, 1), (1, -1), (-1, 1))
_PIPS = {
    1: ((0, 0),),
    2: _CORNERS[:2],
    3: (*_CORNERS[:2], (0, 0)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 0)),
    6: (*_CORNERS, (-1, 0), (1, 0)),
}
_KITE = ((0.5, 0), (1, 0.4), (1, 0.66), (0.5, 1), (0, 0.66), (0, 0.4))
_FULL_SIZE, _SMALL_SIZE, _MANY, _ON_A_LINE = 32, 22, 8, 5
PAD_HEIGHT = 32
_NARROW_FACE, _ROOMY, _MOST_ON_PAD = 27, 8, 10


class DiceView(Wrapping):
    die_clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__(theme.px(_FULL_SIZE))
        self.dice: Sequence[Die] = ()

    def show_dice(self, dice: Sequence[Die], small: bool = False) -> None:
        size = theme.px(_SMALL_SIZE if small or len(dice) > _MANY else _FULL_SIZE)
        before, self.dice = self.dice, dice
        if (size, len(dice)) != (self.line_height, len(before)):
            self.line_height = size
            self.resized_boxes()
        elif dice == before:
            return
        self.setAccessibleName(" ".join(str(die.face) for die in dice if die.face))
        self.update()

    def widths(self) -> Sequence[int]:
        return [self.line_height] * len(self.dice)

    def minimumSizeHint(self) -> QSize:
        """A dialog widens before it stands a handful of dice in a column."""
        return QSize(min(len(self.dice), _ON_A_LINE) * (self.line_height + GAP), 0)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (at := self.box_at(event)) is not None:
            self.die_clicked.emit(at)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for box, die in zip(self.placed(), self.dice, strict=True):
                paint_die(painter, QRectF(box).adjusted(1, 1, -1, -1), die)


def paint_die(painter: QPainter, box: QRectF, die: Die, has_pips: bool = True) -> None:
    box = box.adjusted(1, 1, -1, -1) if die.picked else box
    size = box.width()
    ground = "die_special" if die.special else "die"
    if die.face is None:
        painter.setPen(
            QPen(theme.colour(ground if die.special else "faint"), 1, Qt.PenStyle.DashLine)
        )
        painter.setBrush(Qt.BrushStyle.NoBrush)
    else:
        painter.setPen(QPen(theme.colour("accent"), 4) if die.picked else Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour(ground if die.lit else f"{ground}_unlit"))
    if die.special:
        painter.drawEllipse(box)
    elif die.sides == 10:
        painter.drawPolygon(QPolygonF([box.topLeft() + QPointF(x, y) * size for x, y in _KITE]))
    else:
        painter.drawRoundedRect(box, size / 6, size / 6)
    if die.face is None:
        return
    if die.sides == 6 and has_pips:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour("pip"))
        for x, y in _PIPS[die.face]:
            painter.drawEllipse(box.center() + QPointF(x, y) * size * 0.26, size / 10, size / 10)
    else:
        shown = str(die.face % 10 if die.sides == 10 else die.face)
        painter.setPen(theme.colour("pip" if die.lit else "text"))
        painter.setFont(theme.font("name" if size > 12 * len(shown) + 9 else "small"))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, shown)


class FaceButton(QPushButton):
    def __init__(self, die: Die) -> None:
        super().__init__()
        self.die = die
        self.setAccessibleName(_("Face {face}").format(face=die.face))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        size = theme.px(PAD_HEIGHT if die.sides <= _ROOMY else _NARROW_FACE)
        self.setFixedSize(size, size)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            die = self.die._replace(picked=self.isDown(), lit=self.isEnabled())
            paint_die(painter, QRectF(self.rect()).adjusted(1, 1, -1, -1), die, has_pips=False)


class FacePad(QWidget):
    """A row of faces to click, so that real dice need no keyboard."""

    face_clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.buttons: list[FaceButton] = []
        self._row = row(spacing=2)
        self.setLayout(self._row)
        self.setFixedHeight(theme.px(PAD_HEIGHT))

    def show_faces(self, sides: int) -> None:
        """A die with more sides than would fit has no pad."""
        faces = range(1, sides + 1) if sides <= _MOST_ON_PAD else range(0)
        if len(faces) == len(self.buttons):
            return
        clear(self._row)
        self.buttons = [FaceButton(Die(face, sides)) for face in faces]
        for at, button in enumerate(self.buttons):
            self._row.addWidget(button)
            button.clicked.connect(lambda _checked, face=at + 1: self.face_clicked.emit(face))
