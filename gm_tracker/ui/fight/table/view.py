"""What the list of combatants and the party grid share: selection by id, and cell editing."""

from collections.abc import Collection

from PySide6.QtCore import QItemSelectionModel, QModelIndex, QRect, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QTableView, QWidget

from gm_tracker.ui.fight.table.cells import Name, Tags
from gm_tracker.ui.fight.table.editing import CellEditor
from gm_tracker.ui.fight.table.model import CombatantModel, RowView
from gm_tracker.ui.fight.table.painting import (
    Spot,
    extra_height,
    indent_of,
    paint_cursor,
    picture_of,
)
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.indexes import Index
from gm_tracker.ui.widgets.keys import key_name
from gm_tracker.ui.widgets.tables import (
    rows_within,
    select_rows,
    selected_rows,
    set_up_rows,
    set_widths,
)
from gm_tracker.ui.widgets.widths import column_widths

ROW_HEIGHT = 30
_Select = QItemSelectionModel.SelectionFlag


class CombatantTable(QTableView):
    selected = Signal()
    command_wanted = Signal(str)

    def __init__(
        self, parent: QWidget, model: CombatantModel, name: str, first_column: int
    ) -> None:
        super().__init__(parent)
        self.rows = model
        self._first_column = self._column = first_column
        self._kept: tuple[list[int], int] = ([], 0)
        self._scrolled = 0
        model.setParent(self)
        # Connected before the view's own slots, which clear the selection.
        model.modelAboutToBeReset.connect(self._keep_selection)
        self.setModel(model)
        model.modelReset.connect(self._restore_selection)
        self._widths: list[int] = []
        self._beside_bar: list[int] = []
        """The widths with a scroll bar, which the rows' heights go by."""
        self._unused: list[int] = []
        self.setAccessibleName(name)
        self.setObjectName("combatants")
        set_up_rows(self, ROW_HEIGHT)
        self.editor = CellEditor(self, model)
        self.editor.left.connect(self._move_on)
        self.verticalScrollBar().valueChanged.connect(self.editor.save_or_drop)
        self.verticalScrollBar().valueChanged.connect(self._fit_rows)
        model.dataChanged.connect(self._fit_changed)
        self.selectionModel().selectionChanged.connect(self.selected)

    def members(self) -> list[int]:
        """The selection, in the order shown."""
        return [member for at in selected_rows(self) for member in self.rows.rows[at].members]

    def select(self, members: Collection[int], fallback: int | None = None) -> None:
        """Select these, or the row nearest to `fallback` if none of them is shown."""
        wanted, rows = set(members), self.rows.rows
        found = [at for at, row in enumerate(rows) if not wanted.isdisjoint(row.members)]
        if not found and fallback is not None and rows:
            found = [min(max(fallback, 0), len(rows) - 1)]
        if found:
            select_rows(self, found, self._column)

    def _keep_selection(self) -> None:
        self._kept = (self.members(), self.currentIndex().row())
        self._scrolled = self.verticalScrollBar().value()

    def _restore_selection(self) -> None:
        self.updateGeometries()
        self.verticalScrollBar().setValue(self._scrolled)
        self._fit_rows()
        self.select(*self._kept)
        self.selected.emit()

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid():
            self._column = current.column()

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Qt would repaint every row as each dialog opens and closes. Only one cell changes."""
        if self.currentIndex().isValid():
            self.update(self.currentIndex())
        else:
            super().focusInEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.update(self.currentIndex())

    def indent(self, place: int) -> int:
        is_first = not any(self._widths[:place])
        return indent_of(self.rows.columns, place) if is_first else 0

    def paintEvent(self, event: QPaintEvent) -> None:
        selected, ratio = selected_rows(self), self.devicePixelRatio()
        with QPainter(self.viewport()) as painter:
            for row, part in rows_within(self, event):
                self._paint_row(painter, row, part, row in selected, ratio)
            if self.hasFocus() and self.currentIndex().isValid():
                paint_cursor(painter, self.visualRect(self.currentIndex()))

    def _paint_row(
        self, painter: QPainter, row: int, part: QRect, is_selected: bool, ratio: float
    ) -> None:
        view, left = self.rows.looks(row), 0
        top, height, start, end = part.top(), part.height(), part.left(), part.right()
        inner = RowView((), is_acting=view.is_acting, is_down=view.is_down)
        for at, (cell, width) in enumerate(zip(view.cells, self._widths, strict=False)):
            if width and start < left + width and left <= end:
                indent, marks = (
                    (None, inner) if left else (self.indent(at), view._replace(cells=()))
                )
                spot = Spot(
                    width, height, self.rows.columns[at].centred, indent, is_selected, ratio
                )
                painter.drawPixmap(left, top, picture_of(cell, marks, spot))
            left += width

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()
        if event.size().height() != event.oldSize().height():
            self.scrollTo(self.currentIndex())

    def refresh(self) -> None:
        self.rows.refresh()
        state = self.rows.context.state
        unused = [at for at, column in enumerate(self.rows.columns) if not column.is_used(state)]
        if unused != self._unused:
            self._unused = unused
            self._fit_columns()

    def _fit_columns(self) -> None:
        """A scroll bar only takes from the last column, and changes no row's height.

        Or else it could hide a column, shorten the rows, go, and come back for ever.
        """
        room = self.width() - theme.SCROLL_BAR
        self._beside_bar = column_widths(self.rows.columns, room, self._unused)
        self._widths = list(self._beside_bar)
        last = max(at for at, width in enumerate(self._widths) if width)
        self._widths[last] += max(self.viewport().width() - room, 0)
        set_widths(self, self._widths)
        index = self.currentIndex()
        if index.isValid() and self.isColumnHidden(index.column()):
            self.editor.save_or_drop()
            home = self.currentIndex().siblingAtColumn(self._first_column)
            self.selectionModel().setCurrentIndex(home, _Select.NoUpdate)
        self._fit_rows()

    def _fit_rows(self) -> None:
        """Only those that could be in sight, since building all those of a large fight is slow."""
        row, room = max(self.rowAt(0), 0), self.window().height()
        while row < len(self.rows.rows) and room > 0:
            room -= self._fit_row(row)
            row += 1

    def _fit_row(self, row: int) -> int:
        cells = enumerate(zip(self.rows.looks(row).cells, self._beside_bar, strict=False))
        extra = (
            extra_height(cell, width - self.indent(at))
            for at, (cell, width) in cells
            if width and isinstance(cell, Name | Tags)
        )
        height = theme.px(ROW_HEIGHT) + max(extra, default=0)
        self.setRowHeight(row, height)
        return height

    def _fit_changed(self, first: QModelIndex, last: QModelIndex) -> None:
        row, before = first.row(), self.rowHeight(first.row())
        if row != last.row() or self._fit_row(row) < before:
            self._fit_rows()
        elif self.rowHeight(row) > before and row == self.currentIndex().row():
            self.updateGeometries()
            self.scrollTo(self.currentIndex())

    def open_cell(self, index: QModelIndex, typed: str = "") -> None:
        if self.rows.can_edit(index):
            self.setCurrentIndex(index)
            self.editor.open(index, typed)
        elif index.isValid() and (command := self.rows.columns[index.column()].command):
            self.command_wanted.emit(command)

    def neighbour(self, forward: bool) -> QModelIndex:
        """The next cell that can be edited, reading on into other rows."""
        width, index = len(self.rows.columns), self.currentIndex()
        here = index.row() * width + index.column()
        places = (
            range(here + 1, len(self.rows.rows) * width) if forward else range(here - 1, -1, -1)
        )
        cells = (self.rows.index(*divmod(place, width)) for place in places)
        shown = (each for each in cells if not self.isColumnHidden(each.column()))
        return next(filter(self.rows.can_edit, shown), QModelIndex())

    def _move_on(self, key: str) -> None:
        index = self.currentIndex()
        if key.endswith("Tab"):
            self.open_cell(self.neighbour(key == "Tab"))
        elif key in ("Up", "Down"):
            beside = index.siblingAtRow(index.row() + (1 if key == "Down" else -1))
            self.setCurrentIndex(beside if beside.isValid() else index)

    def starts_editing(self, text: str) -> bool:
        raise NotImplementedError

    def keyPressEvent(self, event: QKeyEvent) -> None:
        name = key_name(event)
        if name == "Enter":
            self.open_cell(self.currentIndex())
        elif name.startswith("Ctrl+") or not self._type(event.text()):
            super().keyPressEvent(event)

    def _type(self, text: str) -> bool:
        """False if `text` does not begin an edit of this cell."""
        begins = self.starts_editing(text) and self.rows.can_edit(self.currentIndex())
        if begins:
            self.open_cell(self.currentIndex(), text)
        return begins

    def keyboardSearch(self, search: str) -> None:
        """A stray letter must not move the selection."""

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.open_cell(self.indexAt(event.position().toPoint()))
