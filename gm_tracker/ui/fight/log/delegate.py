"""Painting an exchange: one line, or when it is unfolded, its time and working too."""

from collections.abc import Iterator

from msgspec import Struct
from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPixmap, QTextLayout
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from gm_tracker.core.log.events import Standing
from gm_tracker.core.log.exchanges import Exchange
from gm_tracker.text.language import _
from gm_tracker.text.log import Line, Passage
from gm_tracker.text.rich import join
from gm_tracker.ui.fight.log.model import Item, LogModel
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.arrows import paint_arrow
from gm_tracker.ui.widgets.indexes import Index
from gm_tracker.ui.widgets.rich_layout import elided, lay_out

_MARGIN, _INDENT, _TOP, _GAP = 16, 30, 3, 8
_LEAST_GIST, _MOST_DETAILS, _MOST_CACHED = 50, 14, 20
_RIGHT = Qt.AlignmentFlag.AlignRight


class _Laid(Struct, eq=False):
    item: Item
    width: int
    pieces: list[tuple[QTextLayout, QPointF]]
    size: QSize
    buttons: list[tuple[QRect, str, str]]
    """Each has its place, its command and its words."""


class ExchangeDelegate(QStyledItemDelegate):
    """Qt asks it only for sizes. Its view must call `paint_rows`."""

    def __init__(self, view: QListView, model: LogModel) -> None:
        super().__init__(view)
        self._view, self._model = view, model
        self._known: dict[int, _Laid] = {}

    def _laid(self, item: Item) -> _Laid:
        width = self._view.width() - _INDENT - _MARGIN
        key = item.exchange.id
        known = self._known.get(key)
        if known and known.item.looks_like(item) and known.width == width:
            known.item = item  # The very same item is quicker to compare.
            return known
        if len(self._known) > _MOST_CACHED + 2 * len(self._model.items):
            listed = {each.exchange.id for each in self._model.items}
            self._known = {each: laid for each, laid in self._known.items() if each in listed}
        self._known[key] = laid = _lay_out(item, width)
        return laid

    def size_of(self, item: Item) -> QSize:
        return self._laid(item).size

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self.size_of(self._model.items[index.row()])

    def command_at(self, row: int, point: QPoint) -> str | None:
        """`point` counts from the corner of the row."""
        buttons = self._laid(self._model.items[row]).buttons
        return next((command for box, command, _label in buttons if box.contains(point)), None)

    def paint_rows(self, painter: QPainter, part: QRect) -> None:
        """All at once: Qt's way, with several calls for each, takes longer than the painting."""
        view, items = self._view, self._model.items
        first, ratio = view.indexAt(part.topLeft()), view.devicePixelRatio()
        if not first.isValid():
            return
        selected = [each.row() for each in view.selectedIndexes()] if view.hasFocus() else []
        top, row = view.visualRect(first).top(), first.row()
        while row < len(items) and top <= part.bottom():
            laid = self._laid(items[row])
            painter.drawPixmap(0, top, _picture(laid, row in selected, ratio))
            top, row = top + laid.size.height(), row + 1


def line_height(font: str) -> int:
    return theme.metrics(font).height() + 2 * _TOP + 2


@theme.remembered(40)
def _picture(laid: _Laid, is_selected: bool, ratio: float) -> QPixmap:
    """Every row in sight moves at each step, and with each dialog."""
    item, width, height = laid.item, _INDENT + laid.width + _MARGIN, laid.size.height()
    picture = theme.canvas(width, height, ratio, "selected" if is_selected else "ground")
    with QPainter(picture) as painter:
        if is_selected:
            painter.fillRect(0, 0, 3, height, theme.colour("cursor"))
        for layout, at in laid.pieces:
            layout.draw(painter, at + QPointF(_INDENT, 0))
        painter.setFont(theme.font("chip"))
        painter.setPen(theme.colour("accent" if item.passage.mark else "faint"))
        painter.drawText(QRect(0, _TOP + 1, width - _MARGIN + 1, height), _RIGHT, _corner(item))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for box, _command, label in laid.buttons:
            painter.setPen(theme.colour("edge"))
            painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
            painter.setFont(theme.font("small"))
            painter.setPen(theme.colour("text"))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, label)
        if item.passage.has_details:
            middle = _TOP + theme.metrics(_font(item)).height() / 2
            shape = "unfolded" if item.is_unfolded else "folded"
            paint_arrow(painter, QPointF(_MARGIN, middle), shape, "faint")
    return picture


def _lay_out(item: Item, width: int) -> _Laid:
    told = item.passage
    room = width - theme.advance("chip", _corner(item)) - _GAP
    ink = "dim" if told.quiet else "text"
    headline = lay_out(told.headline.text, _font(item), ink, room, told.headline.struck)
    pieces, y = [(headline, QPointF(0, _TOP))], _TOP + _height(headline)
    if item.is_unfolded:
        for line in _working(told):
            layout = lay_out(line.text, "small", "dim", width, line.struck or told.headline.struck)
            pieces.append((layout, QPointF(0, y)))
            y += _height(layout)
    elif told.gist and item.exchange.standing is not Standing.UNDONE:  # It came to nothing.
        last = headline.lineAt(headline.lineCount() - 1)
        x = round(last.naturalTextWidth()) + _GAP
        if room - x >= _LEAST_GIST:
            gist = elided(told.gist, "small", room - x)
            level = _TOP + last.y() + last.ascent() - theme.metrics("small").ascent()
            layout = lay_out(gist, "small", "dim", width, told.headline.struck)
            pieces.append((layout, QPointF(x, level)))
    if told.description and not item.is_unfolded:
        layout = lay_out(told.description, "sheet", "dim", width, told.headline.struck)
        pieces.append((layout, QPointF(0, y)))
        y += _height(layout)
    buttons = list(_buttons(item, y + _TOP)) if item.is_unfolded else []
    bottom = buttons[0][0].bottom() + _TOP if buttons else y
    return _Laid(item, width, pieces, QSize(1, bottom + _TOP), buttons)


def mendings(exchange: Exchange) -> dict[str, str]:
    """Give the commands that can mend it, with their words."""
    if not exchange.can_be_corrected:
        return {}
    if exchange.standing is Standing.STRUCK_OUT:
        return {"edit": _("Bring it back")}
    return {"edit": _("Correct")} | ({} if exchange.is_correction else {"remove": _("Strike out")})


def _buttons(item: Item, top: int) -> Iterator[tuple[QRect, str, str]]:
    left = _INDENT
    for command, label in mendings(item.exchange).items():
        width = theme.advance("small", label) + 2 * _GAP
        yield QRect(left, top, width, line_height("small")), command, label
        left += width + _GAP


def _font(item: Item) -> str:
    return "small" if item.passage.quiet else "body"


def _working(told: Passage) -> list[Line]:
    lines, rest = list(told.details[:_MOST_DETAILS]), told.details[_MOST_DETAILS:]
    return [*lines, Line(join(line.text for line in rest if not line.struck))] if rest else lines


def _corner(item: Item) -> str:
    return join([item.passage.mark, item.when])


def _height(layout: QTextLayout) -> int:
    return round(layout.boundingRect().height()) + 2
