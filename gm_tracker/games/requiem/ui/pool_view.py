"""A pool's sum line by line, and its dice."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gm_tracker.games.requiem.rules import rolls
from gm_tracker.games.requiem.rules.rolls import SIDES, PoolRoll
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.dice_view import Die

_LINE, _FIGURE, _ONE_COLUMN = 17, 22, 4


def dice_of(roll: PoolRoll) -> list[Die]:
    """Those on the table, and an empty place for each that is owed."""
    thrown = [
        Die(die.face, SIDES, rolls.succeeds(roll.pool, die), die.lot.beast) for die in roll.dice
    ]
    return thrown + [
        Die(None, SIDES, special=owed.lot.beast) for owed in roll.owed for _ in range(owed.count)
    ]


class SumView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.lines: Sequence[tuple[str, str]] = ()

    def show_lines(self, lines: Sequence[tuple[str, str]]) -> None:
        self.lines = lines
        self.setAccessibleName(", ".join(" ".join(line) for line in lines))
        self.setFixedHeight(self._rows() * _LINE)
        self.update()

    def _rows(self) -> int:
        return len(self.lines) if len(self.lines) <= _ONE_COLUMN else (len(self.lines) + 1) // 2

    def paintEvent(self, event: QPaintEvent) -> None:
        width, middle = self.width() // 2, Qt.AlignmentFlag.AlignVCenter
        with QPainter(self) as painter:
            for at, (label, figure) in enumerate(self.lines):
                place, line = divmod(at, self._rows())
                box = QRect(place * width, line * _LINE, _FIGURE, _LINE)
                painter.setFont(theme.font("strong"))
                painter.setPen(theme.colour("bad" if figure.startswith("−") else "text"))
                painter.drawText(box, middle | Qt.AlignmentFlag.AlignRight, figure)
                box = QRect(box.right() + 9, box.top(), width - _FIGURE - 10, _LINE)
                painter.setFont(theme.font("sheet"))
                painter.setPen(theme.colour("dim"))
                painter.drawText(
                    box,
                    middle,
                    theme.metrics("sheet").elidedText(
                        label, Qt.TextElideMode.ElideRight, box.width()
                    ),
                )
