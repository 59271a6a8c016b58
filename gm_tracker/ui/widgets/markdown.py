"""Markdown as Qt draws it. Raw HTML stays text, and nothing is fetched."""

from math import ceil
from textwrap import shorten
from typing import Any

from PySide6.QtCore import QByteArray, QSize, Qt, QUrl, Signal
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QTextCursor,
    QTextDocument,
    QTextTable,
)
from PySide6.QtWidgets import QSizePolicy, QTextBrowser

from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.basic import Painted

_NARROWEST, _LONGEST_GIST = 100, 44
_Feature = QTextDocument.MarkdownFeature


class MarkdownView(QTextBrowser):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setOpenLinks(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(12)

    def show_markdown(self, text: str) -> None:
        _set_markdown(self.document(), text)
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        """Given None, Qt would go on to read the file itself."""
        return QByteArray(b" ")


class NotesText(Painted):
    """It takes the height of its notes, for a column that scrolls as a whole."""

    clicked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.notes, self._page = "", QTextDocument(self)
        self._page.setDocumentMargin(0)
        self._page.setDefaultFont(theme.font("sheet"))
        self._page.setUndoRedoEnabled(False)
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.hide()

    def show_notes(self, notes: str) -> None:
        if notes != self.notes:
            self.notes = notes
            set_notes(self._page, notes)
            self.setAccessibleName(self._page.toPlainText())
            self.setVisible(bool(notes))
            self.updateGeometry()
            self.update()

    def heightForWidth(self, width: int) -> int:
        if self._page.textWidth() != max(width, _NARROWEST):  # Even the same would lay it out anew.
            self._page.setTextWidth(max(width, _NARROWEST))
        return ceil(self._page.size().height())

    def sizeHint(self) -> QSize:
        return QSize(1, theme.metrics("sheet").height())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        self.heightForWidth(self.width())
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette = self.palette()
        with QPainter(self) as painter:
            self._page.documentLayout().draw(painter, context)


def set_notes(document: QTextDocument, notes: str) -> None:
    """A GM's lines stay lines, and what would be a picture from elsewhere is only its words."""
    _set_markdown(document, notes.replace("![", "!\u200b[").replace("\n", "  \n"))


def gist(notes: str) -> str:
    """Give their first words, without the marks of Markdown."""
    page = QTextDocument()
    set_notes(page, notes.strip().partition("\n")[0])
    return shorten(page.toPlainText(), _LONGEST_GIST, placeholder="…")


def _set_markdown(document: QTextDocument, text: str) -> None:
    """Qt sets it with no room between its paragraphs, and with doubled borders."""
    document.setMarkdown(text, _Feature.MarkdownDialectGitHub | _Feature.MarkdownNoHTML)
    if document.blockCount() == 1:
        return
    cursor = QTextCursor(document)
    cursor.beginEditBlock()
    while cursor.movePosition(QTextCursor.MoveOperation.NextBlock):
        if not cursor.currentTable():
            spacing = cursor.blockFormat()
            spacing.setTopMargin(theme.px(12 if spacing.headingLevel() else 6))
            cursor.setBlockFormat(spacing)
    for frame in document.rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            look = frame.format()
            look.setBorderBrush(theme.colour("edge"))
            look.setBorderCollapse(True)
            look.setCellPadding(5)
            look.setTopMargin(theme.px(6))
            frame.setFormat(look)
    cursor.endEditBlock()
