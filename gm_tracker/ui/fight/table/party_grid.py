"""The party grid: a row for each player's character, filled in like a spreadsheet."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QWidget

from gm_tracker.core.records import Side
from gm_tracker.games.registry import window_for
from gm_tracker.play.commands.cast import AddToParty
from gm_tracker.text.language import _
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.game_forms import new_member
from gm_tracker.ui.fight.table.cells import Text
from gm_tracker.ui.fight.table.columns import grid_columns
from gm_tracker.ui.fight.table.model import CombatantModel, Row, RowView
from gm_tracker.ui.fight.table.view import CombatantTable
from gm_tracker.ui.widgets.indexes import Index
from gm_tracker.ui.widgets.keys import key_name


class PartyGrid(CombatantTable):
    def __init__(self, parent: QWidget, context: CommandContext) -> None:
        super().__init__(
            parent,
            PartyModel(context, grid_columns(window_for(context.state.game))),
            _("The party"),
            0,
        )

    def start(self) -> None:
        self.setCurrentIndex(self.rows.index(len(self.rows.rows) - 1, 0))

    def starts_editing(self, text: str) -> bool:
        return bool(text.strip()) and text.isprintable()

    def inputMethodQuery(self, query: Qt.InputMethodQuery) -> Any:
        """A dead key, as in `Â`, is only joined to its letter for a widget that takes text."""
        return query == Qt.InputMethodQuery.ImEnabled or super().inputMethodQuery(query)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._type(event.commitString())

    def _type(self, text: str) -> bool:
        if self.starts_editing(text) and self._is_on_blank:
            self.start()
        return super()._type(text)

    @property
    def _is_on_blank(self) -> bool:
        return not self.rows.rows[self.currentIndex().row()].members

    def _move_on(self, key: str) -> None:
        if key in ("Enter", "Esc") and self._is_on_blank:
            self.command_wanted.emit("leave_grid")
        elif key == "Enter":
            self.setCurrentIndex(self.rows.index(self.currentIndex().row() + 1, 0))
        else:
            super()._move_on(key)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab then arrives as a key."""
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        name = key_name(event)
        if name == "Esc" or (name == "Enter" and self._is_on_blank):
            self.command_wanted.emit("leave_grid")
        elif name in ("Tab", "Shift+Tab"):
            self.open_cell(self.neighbour(name == "Tab"))
        else:
            super().keyPressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() == Qt.MouseButton.LeftButton and not event.modifiers():
            self.open_cell(self.indexAt(event.position().toPoint()))


class PartyModel(CombatantModel):
    """The party in seating order, and a blank row whose name adds a member."""

    def _rows(self) -> list[Row]:
        return [*(Row((each.id,)) for each in self.context.state.whole_party), Row(())]

    def _view(self, row: Row) -> RowView:
        if row.members:
            return RowView(super()._view(row).cells, Side.PARTY)
        return RowView((Text(_("Type a name…"), "faint"), *[Text("")] * (len(self.columns) - 1)))

    def _is_blank(self, index: Index) -> bool:
        return not self.rows[index.row()].members

    def can_edit(self, index: Index) -> bool:
        if index.isValid() and self._is_blank(index):
            return index.column() == 0
        return super().can_edit(index)

    def editor_text(self, index: Index) -> str:
        return "" if self._is_blank(index) else super().editor_text(index)

    def enter(self, index: Index, text: str) -> None:
        if not self._is_blank(index):
            super().enter(index, text)
        elif text:
            self.context.make_step(AddToParty(new_member(self.context.state.game, text)))
