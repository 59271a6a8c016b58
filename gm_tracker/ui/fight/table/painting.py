"""Painting the cells."""

from collections.abc import Sequence

from msgspec import Struct
from PySide6.QtCore import QLineF, QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QPixmap, QPolygonF

from gm_tracker.play.commands.base import Command
from gm_tracker.ui.fight.table.cells import Boxes, Cell, Column, Name, Tag, Tags, Text, Tracks
from gm_tracker.ui.fight.table.model import RowView
from gm_tracker.ui.widgets import chips, theme
from gm_tracker.ui.widgets.arrows import paint_arrow
from gm_tracker.ui.widgets.ratings import paint_bar
from gm_tracker.ui.widgets.rich_layout import write_in_row

_PADDING = 6
_GUTTER, _FOLD_MARK = 16, 14
_LEADING = 3
_BOX, _LEAST_BOX = 16, 11
_BAR_WIDTH, _LEAST_BARS, _LEAST_SHARE, _BAR_HEIGHT = 62, 20, 4, 8
_LEFT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignLeft
_CENTRE = Qt.AlignmentFlag.AlignCenter
_SMOOTH = QPainter.RenderHint.Antialiasing


def _inside(rect: QRect) -> QRect:
    return rect.adjusted(_PADDING, 0, -2, -1)


def _flow_tags(width: int, tags: tuple[Tag, ...]) -> tuple[list[QRect], int]:
    """Where each tag stands, from left to right and then down, and how high they are together."""
    boxes = []
    x, top, bottom = 0, 0, theme.px(chips.HEIGHT)
    widths = [min(chips.chip_width(tag.text), width) for tag in tags]
    for at, (tag, wanted) in enumerate(zip(tags, widths, strict=True)):
        if x and x + sum(widths[at : at + 1 + tag.keeps]) + chips.GAP * tag.keeps > width:
            x, top = 0, bottom + _LEADING
        boxes.append(QRect(x, top, wanted, chips.chip_height(tag.text, wanted)))
        x, bottom = x + wanted + chips.GAP, max(bottom, top + boxes[-1].height())
    return boxes, bottom


@theme.remembered(256)
def extra_height(cell: Cell, width: int) -> int:
    """How far a row must grow to show all of this cell."""
    room = _inside(QRect(0, 0, width, 1)).width()
    if isinstance(cell, Name):
        return _under_name() * _is_stacked(cell, room - _FOLD_MARK * bool(cell.mark))
    return _flow_tags(room, cell.tags)[1] - theme.px(chips.HEIGHT) if isinstance(cell, Tags) else 0


def _under_name() -> int:
    return theme.metrics("small").height() - 2


def _is_stacked(name: Name, room: int) -> bool:
    """What matters goes under a name that leaves it no room. A mere kind is left out."""
    wanted = theme.advance("name", name.text) + 6
    return name.matters and wanted + theme.advance("small", name.kind) > room


def _place_tags(rect: QRect, tags: tuple[Tag, ...]) -> list[tuple[QRect, Tag]]:
    boxes, height = _flow_tags(rect.width(), tags)
    corner = QPoint(rect.left(), rect.center().y() - height // 2 + 1)
    return [(box.translated(corner), tag) for box, tag in zip(boxes, tags, strict=True)]


def command_at(cell: Cell, rect: QRect, point: QPoint) -> Command | None:
    """What a click at `point` does to the cell that is painted in `rect`."""
    if isinstance(cell, Tags):
        placed = _place_tags(_inside(rect), cell.tags)
        return next((tag.command for box, tag in placed if box.contains(point)), None)
    if isinstance(cell, Boxes) and cell.on_click:
        boxes = enumerate(_place_boxes(_inside(rect), len(cell.strokes)))
        return next((cell.on_click(at) for at, box in boxes if box.contains(point)), None)
    return None


def _place_boxes(rect: QRect, count: int) -> list[QRectF]:
    """On one line while they stay legible, then on two."""
    lines = 1 if rect.width() / count >= _LEAST_BOX else 2
    across = -(-count // lines)
    step = min(rect.width() / across, _BOX)
    height = _BOX - 2 if lines == 1 else _LEAST_BOX - 1
    top = rect.center().y() + 1.5 - lines * (height + 2) / 2
    return [
        QRectF(
            rect.left() + 0.5 + int(at % across * step),
            int(top + at // across * (height + 2)) + 0.5,
            max(int(step) - 3, 1),
            height - 1,
        )
        for at in range(count)
    ]


def _paint_boxes(painter: QPainter, rect: QRect, cell: Boxes) -> None:
    ratio = painter.device().devicePixelRatio()
    for box, strokes in zip(_place_boxes(rect, len(cell.strokes)), cell.strokes, strict=True):
        picture = _picture_of_box(int(box.width()), int(box.height()), strokes, ratio)
        painter.drawPixmap(int(box.left()), int(box.top()), picture)


@theme.remembered(64)
def _picture_of_box(width: int, height: int, strokes: int, ratio: float) -> QPixmap:
    """Bashing, lethal and aggravated differ in shape: a slash, a cross, and a star on a fill."""
    picture, box = theme.canvas(width + 1, height + 1, ratio, None), QRectF(0.5, 0.5, width, height)
    inner = box.adjusted(2, 2, -2, -2)
    middle = inner.center().x()
    lines = (
        QLineF(inner.bottomLeft(), inner.topRight()),
        QLineF(inner.topLeft(), inner.bottomRight()),
        QLineF(middle, inner.top() - 1, middle, inner.bottom() + 1),
    )
    with QPainter(picture) as painter:
        painter.setRenderHint(_SMOOTH)
        painter.setPen(theme.colour("faint"))
        painter.setBrush(theme.colour("track_low") if strokes == 3 else Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(box, 2, 2)
        painter.setPen(QPen(theme.colour(("text", "track_middle", "bad", "pip")[strokes]), 1.6))
        for line in lines[:strokes]:
            painter.drawLine(line)
    return picture


class Spot(Struct, frozen=True):
    """All besides its cell that decides how one place of the table looks."""

    width: int
    height: int
    is_centred: bool
    indent: int | None
    """For the first that is shown, which has the marks of the side and the turn."""
    is_selected: bool
    ratio: float


@theme.remembered(160)
def picture_of(cell: Cell, view: RowView, spot: Spot) -> QPixmap:
    """Most cells are alike, or come back in every round. Neither `cell` nor `view` may hold
    what cannot be seen."""
    picture = theme.canvas(spot.width, spot.height, spot.ratio, "ground")
    rect = QRect(0, 0, spot.width, spot.height)
    with QPainter(picture) as painter:
        _paint_ground(painter, rect, view, spot.is_selected)
        painter.setRenderHint(_SMOOTH)
        inside = _inside(rect)
        if spot.indent is not None:
            _paint_gutter(painter, rect, view)
            inside.adjust(spot.indent, 0, 0, 0)
        elif spot.is_centred:
            inside.adjust(-4, 0, 0, 0)
        match cell:
            case Text(text, tone):
                ink = "faint" if view.is_down and tone == "text" else tone
                _write(painter, inside, text, "figure", ink, spot.is_centred)
            case Name() as name:
                _paint_name(painter, inside, name, view)
            case Tracks() as tracks:
                _paint_tracks(painter, inside, tracks, view)
            case Boxes() as boxes:
                _paint_boxes(painter, inside, boxes)
            case Tags(tags):
                for box, tag in _place_tags(inside, tags):
                    chips.paint_chip(painter, box, tag.text, tag.look)
    return picture


def indent_of(columns: Sequence[Column], place: int) -> int:
    """Of the first column that is shown. The party grid has no turn to mark."""
    return _GUTTER if place or columns[place].centred else 0


def paint_cursor(painter: QPainter, rect: QRect) -> None:
    painter.fillRect(
        rect.left() + 4, rect.bottom() - 2, rect.width() - 8, 2, theme.colour("cursor")
    )


def _paint_ground(painter: QPainter, rect: QRect, view: RowView, is_selected: bool) -> None:
    if view.is_acting or is_selected:
        painter.fillRect(rect, theme.colour("turn" if view.is_acting else "selected"))
    edge = theme.colour("cursor" if is_selected else "line")
    painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, edge)
    if is_selected:
        painter.fillRect(rect.left(), rect.top(), rect.width(), 1, edge)


def _paint_gutter(painter: QPainter, rect: QRect, view: RowView) -> None:
    if view.side:
        painter.fillRect(rect.left(), rect.top(), 3, rect.height() - 1, theme.colour(view.side))
    at = QPointF(rect.left() + 9, rect.center().y() + 0.5)
    if view.is_acting:
        paint_arrow(painter, at, "acting", "accent")
    elif view.has_acted:
        painter.setPen(QPen(theme.colour("faint"), 1.3))
        painter.drawPolyline(QPolygonF([at, at + QPointF(2.5, 3), at + QPointF(7.5, -4)]))


def _write(
    painter: QPainter, rect: QRect, text: str, font: str, ink: str, centred: bool = False
) -> int:
    if font == "figure" and theme.advance(font, text) > rect.width():
        font = "small"
    shown = theme.elide(font, text, rect.width())
    painter.setFont(theme.font(font))
    painter.setPen(theme.colour(ink))
    painter.drawText(rect, _CENTRE if centred else _LEFT, shown)
    return theme.advance(font, shown)


def _paint_name(painter: QPainter, rect: QRect, name: Name, view: RowView) -> None:
    if name.mark == "member":
        painter.fillRect(rect.left() + 3, rect.top(), 2, rect.height() + 1, theme.colour("edge"))
    elif name.mark:
        paint_arrow(painter, QPointF(rect.left(), rect.center().y() + 0.5), name.mark, "dim")
    rect = rect.adjusted(_FOLD_MARK if name.mark else 0, 0, 0, 0)
    ink = "faint" if view.is_down else "accent" if view.is_acting else "text"
    dim = "faint" if view.is_down else "dim"
    if _is_stacked(name, rect.width()):
        upper = rect.adjusted(0, 0, 0, -_under_name())
        _write(painter, upper, name.text, "name", ink)
        _write(painter, rect.adjusted(0, upper.height() - 8, 0, 0), name.kind, "small", dim)
        return
    rest = rect.adjusted(write_in_row(painter, rect, name.text, "name", ink) + 6, 2, 0, 0)
    if rest.width() >= theme.advance("small", name.kind):
        _write(painter, rest, name.kind, "small", dim)


def _paint_tracks(painter: QPainter, rect: QRect, cell: Tracks, view: RowView) -> None:
    # A large group's figures come before its bars.
    bars = min(_BAR_WIDTH, rect.width() - 8 - theme.advance("small", cell.text))
    bars = max(bars, _LEAST_BARS)
    tracks = cell.tracks if bars / len(cell.tracks) >= _LEAST_SHARE else (cell.total,)
    share = (bars + 2) / len(tracks)
    for at, (current, full) in enumerate(tracks):
        top = rect.center().y() - _BAR_HEIGHT / 2 + 1
        bar = QRectF(rect.left() + at * share, top, max(share - 2, share / 2), _BAR_HEIGHT)
        radius = 4 if len(tracks) == 1 else 1.5
        paint_bar(painter, bar, current, full, radius)
    figures = rect.adjusted(bars + 8, 0, 0, 0)
    _write(painter, figures, cell.text, "figure", "faint" if view.is_down else "text")
