"""Setting a scene's notes in type. Whatever can be clicked there is a link."""

from collections.abc import Callable

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, Qt, QUrl
from PySide6.QtGui import (
    QImage,
    QPainter,
    QPen,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextImageFormat,
)

from gm_tracker.core.fight.clues import Clue, clue_on
from gm_tracker.core.records import Picture
from gm_tracker.text.campaign import notes_advice
from gm_tracker.text.games import GameWords
from gm_tracker.text.language import _
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.markdown import set_notes

CLUE, CHECK, PICTURE = "clue", "check", "picture"
_BOX, _AFTER_CLUE = "\ufdee", "\ufded"
"""No text holds these, so they can mark where a clue's box and its check will go."""
_BOX_SIDE, _THUMBNAIL, _SHARPNESS = 16, 80, 3


class SceneNotes(Struct, frozen=True):
    fight: int | None = None
    is_scene: bool = False
    notes: str = ""
    found: frozenset[str] = frozenset()
    pictures: tuple[Picture, ...] = ()
    showing: str = ""


def write_notes(
    page: QTextDocument, scene: SceneNotes, words: GameWords, image_of: Callable[[str], QImage]
) -> None:
    lines = [(line, clue_on(line)) for line in (scene.notes or notes_advice(words)).splitlines()]
    marked = (f"\n{_BOX}{clue.written}{_AFTER_CLUE}\n" if clue else line for line, clue in lines)
    set_notes(page, "\n".join(marked))
    for at, clue in enumerate(clue for _line, clue in lines if clue):
        _finish_clue(page, at, clue, clue.text in scene.found)
    end = QTextCursor(page)
    end.movePosition(QTextCursor.MoveOperation.End)
    for at, picture in enumerate(scene.pictures):
        _add_picture(end, at, picture, image_of(picture.digest), picture.digest == scene.showing)


def _link(kind: str, at: int) -> QTextCharFormat:
    look = QTextCharFormat()
    look.setAnchor(True)
    look.setAnchorHref(f"{kind}://at:{at}")
    return look


def _add_chip(cursor: QTextCursor, text: str, look: QTextCharFormat) -> None:
    look.setFont(theme.font("sheet"))
    look.setForeground(theme.colour("accent"))
    look.setBackground(theme.colour("chip_accent"))
    cursor.insertText(" ", QTextCharFormat())
    cursor.insertText(f" {text} ".replace(" ", "\u00a0"), look)


def _add_image(
    cursor: QTextCursor, name: str, image: QImage, height: int, link: QTextCharFormat
) -> None:
    cursor.document().addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), image)
    look = QTextImageFormat()
    look.merge(link)
    look.setName(name)
    look.setHeight(theme.px(height))
    look.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignMiddle)
    cursor.insertImage(look)


def _finish_clue(page: QTextDocument, at: int, clue: Clue, is_found: bool) -> None:
    cursor, hanging = page.find(_BOX), QTextBlockFormat()
    _add_image(cursor, f"box-{is_found}", _tick_box(is_found), _BOX_SIDE, _link(CLUE, at))
    hanging.setLeftMargin(theme.px(_BOX_SIDE * 3 // 2))
    hanging.setTextIndent(-hanging.leftMargin())
    hanging.setTopMargin(theme.px(4))
    hanging.setBottomMargin(0)
    cursor.mergeBlockFormat(hanging)
    cursor = page.find(_AFTER_CLUE)
    cursor.removeSelectedText()
    if clue.check:
        _add_chip(cursor, clue.check, _link(CHECK, at))


def _tick_box(is_ticked: bool) -> QImage:
    side = theme.px(_BOX_SIDE) * _SHARPNESS
    image = QImage(side * 3 // 2, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(side / 16, side / 16)
        painter.setPen(QPen(theme.colour("good" if is_ticked else "dim"), 1.2))
        painter.setBrush(theme.colour("good" if is_ticked else "field"))
        painter.drawRoundedRect(QRectF(1, 1, 14, 14), 3, 3)
        if is_ticked:
            painter.setPen(QPen(theme.colour("ground"), 2))
            painter.drawPolyline([QPointF(4, 8), QPointF(7, 11), QPointF(12, 5)])
    return image


def _add_picture(
    cursor: QTextCursor, at: int, picture: Picture, image: QImage, is_shown: bool
) -> None:
    paragraph = QTextBlockFormat()
    paragraph.setTopMargin(theme.px(12))
    cursor.insertBlock(paragraph, QTextCharFormat())
    _add_image(cursor, picture.digest, image, _THUMBNAIL, QTextCharFormat())
    cursor.insertText(f"  {picture.caption} ", QTextCharFormat())
    _add_chip(cursor, _("Take it away") if is_shown else _("Show the players"), _link(PICTURE, at))
