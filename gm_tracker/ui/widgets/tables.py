"""What the window's tables have in common."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QRect, QSignalBlocker, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QFrame, QHeaderView, QTableView

from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.layouts import give_viewport

_Select = QItemSelectionModel.SelectionFlag


def set_up_rows(view: QTableView, row_height: int) -> None:
    """Whole rows are selected, and the columns are fitted by hand."""
    give_viewport(view, "ground")
    view.setFrameShape(QFrame.Shape.NoFrame)
    view.setShowGrid(False)
    view.setTabKeyNavigation(False)
    view.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
    view.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
    view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    view.verticalHeader().hide()
    view.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
    view.verticalHeader().setDefaultSectionSize(theme.px(row_height))
    header = view.horizontalHeader()
    # The headings look the same whatever is selected, and need no repaint when that changes.
    header.setSelectionModel(QItemSelectionModel(view.model(), view))
    header.setFixedHeight(theme.px(28))
    header.setMinimumSectionSize(20)
    header.setSectionsClickable(False)
    header.setHighlightSections(False)
    header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)


def set_widths(view: QTableView, widths: list[int]) -> None:
    """Told of each column, the view would paint itself a second time, after a timer."""
    if widths == [view.columnWidth(at) for at in range(len(widths))]:
        return
    with QSignalBlocker(view.horizontalHeader()):
        for at, width in enumerate(widths):
            view.setColumnHidden(at, not width)
            if width:
                view.setColumnWidth(at, width)
    view.updateGeometries()
    view.viewport().update()


def selected_rows(view: QTableView) -> list[int]:
    selection = view.selectionModel().selection()
    spans = map(selection.at, range(selection.size()))
    return sorted({at for span in spans for at in range(span.top(), span.bottom() + 1)})


def select_rows(view: QTableView, rows: Sequence[int], column: int) -> None:
    model, selection = view.model(), QItemSelection()
    for _offset, neighbours in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]):
        span = [row for _at, row in neighbours]
        selection.select(model.index(span[0], 0), model.index(span[-1], model.columnCount() - 1))
    view.selectionModel().setCurrentIndex(model.index(rows[0], column), _Select.NoUpdate)
    view.selectionModel().select(selection, _Select.ClearAndSelect)
    for _pass in range(2):  # The rows that come into sight may grow, and push it out again.
        view.scrollTo(view.currentIndex())


def rows_within(view: QTableView, event: QPaintEvent) -> Iterator[tuple[int, QRect]]:
    """To paint whole rows: Qt's way, a call for each cell, takes longer than the painting."""
    region, dirty = event.region(), event.rect()
    row, last = view.rowAt(dirty.top()), view.verticalHeader().count() - 1
    while 0 <= row <= last and (top := view.rowViewportPosition(row)) <= dirty.bottom():
        if region.intersects(part := QRect(dirty.left(), top, dirty.width(), view.rowHeight(row))):
            yield row, part
        row += 1


def paint_advice(view: QTableView, advice: str) -> None:
    """In a table that has no rows."""
    with QPainter(view.viewport()) as painter:
        painter.setPen(theme.colour("dim"))
        room = view.viewport().rect().adjusted(24, 0, -24, 0)
        painter.drawText(room, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, advice)
