"""The cells of an import, as the preview shows them."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt

from gm_tracker.text.language import _
from gm_tracker.transfer.roster.roster import Problem
from gm_tracker.transfer.roster.tables import Table
from gm_tracker.transfer.spreadsheets.grid import column_letters
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.indexes import ROOT, Index

_Role = Qt.ItemDataRole


class CellsModel(QAbstractTableModel):
    """A table as the file has it, under an empty row that holds the choice of each column."""

    def __init__(self, table: Table) -> None:
        super().__init__()
        self.table, self.places = table, table.columns
        self._faulty: set[tuple[int | None, int | None]] = set()

    def mark(self, problems: Sequence[Problem]) -> None:
        self._faulty = {(each.row, each.column) for each in problems if each.table is self.table}
        self.dataChanged.emit(
            self.index(0, 0), self.index(len(self.table.rows), len(self.places) - 1)
        )

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.table.rows) + 1

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.places)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if index.row() < 1:
            return None
        number, place = self.table.rows[index.row() - 1], self.places[index.column()]
        if role == _Role.BackgroundRole and self._faulty & {(number, place), (number, None)}:
            return theme.colour("chip_bad")
        return (
            str(self.table.grid.rows[number].get(place, ""))[:200]
            if role == _Role.DisplayRole
            else None
        )

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> Any:
        if role != _Role.DisplayRole:
            return None
        grid = self.table.grid
        if orientation == Qt.Orientation.Vertical:
            if not section:
                return _("Read as")
            number = self.table.rows[section - 1]
            return (
                column_letters(number - 1)
                if grid.is_turned
                else str(grid.line_of(number) or number)
            )
        place = self.places[section]
        title = self.table.titles.get(place, "")[:40]
        if grid.lines:
            return title
        return f"{place + 1 if grid.is_turned else column_letters(place)}  {title}"
