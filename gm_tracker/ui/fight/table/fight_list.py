"""The list of combatants: clicks on its chips, and dragging its rows."""

from functools import partial

from PySide6.QtCore import QEvent, QItemSelectionModel, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QApplication, QFrame, QWidget

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.typed.numbers import as_digits
from gm_tracker.games.registry import window_for
from gm_tracker.play.commands.base import Command
from gm_tracker.play.commands.turns import Move
from gm_tracker.text.language import _
from gm_tracker.text.refusals import explain
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.fight.table.cells import Boxes
from gm_tracker.ui.fight.table.columns import NAME_COLUMN, fight_columns
from gm_tracker.ui.fight.table.model import CombatantModel
from gm_tracker.ui.fight.table.painting import command_at
from gm_tracker.ui.fight.table.view import CombatantTable
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.keys import key_name
from gm_tracker.ui.widgets.tables import paint_advice

_FOLD_MARK_WIDTH = 20


class FightList(CombatantTable):
    picked = Signal(int, bool)
    """A combatant was clicked while a dialog is open, and whether Ctrl was held."""
    dice_strayed = Signal()
    is_stopped = False
    """Whether typed keys are held back, until the notice that says so is cleared."""

    def __init__(self, parent: QWidget, context: CommandContext) -> None:
        super().__init__(
            parent,
            CombatantModel(context, fight_columns(window_for(context.state.game))),
            _("Combatants"),
            NAME_COLUMN,
        )
        self._context = context
        self._is_picking = False
        self._stray_at, self._strays_entered, self._is_typing_stray = 0, 0, False
        """With the log at that entry, so many throws have been let pass."""
        self._pressed: QPoint | None = None
        self._only_selected = False
        """The second half of a double click must not do more than its first did."""
        self._drop_line = QFrame(self.viewport())
        self._drop_line.setStyleSheet(f"background: {theme.colour('accent').name()}")
        self._drop_line.hide()

    def set_picking(self, picking: bool) -> None:
        """While a dialog is open, the list keeps neither the keys nor its edits."""
        self._is_picking = picking
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus if picking else Qt.FocusPolicy.StrongFocus)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows.rows:
            paint_advice(self, _("Nobody is here yet. Add combatants, or fill in the party grid."))

    def starts_editing(self, text: str) -> bool:
        return as_digits(text).isdigit()

    def leave_cell(self) -> None:
        """Back to the name, where neither digits nor Enter change anything."""
        name = self.currentIndex().siblingAtColumn(NAME_COLUMN)
        self.selectionModel().setCurrentIndex(name, QItemSelectionModel.SelectionFlag.NoUpdate)

    def single_out(self, member: int) -> None:
        if any(member in row.members and len(row.members) > 1 for row in self.rows.rows):
            self.rows.toggle_fold(member)
        self.select([member])

    def _refuse_stray_dice(self) -> None:
        """Some throws are just not needed, such as the damage of a miss. Others show a slip."""
        session = self._context.session
        if self._stray_at != session.last_entry:
            self._stray_at, self._strays_entered = session.last_entry, 0
        self._is_typing_stray = self._strays_entered < session.spare_throws
        if self._is_typing_stray:
            self._context.informed.emit(explain(Refusal(Fault.NO_ROLL_WAITING)))
        else:
            self.dice_strayed.emit()

    def stop(self, message: str) -> None:
        self._context.noticed.emit(message)
        self._context.sound()
        self.is_stopped = True

    def _is_held_back(self, event: QKeyEvent) -> bool:
        if not self.is_stopped:
            return False
        name = key_name(event)
        is_typed = event.text().isprintable() and bool(event.text()) and "+" not in name[1:]
        return is_typed or name in ("Enter", "Shift")

    def event(self, event: QEvent) -> bool:
        is_offered = self.is_stopped and event.type() == QEvent.Type.ShortcutOverride
        if is_offered and isinstance(event, QKeyEvent) and self._is_held_back(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        name, is_on_name = key_name(event), self.currentIndex().column() == NAME_COLUMN
        if self._is_held_back(event):
            return
        if self.is_stopped:
            self._context.noticed.emit("")
        if name == "Enter" and self._is_typing_stray:
            self._strays_entered, self._is_typing_stray = self._strays_entered + 1, False
        if name == "Esc":
            self.leave_cell()
            self._context.session.drop_offers()
            self._context.offers_changed.emit()
        elif is_on_name and self.starts_editing(event.text()):
            self._refuse_stray_dice()
        elif not (is_on_name and name == "Enter"):
            super().keyPressEvent(event)
            if name.endswith(("Home", "End")):
                self.leave_cell()

    def _perform(self, command: Command) -> None:
        self._context.attempt(partial(self._context.make_step, command))

    def _click_cell(self, point: QPoint) -> bool:
        index = self.indexAt(point)
        if not index.isValid():
            return False
        row, box = self.rows.rows[index.row()], self.visualRect(index)
        cell = self.rows.view(index.row()).cells[index.column()]
        # The first click only selects. For boxes that holds even if the turn had selected the row.
        chosen = self._context.clicked if isinstance(cell, Boxes) else self.members()
        if row.members[0] in chosen and (command := command_at(cell, box, point)):
            self.select(row.members)
            self._perform(command)
            return True
        if (
            row.mark
            and index.column() == NAME_COLUMN
            and point.x() < box.left() + self.indent(NAME_COLUMN) + _FOLD_MARK_WIDTH
        ):
            self.rows.toggle_fold(row.members[0])
            return True
        return False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        index, is_left = self.indexAt(point), event.button() == Qt.MouseButton.LeftButton
        if not index.isValid():
            return
        if self._is_picking:
            if is_left:
                adding = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
                self.picked.emit(self.rows.character(self.rows.rows[index.row()]).id, adding)
        elif event.modifiers() or not is_left:
            super().mousePressEvent(event)
        elif self._click_cell(point):
            self._only_selected = False
        else:
            self._pressed, self._only_selected = point, True
            # A press on the selection may be the start of dragging all of it.
            if not self.selectionModel().isSelected(index):
                self.setCurrentIndex(index)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._is_picking:
            self.mousePressEvent(event)  # A volley may name the same target twice.
        elif self._only_selected or not self._click_cell(event.position().toPoint()):
            super().mouseDoubleClickEvent(event)

    def _gap_at(self, y: int) -> int:
        row = self.rowAt(max(y, 0))
        if row < 0:
            return len(self.rows.rows)
        return row + (y > self.rowViewportPosition(row) + self.rowHeight(row) / 2)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._pressed is None or not self._context.state.in_fight:
            return
        if (
            abs(point.y() - self._pressed.y()) < QApplication.startDragDistance()
            and self._drop_line.isHidden()
        ):
            return
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + (point.y() > self.viewport().height()) - (point.y() < 0))
        above = self._gap_at(point.y()) - 1
        y = self.rowViewportPosition(above) + self.rowHeight(above) if above >= 0 else 0
        self._drop_line.setGeometry(0, max(y - 2, 0), self.viewport().width(), 3)
        self._drop_line.show()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        if not self._drop_line.isHidden():
            self._drop_line.hide()
            below = self.rows.rows[self._gap_at(int(event.position().y())) :]
            before = below[0].members[0] if below else None
            self._perform(Move(tuple(self.members()), before))
        elif pressed is not None:
            self.setCurrentIndex(self.indexAt(pressed))
            self._context.clicked = self.members()
        elif not self._is_picking and event.modifiers():
            super().mouseReleaseEvent(event)
            self._context.clicked = self.members()
