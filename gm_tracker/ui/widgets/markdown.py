"""Markdown as Qt draws it. Raw HTML stays text, and nothing is fetched."""

from typing import Any

from PySide6.QtCore import QByteArray, Qt, QUrl
from PySide6.QtGui import QTextCursor, QTextDocument, QTextTable
from PySide6.QtWidgets import QTextBrowser

from gm_tracker.ui.widgets import theme

_Feature = QTextDocument.MarkdownFeature


class MarkdownView(QTextBrowser):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setOpenLinks(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(12)

    def show_markdown(self, text: str) -> None:
        self.document().setMarkdown(text, _Feature.MarkdownDialectGitHub | _Feature.MarkdownNoHTML)
        _tidy(self.document())
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        """Given None, Qt would go on to read the file itself."""
        return QByteArray(b" ")


def _tidy(document: QTextDocument) -> None:
    """Qt sets Markdown with no room between its paragraphs, and with doubled borders."""
    cursor = QTextCursor(document)
    cursor.beginEditBlock()
    while cursor.movePosition(QTextCursor.MoveOperation.NextBlock):
        if not cursor.currentTable():
            spacing = cursor.blockFormat()
            spacing.setTopMargin(theme.px(16 if spacing.headingLevel() else 6))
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
