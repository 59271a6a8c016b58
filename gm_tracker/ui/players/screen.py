"""The players' screen. It is only ever handed what `core.public` lets through."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gm_tracker.core.names import stem
from gm_tracker.play.dice_shown import Die
from gm_tracker.play.public import Health, Scene, Seen
from gm_tracker.text.effects import condition_name
from gm_tracker.text.games import GameWords
from gm_tracker.text.language import _
from gm_tracker.text.phrases import exit_name
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.dice_view import paint_die

# Everything is laid out on this canvas, and scaled to the display.
_WIDTH, _HEIGHT, _MARGIN, _LIST_WIDTH = 1920, 1080, 48, 1130
_TALLEST_ROW, _MOST_ROWS = 108, 15
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class ShownRoll(NamedTuple):
    title: str
    dice: list[Die]
    result: str


class PlayersScreen(QWidget):
    def __init__(self) -> None:
        super().__init__(None, Qt.WindowType.Window)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.resize(960, 540)
        self.scene = Scene(0, ())
        self.roll: ShownRoll | None = None
        self._words: GameWords | None = None

    def present(self, scene: Scene, roll: ShownRoll | None, words: GameWords | None) -> None:
        self.scene, self.roll, self._words = scene, roll, words
        self.setWindowTitle(_("Players’ screen"))
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.close()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour("ground"))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            scale = min(self.width() / _WIDTH, self.height() / _HEIGHT)
            painter.translate(
                (self.width() - _WIDTH * scale) / 2, (self.height() - _HEIGHT * scale) / 2
            )
            painter.scale(scale, scale)
            self._paint_order(painter)
            self._paint_side(painter)

    def _paint_order(self, painter: QPainter) -> None:
        """A long order scrolls with the turn."""
        order = self.scene.order
        acting = next((at for at, each in enumerate(order) if each.is_acting), 0)
        first = max(min(acting - 2, len(order) - _MOST_ROWS), 0)
        shown = order[first : first + _MOST_ROWS]
        height = min((_HEIGHT - 2 * _MARGIN) / max(len(shown), 1), _TALLEST_ROW)
        for at, seen in enumerate(shown):
            self._paint_row(
                painter, QRectF(_MARGIN, _MARGIN + at * height, _LIST_WIDTH, height - 5), seen
            )

    def _paint_row(self, painter: QPainter, box: QRectF, seen: Seen) -> None:
        assert self._words is not None
        painter.fillRect(box, theme.colour("turn" if seen.is_acting else "raised"))
        painter.fillRect(QRectF(box.left(), box.top(), 9, box.height()), theme.colour(seen.side))
        size, inside = min(box.height() * 0.62, 48), box.adjusted(28, 0, -20, 0)
        figures = [
            f"{self._words.track_name(each.name)} {each.current}/{each.full}"
            for each in seen.tracks
        ]
        if seen.is_down or seen.health:
            figures[: not seen.tracks] = [
                _("Down") if seen.is_down else _health_name(seen.health),
                *figures[: not seen.tracks],
            ]
        ink = (
            "bad"
            if seen.is_down or seen.health is Health.FAILING
            else "text"
            if seen.tracks
            else "dim"
        )
        used = _write(
            painter,
            inside.adjusted(inside.width() * 0.4, 0, 0, 0),
            "   ".join(figures),
            "body",
            size * 0.72,
            ink,
            _RIGHT,
        )
        inside.adjust(0, 0, -used - 20, 0)
        ink = "faint" if seen.is_down or seen.exit else "accent" if seen.is_acting else "text"
        inside.adjust(_write(painter, inside, seen.name, "name", size, ink) + 22, 0, 0, 0)
        borne = [exit_name(seen.exit)] if seen.exit else []
        borne += [
            condition_name(self._words, condition) + ("" if left is None else f" ({left})")
            for condition, left in seen.conditions
        ]
        _write(
            painter, inside, "" if seen.is_down else ", ".join(borne), "body", size * 0.68, "accent"
        )

    def _paint_side(self, painter: QPainter) -> None:
        left = _LIST_WIDTH + 2 * _MARGIN

        def line(top: float, text: str, font: str, size: float, ink: str) -> None:
            _write(
                painter,
                QRectF(left, top, _WIDTH - left - _MARGIN, size * 1.4),
                text,
                font,
                size,
                ink,
            )

        scene = self.scene
        line(
            36,
            _("Round {number}").format(number=scene.round) if scene.round else _("The party"),
            "title",
            104,
            "text",
        )
        for top, label, names, size, ink in (
            (210, _("Now"), [each.name for each in scene.order if each.is_acting], 84, "accent"),
            (390, _("Next"), [each.name for each in scene.order if each.is_next], 58, "text"),
        ):
            if names:
                line(top, label, "caption", 34, "dim")
                line(
                    top + 42,
                    ", ".join(dict.fromkeys(map(stem, names))) if len(names) > 1 else names[0],
                    "name",
                    size,
                    ink,
                )
        if self.roll:
            line(600, self.roll.title, "body", 40, "dim")
            bottom = _paint_dice(
                painter, QRectF(left, 672, _WIDTH - left - _MARGIN, 250), self.roll.dice
            )
            line(bottom + 16, self.roll.result, "name", 52, "text")


def _health_name(health: Health | None) -> str:
    names = {
        Health.UNHURT: _("Unhurt"),
        Health.HURT: _("Hurt"),
        Health.BADLY_HURT: _("Badly hurt"),
        Health.FAILING: _("Barely standing"),
    }
    return names[health] if health else ""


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
        if painter.fontMetrics().horizontalAdvance(text) <= box.width():
            break
    shown = painter.fontMetrics().elidedText(
        text, Qt.TextElideMode.ElideRight, max(int(box.width()), 0)
    )
    painter.setPen(theme.colour(ink))
    painter.drawText(box, align, shown)
    return painter.fontMetrics().horizontalAdvance(shown)


def _paint_dice(painter: QPainter, room: QRectF, dice: list[Die]) -> float:
    across = next(
        n for n in range(5, 200) if n * int(room.height() * n / room.width()) >= len(dice)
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
