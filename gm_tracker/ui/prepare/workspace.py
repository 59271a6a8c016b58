"""The middle of Prepare: a section's title and buttons, over its table or its recap."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent, QTextCursor
from PySide6.QtWidgets import QLineEdit, QTextBrowser, QWidget

from gm_tracker.text.language import _
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.prepare.listing import Listing
from gm_tracker.ui.prepare.section import Act, Listed, Section
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.basic import Button, Elided, Label, tooltip
from gm_tracker.ui.widgets.button_row import ButtonRow
from gm_tracker.ui.widgets.layouts import STRETCH, column, row

_MOST_BUTTONS, _AROUND_LABEL = 9, 56
_MOST_NEW_SELECTED, _WIDEST_RECAP = 100, 640


class Workspace(QWidget):
    act_wanted = Signal(object)
    recap_built = Signal(object)

    def __init__(self, parent: QWidget, context: CommandContext) -> None:
        super().__init__(parent)
        self._context = context
        self._section: Section | None = None
        self._acts: list[Act] = []
        self._known: set[int] = set()
        self.title, self.note = Elided("title"), Label(font="sheet", role="text")
        self.search, self.count = QLineEdit(), QLineEdit()
        self.search.setAccessibleName(_("Search"))
        self.search.setPlaceholderText(_("Name, tag or note"))
        self.count.setAccessibleName(_("How many"))
        self.count.setToolTip(tooltip(_("How many")))
        self.count.setPlaceholderText("× 1")
        self.count.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.buttons = [Button("", partial(self._press, at)) for at in range(_MOST_BUTTONS)]
        self._primary = Button("", partial(self._press, -1), "primary")
        self._tools = ButtonRow([self.search, *self.buttons, self.count, self._primary])
        self.notice, self.news = Label(font="name", role="bubble"), Label(role="dim")
        self.table = Listing(self)
        self._recap: QTextBrowser | None = None
        self.news.setContentsMargins(16, 6, 12, 6)  # Below, so that no row moves under the pointer.
        above = (row(self.title, STRETCH), self.note, self._tools, self.notice)
        self._column = column(
            column(*above, margins=(16, 8, 12, 6)), self.table, self.news, spacing=0
        )
        self.setLayout(self._column)
        for unused in (self.note, self.notice, self.news, *self.buttons):
            unused.hide()
        self.search.textChanged.connect(self._searched)

    @property
    def recap(self) -> QTextBrowser:
        """Built when it is first wanted, so that opening Prepare does not wait for it."""
        if self._recap is None:
            self._recap = recap = QTextBrowser()
            recap.setObjectName("recap")
            recap.setAccessibleName(_("Recap"))
            recap.setTabChangesFocus(True)
            recap.document().setDocumentMargin(16)
            self._column.insertWidget(self._column.indexOf(self.news), recap)
            QWidget.setTabOrder(self.table, recap)
            self._fit_recap()
            self.recap_built.emit(recap)
        return self._recap

    @property
    def view(self) -> QWidget:
        return self.table if isinstance(self._section, Listed) else self.recap

    def _press(self, at: int) -> None:
        self.act_wanted.emit(self._acts[at])

    def _searched(self, text: str) -> None:
        if isinstance(self._section, Listed):
            nothing = _("Nothing here matches “{text}”.").format(text=text)
            self.table.when_empty = nothing if text else self._section.when_empty()
            self.table.rows.search(text)
            self.table.choose_row(0)

    def show_section(self, section: Section, acts: Sequence[Act]) -> None:
        is_new, self._section = section is not self._section, section
        had_focus = self.table.hasFocus() or (self._recap and self._recap.hasFocus())
        self.title.say(section.title())
        self.title.setVisible(section.has_title)
        self.note.say_or_hide(section.note() if isinstance(section, Listed) else "")
        self._show_buttons(section, acts)
        if isinstance(section, Listed):
            self._show_table(section, is_new)
        elif not (documents := section.documents()):
            self.recap.clear()
        else:
            from gm_tracker.ui.prepare.typesetting import fill_page

            fill_page(self.recap.document(), self._context, documents[0], theme.tone_styles())
            self.recap.moveCursor(QTextCursor.MoveOperation.Start)
        self.view.show()
        if had_focus:
            self.view.setFocus()
        if other := self._recap if self.view is self.table else self.table:
            other.hide()

    def _show_buttons(self, section: Section, acts: Sequence[Act]) -> None:
        plain = [each for each in acts if each.button == "plain"]
        primary = [each for each in acts if each.button == "primary"]
        self._acts = plain + primary
        self.search.setHidden(not isinstance(section, Listed))
        self.count.setHidden(not section.takes_count)
        self._fit_buttons()

    def _fit_buttons(self) -> None:
        room = self.width() - _AROUND_LABEL
        for buttons, role in ((self.buttons, "plain"), ([self._primary], "primary")):
            acts = [each for each in self._acts if each.button == role]
            for button in buttons[len(acts) :]:
                button.hide()
            for button, act in zip(buttons, acts, strict=False):
                fits = theme.advance("strong", act.label) <= room
                button.say(act.label if fits else act.short or act.label, room)
                button.show()
        self._tools.rearrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_buttons()
        self._fit_recap()

    def _fit_recap(self) -> None:
        if self._recap:
            self._recap.setViewportMargins(0, 0, max(self.width() - theme.px(_WIDEST_RECAP), 0), 0)

    def _show_table(self, section: Listed, is_new: bool) -> None:
        """What a step has added is selected."""
        items = section.items()
        known, self._known = self._known, {each.id for each in items}
        added = set() if is_new else self._known - known
        self.table.setAccessibleName(section.title())
        self.table.rows.fill(section.headings(), items, section.searchable)
        if is_new:
            self.table.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
            self.count.clear()
        if is_new or not added <= {each.id for each in self.table.rows.items}:
            self.search.clear()
            self._searched("")
        if 0 < len(added) <= _MOST_NEW_SELECTED:
            self.table.choose(lambda item: item.id in added)
