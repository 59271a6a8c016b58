"""One roll of an exchange on screen: who rolls, the field, the dice and what they make."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from gm_tracker.core.errors import Refusal
from gm_tracker.play.flows.asker import Line
from gm_tracker.play.questions.shown import Shown
from gm_tracker.text.language import _
from gm_tracker.text.phrases import labelled
from gm_tracker.text.refusals import explain
from gm_tracker.text.rich import Tone, toned
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.basic import Elided, Label, Painted, Paragraph, mark_wrong
from gm_tracker.ui.widgets.dice_view import DiceView
from gm_tracker.ui.widgets.fields import DiceEdit
from gm_tracker.ui.widgets.layouts import STRETCH, boxed, column, row

_NAME_WIDTH, _FIELD_WIDTH, _VERDICT_WIDTH = 128, 80, 80
_FOR_NAME_BESIDE = 430
"""A line that is narrower has its name above its dice."""
_LINE, _FIGURE = 17, 22


class LineView(QWidget):
    """A `compact` one is for a page of several, and has its caption beside the field."""

    def __init__(self, on_key: Callable[[QKeyEvent], bool], compact: bool) -> None:
        super().__init__()
        self.line = ""
        self._compact = compact
        self.field, self.dice_view = DiceEdit(on_key, _("Dice")), DiceView()
        self.working = Label(font="sheet", role="text") if compact else Paragraph(font="figure")
        self.error = Label(role="error")
        self.error.hide()
        self.label, self.announce = Elided("sheet"), Elided("small", "dim")
        top = row(self.field, self.dice_view, spacing=6)
        top.setStretch(1, 1)
        if compact:
            self._names = column(self.label, self.announce, STRETCH, spacing=0)
            self._who = boxed(self._names)
            self.field.setFixedWidth(theme.px(_FIELD_WIDTH))
            self.working.setFixedWidth(theme.px(_VERDICT_WIDTH))
            self.working.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            top.addWidget(self.working)
            self._halves = row(self._who, top, spacing=6)
            self.setLayout(column(self._halves, self.error, spacing=1))
            self._arrange(is_beside=True)
        else:
            self.setLayout(column(top, self.error, self.working, spacing=4))

    def _arrange(self, is_beside: bool) -> None:
        across, down = QBoxLayout.Direction.LeftToRight, QBoxLayout.Direction.TopToBottom
        self._is_beside = is_beside
        self._halves.setDirection(across if is_beside else down)
        self._halves.setSpacing(theme.px(6) * is_beside)
        self._names.setDirection(down if is_beside else across)
        self._names.setSpacing(0 if is_beside else theme.px(6))
        self._who.setMinimumWidth(theme.px(_NAME_WIDTH))
        self._who.setMaximumWidth(theme.px(_NAME_WIDTH if is_beside else _FOR_NAME_BESIDE))

    def minimumSizeHint(self) -> QSize:
        """Otherwise it would never be given the width at which it folds."""
        least = super().minimumSizeHint()
        return QSize(0, least.height()) if self._compact else least

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._compact and self._is_beside != (self.width() >= theme.px(_FOR_NAME_BESIDE)):
            self._arrange(not self._is_beside)

    def show_line(self, line: Line, text: str) -> None:
        question = line.question
        if self.line != question.line:
            self.error.hide()
        self.line = question.line
        self.label.say(question.label)
        self.announce.say(question.announce)
        self.field.setAccessibleName(labelled(question.label, question.announce))
        self.field.setReadOnly(line.roll is not None)
        self.field.setPlaceholderText(_("total") if question.needs_total else _("faces"))
        if self.field.text() != text:
            self.field.setText(text)

    def show_dice(self, shown: Shown) -> None:
        self.dice_view.show_dice(shown.dice, small=self._compact)
        self.working.say((shown.verdict if self._compact else shown.working) or "\u00a0")

    def ring(self, picked: int) -> None:
        dice = [die._replace(picked=at == picked) for at, die in enumerate(self.dice_view.dice)]
        self.dice_view.show_dice(dice, small=self._compact)

    @property
    def has_ring(self) -> bool:
        return any(die.picked for die in self.dice_view.dice)

    def refuse(self, refusal: Refusal | None, is_fault: bool = True) -> None:
        text = explain(refusal) if refusal else ""
        if self._compact and not text and self.error.isVisible():
            text = "\u00a0"  # Its room stays, or the dice below would move from under the pointer.
        self.error.say_or_hide(text if is_fault else toned(text, Tone.DIM))
        self.working.setVisible(self._compact or refusal is None)
        mark_wrong(self.field, refusal is not None and is_fault)


class LandedView(QWidget):
    """A roll of an earlier page, in one row."""

    def __init__(self) -> None:
        super().__init__()
        self.line = ""
        self.label, self.dice_view = Elided("sheet", "dim"), DiceView()
        self.working = Label(font="sheet", role="text")
        self.label.setFixedWidth(theme.px(_NAME_WIDTH))
        self.working.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        parts = row(self.label, self.dice_view, self.working)
        parts.setStretch(1, 1)
        parts.setStretch(2, 1)
        self.setLayout(parts)

    def show_line(self, line: Line, briefly: bool) -> None:
        self.line, shown = line.question.line, line.question.show(line.roll)
        self.label.say(line.question.label or line.question.announce)
        self.dice_view.show_dice(shown.dice, small=True)
        self.working.say(shown.verdict if briefly else shown.working)


class SumView(Painted):
    """A pool's sum, line by line."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: Sequence[tuple[str, str]] = ()

    def show_lines(self, lines: Sequence[tuple[str, str]]) -> None:
        if lines == self.lines and self.isHidden() != bool(lines):
            return
        self.lines = lines
        self.setAccessibleName(", ".join(" ".join(line) for line in lines))
        self.setFixedHeight(self._rows() * theme.px(_LINE))
        self.setVisible(bool(lines))
        self.update()

    def _rows(self) -> int:
        return (len(self.lines) + 1) // 2

    def paintEvent(self, event: QPaintEvent) -> None:
        width, middle = self.width() // 2, Qt.AlignmentFlag.AlignVCenter
        height, figures = theme.px(_LINE), theme.px(_FIGURE)
        with QPainter(self) as painter:
            for at, (label, figure) in enumerate(self.lines):
                place, line = divmod(at, self._rows())
                box = QRect(place * width, line * height, figures, height)
                painter.setFont(theme.font("strong"))
                painter.setPen(theme.colour("bad" if figure.startswith("−") else "text"))
                painter.drawText(box, middle | Qt.AlignmentFlag.AlignRight, figure)
                box = QRect(box.right() + 9, box.top(), width - figures - 10, height)
                painter.setFont(theme.font("sheet"))
                painter.setPen(theme.colour("dim"))
                shown = theme.elide("sheet", label, box.width())
                painter.drawText(box, middle, shown)
