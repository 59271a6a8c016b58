"""Buttons on as many lines as they need."""

from collections.abc import Sequence

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from gm_tracker.ui.widgets import key_button, theme
from gm_tracker.ui.widgets.chips import Wrapping

_AROUND_HINT = 26


def _wanted(widget: QWidget) -> int:
    if isinstance(widget, QLineEdit):
        return theme.advance("body", widget.placeholderText()) + _AROUND_HINT
    return widget.sizeHint().width()


class ButtonRow(Wrapping):
    def __init__(self, buttons: Sequence[QWidget]) -> None:
        """A field at the head of the row takes the room that its line has to spare."""
        super().__init__(max(theme.metrics("body").height() + 12, theme.px(key_button.HEIGHT)))
        self._buttons = buttons
        self._arranged_for: Sequence[int] = ()
        for button in buttons:
            button.setParent(self)

    def _shown(self) -> list[QWidget]:
        return [each for each in self._buttons if each.isVisibleTo(self)]

    def widths(self) -> Sequence[int]:
        return [min(_wanted(each), each.maximumWidth()) for each in self._shown()]

    def rearrange(self) -> None:
        """After a button's text has changed, or one has come or gone."""
        if (widths := self.widths()) != self._arranged_for:
            self._arranged_for = widths
            self.resized_boxes()
        self._place()

    def _place(self) -> None:
        shown, boxes = self._shown(), self.placed()
        if shown and isinstance(shown[0], QLineEdit):
            field, *others = [box for box in boxes if box.top() == boxes[0].top()]
            spare = self.width() - 1 - (others or [field])[-1].right()
            field.adjust(0, 0, spare, 0)
            for box in others:
                box.translate(spare, 0)
        for button, box in zip(shown, boxes, strict=True):
            button.setGeometry(box)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()
