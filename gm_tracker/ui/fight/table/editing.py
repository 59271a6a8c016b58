"""Typing in a cell. A refused value stays in the field, with the reason next to it."""

from PySide6.QtCore import QModelIndex, QPoint, QRect, QSize, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QTableView

from gm_tracker.core.errors import Refusal
from gm_tracker.text.refusals import explain
from gm_tracker.ui.fight.table.model import CombatantModel
from gm_tracker.ui.widgets.announcing import announce
from gm_tracker.ui.widgets.basic import Label, mark_wrong
from gm_tracker.ui.widgets.fields import PASSING
from gm_tracker.ui.widgets.keys import key_name

_NARROWEST, _BUBBLE_WIDTH = 64, 320


class CellEditor(QLineEdit):
    """Qt's own editors close on a refused value, and are lost when a change reorders the rows."""

    toggled = Signal()
    left = Signal(str)
    """Closed by the key of this name, with nothing that was typed left unsaved."""

    def __init__(self, view: QTableView, model: CombatantModel) -> None:
        super().__init__(view.viewport())
        self._view, self._model = view, model
        self._index: QModelIndex | None = None
        self.bubble = Label(font="small", role="bubble")
        self.bubble.setParent(view.viewport())
        self.bubble.setFixedWidth(_BUBBLE_WIDTH)
        self.bubble.hide()
        self.hide()

    @property
    def is_open(self) -> bool:
        return self._index is not None

    def open(self, index: QModelIndex, typed: str = "") -> None:
        self._index = index
        self._view.scrollTo(index)
        box = self._view.visualRect(index).adjusted(3 if index.column() == 0 else 0, 1, 0, -2)
        box.setWidth(max(box.width(), _NARROWEST))
        box.moveRight(min(box.right(), self._view.viewport().width() - 1))
        self.setGeometry(box)
        column = self._model.columns[index.column()]
        self.setAccessibleName(column.tip or column.title)
        self.setText(typed or self._model.editor_text(index))
        if not typed:
            self.selectAll()
        self.show()
        self.setFocus()
        self.toggled.emit()

    def dismiss(self) -> None:
        self._index = None
        if self.hasFocus():
            self._view.setFocus()
        self.hide()
        self.bubble.hide()
        mark_wrong(self, False)
        self.toggled.emit()

    def _save(self) -> Refusal | None:
        index, self._index = self._index, None
        assert index is not None
        try:
            self._model.enter(index, self.text())
        except Refusal as refusal:
            self._index = index
            return refusal
        return None

    def _leave_by(self, key: str) -> None:
        if refusal := self._save():
            self._complain(explain(refusal))
        else:
            self.dismiss()
            self.left.emit(key)

    def save_or_drop(self) -> None:
        """For when the GM has already turned to something else."""
        if self.is_open:
            refusal = self._save()
            self.dismiss()
            if refusal:
                self._model.context.noticed.emit(explain(refusal))

    def _complain(self, message: str) -> None:
        mark_wrong(self, True)
        self.selectAll()
        self.bubble.say(message)
        announce(self, message, is_urgent=True)
        self.bubble.setFixedHeight(self.bubble.heightForWidth(_BUBBLE_WIDTH))
        self.bubble.move(self._beside(self.bubble.size()))
        self.bubble.show()

    def _beside(self, size: QSize) -> QPoint:
        """Below the cell or above it. A table of few rows has room only to one side."""
        box, room = self.geometry().adjusted(-2, -2, 3, 3), self._view.viewport().rect()
        left = min(self.x(), room.width() - size.width() - 2)
        corners = (
            QPoint(left, box.bottom()),
            QPoint(left, box.top() - size.height()),
            QPoint(box.right(), 0),
            QPoint(box.left() - size.width(), 0),
        )
        return next((each for each in corners if room.contains(QRect(each, size))), QPoint(left, 0))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        name = key_name(event)
        if name == "Esc":
            self.dismiss()
            if not self.text():
                self.left.emit(name)
        elif name in ("Enter", "Up", "Down", "Tab", "Shift+Tab"):
            self._leave_by(name)
        else:
            super().keyPressEvent(event)
        event.accept()

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab then arrives as a key."""
        return False

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        # A drop-down list gives no reason, but it too hands the focus back here.
        is_passing = event.reason() in PASSING or QApplication.activePopupWidget()
        if not is_passing:
            self.save_or_drop()
