"""The rules pages of the manual, searchable inside the window."""

import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QTextCursor, QTextDocument, QTextTable
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from gm_tracker.bundled import folder_of
from gm_tracker.core.game import Game
from gm_tracker.core.typed.names import fold
from gm_tracker.text import language
from gm_tracker.text.language import _
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.basic import Button
from gm_tracker.ui.widgets.fields import KeyedEdit
from gm_tracker.ui.widgets.keys import key_name
from gm_tracker.ui.widgets.layouts import STRETCH, column, row


def rules_page(game: Game) -> str:
    """Its links become plain words, since the other pages are not in the window."""
    folder = "" if language.current() == "en" else f"{language.current()}/"
    page = folder_of("gm_tracker.manual").joinpath(f"{folder}rules-{game.id}.md").read_text("utf-8")
    without_pictures = re.sub(r"!\[.*?\)\n", "", page)
    return re.sub(r"\[([^]]+)]\([^)]+\)", r"\1", without_pictures)


def search_page(page: str, text: str) -> str:
    """The paragraphs, items and table rows that hold every word, under their headings."""
    words, kept, heading = fold(text).split(), [], ""

    def matching(parts: list[str]) -> list[str]:
        return [part for part in parts if all(word in fold(part) for word in words)]

    for block in filter(None, map(str.strip, page.split("\n\n"))):
        if block.startswith("#"):
            heading = block
            continue
        lines = block.splitlines()
        head, parts = (
            (lines[:2], lines[2:]) if block.startswith("|") else ([], re.split(r"\n(?=- )", block))
        )
        if found := matching(parts):
            kept += [heading, "\n".join(head + found)]
            heading = ""
    return "\n\n".join(filter(None, kept))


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


class Reference(QDialog):
    def __init__(self, parent: QWidget, game: Game) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("Rules reference"))
        self.resize(860, 600)
        self._page = rules_page(game)
        self.search = KeyedEdit(self._scroll, _("Search the rules"))
        self.search.setPlaceholderText(_("Search the rules"))
        self.text = QTextBrowser()
        self.text.setAccessibleName(_("Rules reference"))
        self.text.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.text.document().setDocumentMargin(12)
        close = Button(_("Close"), self.accept, "primary", focusable=True)
        self.setLayout(
            column(self.search, self.text, row(STRETCH, close), spacing=8, margins=(16, 14, 16, 14))
        )
        self.search.textChanged.connect(self._show)
        self._show("")

    def _show(self, text: str) -> None:
        self.text.setMarkdown(
            search_page(self._page, text) or _("No rule has those words. Try fewer.")
        )
        _tidy(self.text.document())

    def _scroll(self, event: QKeyEvent) -> bool:
        if key_name(event) not in ("Up", "Down", "PgUp", "PgDown"):
            return False
        self.text.keyPressEvent(event)
        return True


def show_rules(window: QWidget, game: Game) -> None:
    Reference(window, game).open()
