"""Painting an exchange: its headline and time, and its details in small print."""

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QPainter, QTextLayout
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from gm_tracker.text.rich import join
from gm_tracker.ui.fight.log.model import Item, LogModel
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.indexes import Index
from gm_tracker.ui.widgets.rich_layout import lay_out

_MARGIN, _TOP, _MOST_DETAILS, _MOST_CACHED = 16, 4, 14, 20
_RIGHT = Qt.AlignmentFlag.AlignRight


class ExchangeDelegate(QStyledItemDelegate):
    def __init__(self, view: QListView, model: LogModel) -> None:
        super().__init__(view)
        self._view, self._model = view, model
        self._laid: dict[int, tuple[Item, int, list[QTextLayout], QSize]] = {}

    def _layouts(self, item: Item) -> tuple[list[QTextLayout], QSize]:
        width = self._view.width() - 2 * _MARGIN
        known = self._laid.get(item.exchange.id)
        if known and known[0] is item and known[1] == width:
            return known[2], known[3]
        if len(self._laid) > _MOST_CACHED + len(self._model.items):
            listed = {each.exchange.id for each in self._model.items}
            self._laid = {number: laid for number, laid in self._laid.items() if number in listed}
        told = item.passage
        corner = theme.metrics("chip").horizontalAdvance(_corner(item)) + 10
        font, ink = ("small", "dim") if told.quiet else ("body", "text")
        layouts = [lay_out(told.headline.text, font, ink, width - corner, told.headline.struck)]
        details = told.details
        for line in details[:_MOST_DETAILS]:
            layouts.append(
                lay_out(line.text, "small", "dim", width, line.struck or told.headline.struck)
            )
        if rest := details[_MOST_DETAILS:]:
            layouts.append(
                lay_out(join(line.text for line in rest if not line.struck), "small", "dim", width)
            )
        size = QSize(1, sum(map(_height, layouts)) + 2 * _TOP)
        self._laid[item.exchange.id] = (item, width, layouts, size)
        return layouts, size

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._layouts(self._model.items[index.row()])[1]

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        item, rect = self._model.items[index.row()], option.rect
        if self._view.hasFocus() and option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(rect, theme.colour("selected"))
            painter.fillRect(rect.left(), rect.top(), 3, rect.height(), theme.colour("cursor"))
        y = rect.top() + _TOP
        for layout in self._layouts(item)[0]:
            layout.draw(painter, QPointF(_MARGIN, y))
            y += _height(layout)
        corner = rect.adjusted(0, _TOP + 1, 0, 0)
        corner.setRight(self._view.width() - _MARGIN)
        painter.setFont(theme.font("chip"))
        painter.setPen(theme.colour("accent" if item.passage.mark else "faint"))
        painter.drawText(corner, _RIGHT, _corner(item))


def _corner(item: Item) -> str:
    return join([item.passage.mark, item.when]) if item.passage.mark else item.when


def _height(layout: QTextLayout) -> int:
    return round(layout.boundingRect().height()) + 2
