"""A table that can be sorted and searched, and stays quick with thousands of rows."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QRect, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QTableView,
    QWidget,
)

from gm_tracker.core.records import Character, Fight
from gm_tracker.core.typed.names import fold, numbered
from gm_tracker.ui.widgets import chips, theme
from gm_tracker.ui.widgets.basic import tooltip
from gm_tracker.ui.widgets.chips import Look
from gm_tracker.ui.widgets.indexes import ROOT, Index
from gm_tracker.ui.widgets.rich_layout import write_in_row
from gm_tracker.ui.widgets.tables import (
    paint_advice,
    rows_within,
    select_rows,
    selected_rows,
    set_up_rows,
    set_widths,
)
from gm_tracker.ui.widgets.widths import column_widths

Item = Character | Fight
_ROW_HEIGHT, _PADDING = 30, 6
_Role = Qt.ItemDataRole
_TEXT_ROLES = (_Role.DisplayRole.value, _Role.AccessibleTextRole.value)


class Heading(NamedTuple):
    """A column."""

    title: str
    width: int
    text: Callable[[Any], str]
    number: Callable[[Any], int | None] | None = None
    """What to sort by, in place of the text."""
    tags: Callable[[Any], Sequence[str]] | None = None
    """Painted as chips, in place of the text."""
    tip: str = ""
    stretches: bool = False
    gives_way: int = 0
    drawn: int = 0


class ListingModel(QAbstractTableModel):
    """It sorts and filters by itself: a proxy would call into Python for every comparison."""

    def __init__(self) -> None:
        super().__init__()
        self.headings: Sequence[Heading] = ()
        self.items: Sequence[Item] = ()
        """Those that are shown."""
        self._everything: Sequence[Item] = ()
        self._searchable: Callable[[Any], str] = str
        self._sorted: list[Item] = []
        self._words: list[str] = []
        """What a search reads of each of the sorted, once there has been one."""
        self._search: list[str] = []
        self._order = (-1, False)
        self.unused: Collection[int] = ()
        """The columns of tags in which nobody has one."""

    def fill(
        self, headings: Sequence[Heading], items: Sequence[Item], searchable: Callable[[Any], str]
    ) -> None:
        self.beginResetModel()
        known = self._everything
        self.headings, self._everything, self._searchable = headings, items, searchable
        if items is not known:
            self._sort()
        self.unused = [
            at for at, each in enumerate(headings) if each.tags and not any(map(each.tags, items))
        ]
        self._filter()

    def search(self, text: str) -> None:
        if (words := fold(text).split()) != self._search:
            self.beginResetModel()
            self._search = words
            self._filter()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self.beginResetModel()
        self._order = (column, order is Qt.SortOrder.DescendingOrder)
        self._sort()
        self._filter()

    def _sort(self) -> None:
        column, is_reversed = self._order
        self._sorted, self._words = list(self._everything), []
        if 0 <= column < len(self.headings):
            self._sorted.sort(key=partial(_sort_key, self.headings[column]), reverse=is_reversed)

    def _filter(self) -> None:
        self.items = self._sorted
        if self._search:
            self._words = self._words or [fold(self._searchable(each)) for each in self._sorted]
            found = list(zip(self._words, self._sorted, strict=True))
            for word in self._search:
                found = [each for each in found if word in each[0]]
            if self._order[0] < 0:
                # The name comes first in what is searched, so those that start with it lead.
                found.sort(key=lambda each: not each[0].startswith(self._search[0]))
            self.items = [item for _words, item in found]
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.items)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.headings)

    def data(self, index: Index, role: int = _TEXT_ROLES[0]) -> Any:
        if not index.isValid() or role not in (*_TEXT_ROLES, _Role.ToolTipRole):
            return None
        heading = self.headings[index.column()]
        text = heading.text(self.items[index.row()])
        if role == _Role.ToolTipRole:
            return tooltip(text) if heading.stretches else None
        return text

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _TEXT_ROLES[0]
    ) -> Any:
        if orientation is not Qt.Orientation.Horizontal or not 0 <= section < len(self.headings):
            return None
        heading, (column, is_reversed) = self.headings[section], self._order
        arrow = (" ↓" if is_reversed else " ↑") if section == column else ""
        texts = {
            _Role.DisplayRole.value: heading.title + arrow,
            _Role.AccessibleTextRole.value: heading.tip or heading.title,
            _Role.ToolTipRole.value: heading.tip or None,
        }
        return texts.get(role)


def _sort_key(heading: Heading, item: Item) -> tuple[object, ...]:
    """Cultist 2 comes before Cultist 10, and a missing number before any other."""
    if heading.number is None:
        return numbered(fold(heading.text(item)))
    number = heading.number(item)
    return (number is not None, number)


def _paint_cell(painter: QPainter, box: QRect, heading: Heading, item: Item, is_name: bool) -> None:
    box = box.adjusted(16 if is_name else _PADDING, 0, -2, -1)
    if heading.tags:
        _paint_tags(painter, box, heading.tags(item))
    else:
        ink = "text" if heading.number or is_name else "dim"
        write_in_row(painter, box, heading.text(item), "strong" if is_name else "body", ink)


def _paint_tags(painter: QPainter, box: QRect, tags: Sequence[str]) -> None:
    """The sheet beside the table has them all."""
    height, left = theme.px(chips.HEIGHT), box.left()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for at, tag in enumerate(tags):
        width = min(chips.chip_width(tag), box.width())
        if at and left + width > box.right():
            write_in_row(painter, box.adjusted(left - box.left(), 0, 2, 0), "…", "chip", "dim")
            break
        chips.paint_chip(
            painter, QRect(left, box.center().y() - height // 2 + 1, width, height), tag, Look.PLAIN
        )
        left += width + chips.GAP
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)


class Listing(QTableView):
    selected = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.rows = ListingModel()
        self.when_empty = ""
        self._kept: tuple[list[Item], int] = ([], 0)
        self.rows.setParent(self)
        # Connected before the view's own slots, which clear the selection.
        self.rows.modelAboutToBeReset.connect(self._keep_selection)
        self.setModel(self.rows)
        self.rows.modelReset.connect(self._restore_selection)
        self.setObjectName("combatants")
        set_up_rows(self, _ROW_HEIGHT)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setSectionsClickable(True)
        header.setSortIndicatorClearable(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.sortIndicatorChanged.connect(self.rows.sort)
        self.selectionModel().selectionChanged.connect(self.selected)

    def chosen(self) -> list[Item]:
        return [self.rows.items[at] for at in selected_rows(self)]

    def choose(self, wanted: Callable[[Item], bool], fallback: int = 0) -> None:
        if found := [at for at, each in enumerate(self.rows.items) if wanted(each)]:
            select_rows(self, found, 0)
        else:
            self.choose_row(fallback)

    def choose_row(self, at: int) -> None:
        """Or else the nearest."""
        if items := self.rows.items:
            select_rows(self, [min(max(at, 0), len(items) - 1)], 0)

    def sort_by_next(self) -> None:
        """Each column up and then down, and at last as it came."""
        header, up = self.horizontalHeader(), Qt.SortOrder.AscendingOrder
        column = header.sortIndicatorSection()
        if column >= 0 and header.sortIndicatorOrder() is up:
            header.setSortIndicator(column, Qt.SortOrder.DescendingOrder)
        else:
            later = range(column + 1, self.rows.columnCount())
            header.setSortIndicator(next((at for at in later if self.columnWidth(at)), -1), up)

    def _keep_selection(self) -> None:
        self._kept = (self.chosen(), self.currentIndex().row())

    def _restore_selection(self) -> None:
        """A shipped creature has no id, so it is known by its name."""
        kept = {each.id or each.name for each in self._kept[0]}
        self._fit_columns()
        if kept:
            self.choose(lambda each: (each.id or each.name) in kept, self._kept[1])
        else:
            self.choose_row(self._kept[1])
        self.selected.emit()

    def _fit_columns(self) -> None:
        room = self.viewport().width()
        set_widths(self, column_widths(self.rows.headings, room, self.rows.unused))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.rows.items:
            paint_advice(self, self.when_empty)
            return
        selected = set(selected_rows(self))
        columns = [
            (heading, self.columnViewportPosition(at), self.columnWidth(at), at == 0)
            for at, heading in enumerate(self.rows.headings)
            if not self.isColumnHidden(at)
        ]
        with QPainter(self.viewport()) as painter:
            for row, part in rows_within(self, event):
                if row in selected:
                    painter.fillRect(part, theme.colour("selected"))
                painter.fillRect(part.left(), part.bottom(), part.width(), 1, theme.colour("line"))
                for heading, left, width, is_name in columns:
                    box = QRect(left, part.top(), width, part.height())
                    _paint_cell(painter, box, heading, self.rows.items[row], is_name)

    def moveCursor(
        self, action: QAbstractItemView.CursorAction, modifiers: Qt.KeyboardModifier
    ) -> QModelIndex:
        """Whole rows are chosen here, so Home and End go up and down."""
        ends = {action.MoveHome: 0, action.MoveEnd: self.rows.rowCount() - 1}
        if action in ends:
            return self.rows.index(ends[action], 0)
        return super().moveCursor(action, modifiers)

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here."""
