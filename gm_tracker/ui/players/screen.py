"""The players' screen. It is only ever handed what `play.scene` and `play.public` let through."""

from collections.abc import Callable, Iterator, Sequence
from math import ceil, sqrt
from typing import Any, NamedTuple

from PySide6.QtCore import QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QFont, QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QWidget

from gm_tracker.core.records import Side
from gm_tracker.play.questions.shown import Die
from gm_tracker.players.scene import Health, Scene, Seen, health_name
from gm_tracker.players.verdict import PublicVerdict
from gm_tracker.text.characters import track_figures
from gm_tracker.text.games import GameWords
from gm_tracker.text.language import _
from gm_tracker.text.rich import join
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.dice_view import paint_die
from gm_tracker.ui.widgets.portraits import paint_portrait
from gm_tracker.ui.widgets.qr_code import Invitation, paint_code
from gm_tracker.ui.widgets.ratings import paint_bar

# Everything is laid out on this canvas, and scaled to the display.
_WIDTH, _HEIGHT, _MARGIN, _LIST_WIDTH = 1920, 1080, 44, 960
_PICTURE_WIDTH, _TALLEST_ROW, MOST_ROWS = 1180, 96, 11
_CARD_HEIGHT, _CARDS_ACROSS, _GAP = 176, 5, 14
_MOST_CALLS, _CAPTION = 5, 28
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_LETTER = 1.4
"""A letter of a card's states is about this many of its units wide."""


class _Piece(NamedTuple):
    """A part of the canvas, which is painted again only when it differs."""

    box: QRectF
    paint: Callable[[QPainter, QRectF, Any], None]
    shows: object


class PlayersScreen(QWidget):
    def __init__(self) -> None:
        super().__init__(None, Qt.WindowType.Window)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.resize(960, 540)
        self.scene = Scene()
        self.verdict: PublicVerdict | None = None
        self.invitation: Invitation | None = None
        self._words: GameWords | None = None
        self._portrait: Callable[[str], QImage] = lambda digest: QImage()
        self._pieces: list[_Piece] = []

    def present(
        self, scene: Scene, words: GameWords | None, portrait: Callable[[str], QImage]
    ) -> None:
        self.scene, self._words, self._portrait = scene, words, portrait
        before, self._pieces = self._pieces, self._lay_out()
        for piece in (*before, *self._pieces):
            if not (piece in before and piece in self._pieces):
                self.update(self._on_display(piece.box))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.close()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Full screen on the only display, it has no other way out for the mouse."""
        if self.isFullScreen():
            self.close()

    def start_anew(self) -> None:
        """For another campaign, language or theme."""
        self.setWindowTitle(_("Players’ screen"))
        self.setToolTip(_("To close it, double-click or press Esc.") if self.isFullScreen() else "")
        self.update()

    def _scaling(self) -> QTransform:
        scale = min(self.width() / _WIDTH, self.height() / _HEIGHT)
        left, top = (self.width() - _WIDTH * scale) / 2, (self.height() - _HEIGHT * scale) / 2
        return QTransform().translate(left, top).scale(scale, scale)

    def _on_display(self, box: QRectF) -> QRect:
        return self._scaling().mapRect(box).toAlignedRect().adjusted(-1, -1, 1, 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour("ground"))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setTransform(self._scaling())
            for box, paint, shows in self._pieces:
                if event.region().intersects(self._on_display(box)):
                    paint(painter, QRectF(box), shows)

    def _lay_out(self) -> list[_Piece]:
        scene = self.scene
        whole = QRectF(0, 0, _WIDTH, _HEIGHT).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        cards = list(self._cards(whole))
        above = QRectF(whole)
        above.setBottom((cards[0].box.top() - _GAP if cards else whole.bottom()) - _GAP)
        if scene.picture or (scene.clues and not scene.order):
            left = QRectF(above)
            left.setWidth(_PICTURE_WIDTH if scene.picture else _LIST_WIDTH)
            paint = self._paint_picture if scene.picture else self._paint_clues
            shown = _Piece(left, paint, scene.picture or scene.clues)
            return [*cards, shown, self._side(above, left.width())]
        height = min(above.height() / max(len(scene.order), 1), _TALLEST_ROW)
        rows = (
            _Piece(
                QRectF(above.left(), above.top() + at * height, _LIST_WIDTH, height - 5),
                self._paint_row,
                seen,
            )
            for at, seen in enumerate(scene.order)
        )
        return [*cards, *rows, self._side(above, _LIST_WIDTH * bool(scene.order))]

    def _side(self, above: QRectF, taken: float) -> _Piece:
        box = above.adjusted(taken and taken + _MARGIN, 0, 0, 0)
        shows = (self.scene._replace(order=(), party=()), self.verdict, self.invitation)
        return _Piece(box, self._paint_side, shows)

    def _paint_picture(self, painter: QPainter, box: QRectF, digest: str) -> None:
        picture = self._portrait(digest)
        fitted = QRectF(box)
        fitted.setSize(
            QSizeF(picture.size()).scaled(box.size(), Qt.AspectRatioMode.KeepAspectRatio)
        )
        fitted.moveCenter(box.center())
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(fitted, picture)

    def _paint_clues(self, painter: QPainter, box: QRectF, clues: Sequence[str]) -> None:
        """The latest come first, and as many as fit."""
        caption = QRectF(box.left(), box.top(), box.width(), _CAPTION * 2)
        _write(painter, caption, _("Clues found"), "caption", _CAPTION, "dim")
        box.setTop(caption.bottom())
        for at, clue in enumerate(reversed(clues)):
            box.setTop(_write_wrapped(painter, box, clue, "text" if at else "good") + _GAP * 1.5)

    def _cards(self, room: QRectF) -> Iterator[_Piece]:
        """The party, along the bottom."""
        party = self.scene.party
        lines = max(ceil(sqrt(len(party) / _CARDS_ACROSS)), 1)
        across = max(ceil(len(party) / lines), 2)
        width = (room.width() + _GAP) / across
        height = _CARD_HEIGHT * min(1, 1.6 / lines) + _GAP
        for at, seen in enumerate(party):
            down, place = divmod(at, across)
            top = room.bottom() + _GAP - (lines - down) * height
            card = QRectF(room.left() + place * width, top, width - _GAP, height - _GAP)
            yield _Piece(card, self._paint_card, seen)

    def _paint_face(self, painter: QPainter, box: QRectF, seen: Seen, share: float) -> QRectF:
        """The ground and the portrait. Gives the room that is left."""
        painter.fillRect(box, theme.colour("turn" if seen.is_acting else "raised"))
        painter.fillRect(QRectF(box.left(), box.top(), 7, box.height()), theme.colour(seen.side))
        side = min(box.height() * share, box.width() / 4)
        face = QRectF(box.left() + 20, box.center().y() - side / 2, side, side)
        paint_portrait(painter, face, self._portrait(seen.portrait), seen.name, seen.side)
        return box.adjusted(side + 36, 0, -18, 0)

    def _paint_card(self, painter: QPainter, box: QRectF, seen: Seen) -> None:
        assert self._words is not None
        inside, unit = self._paint_face(painter, box, seen, 0.7), box.height() / 18

        def line(top: float, height: float) -> QRectF:
            return QRectF(inside.left(), box.top() + top * unit, inside.width(), height * unit)

        _write(painter, line(0.6, 5), seen.name, "name", 4 * unit, _ink(seen))
        if seen.tracks:
            health, *others = seen.tracks
            figures = f"{health.current}/{health.full}"
            used = _write(painter, line(5.6, 3.6), figures, "name", 3 * unit, "text", _RIGHT)
            bar = line(6.7, 1.5).adjusted(0, 0, -used - 14, 0)
            paint_bar(painter, bar, health.current, health.full, bar.height() / 2)
            listed = join(track_figures(self._words, each) for each in others)
            _write(painter, line(9.4, 3.6), listed, "body", 2.7 * unit, "dim")
        states, ink = ([_("Down")], "bad") if seen.is_down else (list(seen.states), "accent")
        if len(states) < 2 or len(", ".join(states)) * _LETTER * unit <= inside.width():
            _write(painter, line(13.2, 3.8), ", ".join(states), "body", 2.7 * unit, ink)
            return
        half = len(states) // 2
        for top, some in ((12.6, states[:half]), (15.1, states[half:])):
            _write(painter, line(top, 2.7), ", ".join(some), "body", 2.2 * unit, ink)

    def _paint_row(self, painter: QPainter, box: QRectF, seen: Seen) -> None:
        size, inside = min(box.height() * 0.6, 46), self._paint_face(painter, box, seen, 0.82)
        health = _("Down") if seen.is_down else health_name(seen.health)
        ink = "bad" if seen.is_down or seen.health is Health.FAILING else "dim"
        inside.adjust(
            0, 0, -_write(painter, inside, health, "body", size * 0.7, ink, _RIGHT) - 20, 0
        )
        inside.adjust(_write(painter, inside, seen.name, "name", size, _ink(seen)) + 22, 0, 0, 0)
        if seen.side is not Side.PARTY:
            _write(painter, inside, ", ".join(seen.states), "body", size * 0.68, "accent")

    def _paint_invitation(self, painter: QPainter, room: QRectF, invitation: Invitation) -> float:
        """In the top corner, and smaller during a fight. Gives the width that it took."""
        side = 300 if self.scene.order else 440
        box = QRectF(room.right() - side, room.top(), side, side)
        paint_code(painter, box, invitation.modules)
        below = QRectF(box.left(), box.bottom() + 4, side, side / 8)
        _write(painter, below, invitation.address, "name", side / 10, "text", _RIGHT)
        return side + _GAP

    def _paint_side(self, painter: QPainter, room: QRectF, shows: object) -> None:
        def line(text: str, font: str, size: float, ink: str, gap: float = 0) -> None:
            _write(
                painter,
                QRectF(room.left(), room.top(), room.width(), size * 1.3),
                text,
                font,
                size,
                ink,
            )
            room.adjust(0, size * 1.3 + gap, 0, 0)

        scene = self.scene
        beside = self._paint_invitation(painter, room, self.invitation) if self.invitation else 0
        room.adjust(0, 0, -beside, 0)
        title = _("Round {number}").format(number=scene.round) if scene.round else scene.title
        title = title or _("The party")
        line(title, "title", 84, "text", 10)
        for label, name, large, ink in (
            (_("Now"), scene.now, 72, "accent"),
            (_("Next"), scene.next, 46, "text"),
        ):
            if name:
                line(label, "caption", _CAPTION, "dim")
                line(name, "name", large, ink, 10)
        room.adjust(0, 16, beside, 0)
        room.setTop(max(room.top(), _MARGIN + beside * 1.1))
        calls = scene.calls[:_MOST_CALLS]
        if calls:
            size = min(48.0, room.height() / len(calls) / 1.3 - 14)
            box = QRectF(room.left(), room.top(), room.width(), size * 1.3 * len(calls) + 24)
            painter.fillRect(box, theme.colour("chip_accent"))
            room.adjust(20, 12, -20, 0)
            for call in calls:
                line(call, "name", size, "accent")
            room.adjust(-20, 28, 20, 0)
        verdict = self.verdict or PublicVerdict()
        headline, falls = verdict.headline, join(verdict.falls.values())
        rolls = () if verdict.is_of_several else verdict.rolls
        if scene.clues and (scene.picture or scene.order) and not calls:
            found = _("Found: {clue}").format(clue=scene.clues[-1])
            _write(painter, room.adjusted(0, room.height() - 50, 0, 0), found, "body", 36, "good")
            room.adjust(0, 0, 0, -56)
        if headline and room.height() > 70:
            line(headline, "name", 46, "text", 6)
        if falls and room.height() > 60:
            line(falls, "name", 38, "bad", 6)
        has_caption = bool(calls) and not headline
        if rolls and room.height() > 190 + _CAPTION * 1.3 * has_caption:
            if has_caption:
                line(_("Last roll"), "caption", _CAPTION, "dim")
            line(rolls[-1].title, "body", 38, "dim", 6)
            tray = room.adjusted(0, 0, 0, -72)
            room.setTop(_paint_dice(painter, tray, rolls[-1].dice) + 6)
            line(rolls[-1].result, "name", 50, "text")


def _ink(seen: Seen) -> str:
    return "faint" if seen.is_down else "accent" if seen.is_acting else "text"


def _write(
    painter: QPainter,
    box: QRectF,
    text: str,
    font: str,
    size: float,
    ink: str,
    align: Qt.AlignmentFlag = _LEFT,
) -> float:
    """Long text shrinks a little before it is cut. Gives the width that it took."""
    chosen = QFont(theme.font(font))
    for share in (1, 0.85, 0.7, 0.6):
        chosen.setPixelSize(max(round(size * share), 1))
        painter.setFont(chosen)
        shown = painter.fontMetrics().elidedText(
            text, Qt.TextElideMode.ElideRight, max(int(box.width()), 0)
        )
        if shown == text:
            break
    painter.setPen(theme.colour(ink))
    painter.drawText(box, align, shown)
    return painter.fontMetrics().horizontalAdvance(shown)


def _write_wrapped(painter: QPainter, box: QRectF, text: str, ink: str) -> float:
    """It is left out unless all of it fits. Gives where it would end."""
    font, flags = QFont(theme.font("body")), Qt.TextFlag.TextWordWrap
    font.setPixelSize(42)
    painter.setFont(font)
    painter.setPen(theme.colour(ink))
    needed = painter.boundingRect(box, flags, text)
    if needed.bottom() <= box.bottom():
        painter.drawText(box, flags, text)
    return needed.bottom()


def _paint_dice(painter: QPainter, room: QRectF, dice: Sequence[Die]) -> float:
    across = next(
        n for n in range(7, 400) if n * int(room.height() * n / room.width()) >= len(dice)
    )
    step = room.width() / across
    for at, die in enumerate(dice):
        painter.save()
        painter.translate(room.left() + at % across * step, room.top() + at // across * step)
        # Scaled up from the size that the window draws them at, so that their figures grow too.
        painter.scale(step / theme.px(36), step / theme.px(36))
        paint_die(painter, QRectF(0, 0, theme.px(32), theme.px(32)), die)
        painter.restore()
    return room.top() + -(-len(dice) // across) * step
