"""A sheet's ratings as tiles or dots, and its tracks as bars."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap

from gm_tracker.text.sheets import IN_A_COLUMN, USUAL_DOTS, Rating
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.basic import Painted

_TILE, _TILE_GAP, _DOT_LINE, _DOT = 38, 5, 18, 9
_TRACK_LINE, _BAR, _BAR_HEIGHT = 15, 54, 8
_ALIGN = Qt.AlignmentFlag
ShownTrack = tuple[str, int, int]
"""Its words, its value and its full value."""


def paint_bar(painter: QPainter, bar: QRectF, current: int, full: int, radius: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour("track"))
    painter.drawRoundedRect(bar, radius, radius)
    if current:
        level = "high" if current * 3 > full * 2 else "middle" if current * 3 > full else "low"
        width = max(bar.width() * min(current / full, 1), min(4, bar.width()))
        painter.setBrush(theme.colour(f"track_{level}"))
        painter.drawRoundedRect(QRectF(bar.x(), bar.y(), width, bar.height()), radius, radius)


def _write(painter: QPainter, box: QRectF, text: str, font: str, ink: str, align: _ALIGN) -> None:
    painter.setFont(theme.font(font))
    painter.setPen(theme.colour(ink))
    painter.drawText(box, align | _ALIGN.AlignVCenter, text)


def _ink(rating: Rating) -> str:
    return "accent" if rating.is_changed else "text"


def _has_dots(ratings: Sequence[Rating]) -> bool:
    return any(each.dots is not None for each in ratings)


def _names(ratings: Sequence[Rating], font: str, room: float) -> list[str]:
    """In full where they all fit, and else all short."""
    fit = all(theme.advance(font, each.name) <= room for each in ratings)
    return [each.name if fit else each.short for each in ratings]


def _paint_tiles(painter: QPainter, ratings: Sequence[Rating], width: int, height: int) -> None:
    step = (width + _TILE_GAP) / len(ratings)
    names = _names(ratings, "chip", step - _TILE_GAP - 4)
    for at, (rating, name) in enumerate(zip(ratings, names, strict=True)):
        tile = QRectF(at * step, 0, step - _TILE_GAP, height)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour("raised"))
        painter.drawRoundedRect(tile, 5, 5)
        top, bottom = tile.adjusted(0, 2, 0, -height * 0.42), tile.adjusted(0, height / 2, 0, 0)
        _write(painter, top, rating.text, "name", _ink(rating), _ALIGN.AlignHCenter)
        name = theme.elide("chip", name, int(step))
        _write(painter, bottom, name, "chip", "dim", _ALIGN.AlignHCenter)


def _paint_dots(painter: QPainter, ratings: Sequence[Rating], width: int) -> None:
    gap, dot, line = theme.px(16), theme.px(_DOT), theme.px(_DOT_LINE)
    step = (width + gap) / -(-len(ratings) // IN_A_COLUMN)
    names = _names(ratings, "small", step - gap - dot * USUAL_DOTS - 4)
    widest = max(theme.advance("small", name) for name in names)
    dot = min(dot, int(step - gap - widest - 4) // USUAL_DOTS)
    for at, (rating, name) in enumerate(zip(ratings, names, strict=True)):
        across, down = divmod(at, IN_A_COLUMN)
        box, filled = QRectF(across * step, down * line, step - gap, line), rating.dots or 0
        _write(painter, box, name, "small", "dim", _ALIGN.AlignLeft)
        if filled > USUAL_DOTS or rating.is_changed:
            _write(painter, box, rating.text, "strong", _ink(rating), _ALIGN.AlignRight)
            continue
        for place in range(USUAL_DOTS):
            painter.setPen(theme.colour("text" if place < filled else "edge"))
            painter.setBrush(theme.colour("text") if place < filled else Qt.BrushStyle.NoBrush)
            x = box.right() - (USUAL_DOTS - place - 0.5) * dot
            painter.drawEllipse(QPointF(x, box.center().y()), dot / 3, dot / 3)


@theme.remembered(12)
def _ratings_picture(ratings: tuple[Rating, ...], width: int, height: int, ratio: float) -> QPixmap:
    """Each sheet comes back in every round, and moves with each dialog."""
    picture = theme.canvas(width, height, ratio, "panel")
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if _has_dots(ratings):
            _paint_dots(painter, ratings, width)
        elif ratings:
            _paint_tiles(painter, ratings, width, height)
    return picture


class RatingsView(Painted):
    def __init__(self) -> None:
        super().__init__()
        self.ratings: Sequence[Rating] = ()

    def show_ratings(self, ratings: Sequence[Rating]) -> None:
        if ratings != self.ratings:
            self.ratings = ratings
            self.setAccessibleName(", ".join(f"{each.name} {each.text}" for each in ratings))
            self.setFixedHeight(theme.px(_DOT_LINE * IN_A_COLUMN if _has_dots(ratings) else _TILE))
            self.update()
        self.setHidden(not ratings)

    def paintEvent(self, event: QPaintEvent) -> None:
        ratio = self.devicePixelRatio()
        picture = _ratings_picture(tuple(self.ratings), self.width(), self.height(), ratio)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, picture)


@theme.remembered(12)
def _tracks_picture(
    tracks: tuple[ShownTrack, ...], width: int, height: int, ratio: float
) -> QPixmap:
    picture, line = theme.canvas(width, height, ratio, "panel"), theme.px(_TRACK_LINE)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for at, (text, current, full) in enumerate(tracks):
            box = QRectF(0, at * line, width, line)
            _write(painter, box, text, "small", "dim" if at else "text", _ALIGN.AlignRight)
            if not at:
                bar = QRectF(0, (line - _BAR_HEIGHT) / 2, _BAR, _BAR_HEIGHT)
                paint_bar(painter, bar, current, full, _BAR_HEIGHT / 2)
    return picture


class TracksView(Painted):
    """A line each. The first, which is health, has a bar."""

    def __init__(self) -> None:
        super().__init__()
        self.tracks: Sequence[ShownTrack] = ()

    def show_tracks(self, tracks: Sequence[ShownTrack]) -> None:
        if tracks != self.tracks:
            self.tracks = tracks
            self.setAccessibleName(", ".join(text for text, _current, _full in tracks))
            widths = [theme.advance("small", each[0]) + 2 for each in tracks]
            widths[:1] = [width + _BAR + 8 for width in widths[:1]]
            self.setFixedSize(max(widths, default=0), theme.px(_TRACK_LINE) * len(tracks))
            self.update()
        self.setHidden(not tracks)

    def paintEvent(self, event: QPaintEvent) -> None:
        ratio = self.devicePixelRatio()
        picture = _tracks_picture(tuple(self.tracks), self.width(), self.height(), ratio)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, picture)
