"""The manual inside the window, in its language, with a search through every page."""

import re
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QDialog, QListWidget, QWidget

from gm_tracker.bundled import folder_of
from gm_tracker.core.typed.names import fold
from gm_tracker.text import language
from gm_tracker.text.language import _
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.basic import Button
from gm_tracker.ui.widgets.fields import KeyedEdit
from gm_tracker.ui.widgets.keys import key_name
from gm_tracker.ui.widgets.layouts import STRETCH, column, row
from gm_tracker.ui.widgets.markdown import MarkdownView

PAGES = (
    *("first-fight", "fights", "rolling", "mistakes", "prepare", "hunts", "powers", "import"),
    *("forecast", "odds", "players", "phones", "afterwards", "files", "preferences", "keys"),
    *("rules-vault", "rules-requiem", "install"),
)
"""These are for a GM, in the order of reading. The others are for maintainers."""
_LINK = re.compile(r"\[([^]]+)]\(([^)#]*)(#[^)]*)?\)")
_CONTENTS_WIDTH = 220


def page_file(name: str) -> Path:
    folder = "" if language.current() == "en" else language.current()
    return folder_of("gm_tracker.manual") / folder / f"{name}.md"


def read_page(name: str) -> str:
    """Its pictures are of the window itself, so they are left out, as are links that lead away."""

    def link(found: re.Match[str]) -> str:
        target = Path(found[2] or name).stem
        return f"[{found[1]}]({target}{found[3] or ''})" if target in PAGES else found[1]

    page = page_file(name).read_text("utf-8")
    return _LINK.sub(link, re.sub(r"^!\[.*\n|^\[.*\(fr/.*\)\n", "", page, flags=re.MULTILINE))


def _title(page: str) -> str:
    return page.partition("\n")[0].lstrip("# ")


def _anchor(heading: str) -> str:
    return re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")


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


class Manual(QDialog):
    def __init__(self, parent: QWidget, first: str) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("Manual"))
        self.resize(min(theme.px(1060), parent.width()), min(theme.px(640), parent.height()))
        self._pages = {name: read_page(name) for name in PAGES}
        self.search = KeyedEdit(self._scroll, _("Search the manual"))
        self.search.setPlaceholderText(_("Search the manual"))
        self.contents, self.text = QListWidget(), MarkdownView(_("Manual"))
        self.contents.setAccessibleName(_("Contents"))
        self.contents.setWordWrap(True)
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.contents.setFixedWidth(theme.px(_CONTENTS_WIDTH))
        self.contents.addItems([_title(page) for page in self._pages.values()])
        close = Button(_("Close"), self.accept, "primary", focusable=True)
        close.setAutoDefault(False)  # Enter in the search must not close the manual.
        parts = (self.search, row(self.contents, self.text), row(STRETCH, close))
        self.setLayout(column(*parts, spacing=8, margins=(16, 14, 16, 14)))
        self.search.textChanged.connect(self._show)
        self.contents.currentRowChanged.connect(self._turn_page)
        self.contents.itemClicked.connect(self._turn_page)
        self.text.anchorClicked.connect(self.follow_link)
        self.contents.setCurrentRow(PAGES.index(first))

    def _turn_page(self) -> None:
        self.search.clear() if self.search.text() else self._show()

    def _show(self) -> None:
        current, words = PAGES[self.contents.currentRow()], self.search.text().strip()
        if not words:
            self.text.show_markdown(self._pages[current])
            return
        found = [
            f"# [{_title(self._pages[name])}]({name})\n\n{parts}"
            for name in dict.fromkeys((current, *PAGES))
            if (parts := search_page(self._pages[name].partition("\n")[2], words))
        ]
        self.text.show_markdown("\n\n".join(found) or _("No page has those words. Try fewer."))

    def follow_link(self, link: QUrl) -> None:
        self.search.clear()
        self.contents.setCurrentRow(PAGES.index(link.path()))
        block = self.text.document().begin()
        while block.isValid():
            if block.blockFormat().headingLevel() and _anchor(block.text()) == link.fragment():
                bar = self.text.verticalScrollBar()
                bar.setValue(bar.value() + self.text.cursorRect(QTextCursor(block)).top())
                return
            block = block.next()

    def _scroll(self, event: QKeyEvent) -> bool:
        if key_name(event) not in ("Up", "Down", "PgUp", "PgDown"):
            return False
        self.text.keyPressEvent(event)
        return True
