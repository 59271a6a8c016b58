"""An open campaign: the Play and Prepare pages, between the bars that they share."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from gm_tracker.play.commands.hunts import EndEvening
from gm_tracker.play.session import Session
from gm_tracker.storage.home import Preferences
from gm_tracker.text.language import _
from gm_tracker.ui.dialogs.command import WINDOW_KEYS, Menu, MenuCommand, rebound
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.page import Page
from gm_tracker.ui.fight.page_commands import page_commands
from gm_tracker.ui.fight.play_page import PlayPage
from gm_tracker.ui.prepare.commands import campaign_commands
from gm_tracker.ui.shell.key_bar import KeyBar
from gm_tracker.ui.shell.top_bar import TopBar
from gm_tracker.ui.shell.warning_bar import WarningBar
from gm_tracker.ui.widgets.basic import Label
from gm_tracker.ui.widgets.before_paint import BeforePaint
from gm_tracker.ui.widgets.keys import key_text
from gm_tracker.ui.widgets.layouts import boxed, column, row
from gm_tracker.ui.widgets.windows import application

if TYPE_CHECKING:
    from gm_tracker.ui.dock.panel import Panel
    from gm_tracker.ui.prepare.page import PreparePage


class _Presence(Label):
    """It says whose phones are there, and a click opens their dialog."""

    def __init__(self, on_click: Callable[[], None]) -> None:
        super().__init__(font="small", wrap=False)
        self._on_click = on_click
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._on_click()


class CampaignPage(QWidget):
    mode_changed = Signal()
    divider_dragged = Signal(str, float)

    def __init__(
        self,
        parent: QWidget,
        session: Session,
        preferences: Preferences,
        run: Callable[[str], None],
    ) -> None:
        """`run` runs a command by its name."""
        # A widget that gets its parent later has all that it holds styled again.
        super().__init__(parent)
        self._pages = QStackedWidget(self)
        self.session, self._run = session, run
        self.context = CommandContext(session, preferences)
        self.context.setParent(self)
        self.play = PlayPage(self._pages, self.context, run, self.key_of)
        self.prepare: PreparePage | None = None
        self.page: Page = self.play
        """The one that is shown."""
        self.commands = rebound(self._commands(), preferences.keys)
        self._keys = {**WINDOW_KEYS, **preferences.keys}
        self._keys |= {each.name: each.keys for each in self.commands}
        self.top, self.warning = TopBar(run, preferences.turn_seconds), WarningBar(run)
        self.keys, self.phones = KeyBar(), _Presence(lambda: run("phones"))
        self.phones.setObjectName("phones")
        self.phones.hide()
        self._pages.setMinimumSize(1, 1)
        foot = row(self.keys, self.phones, spacing=0)
        foot.setStretch(0, 1)
        layout = column(
            self.top, boxed(column(), "rule"), self.warning, self._pages, foot, spacing=0
        )
        layout.setStretch(3, 1)
        self.setLayout(layout)
        self._top_shows: object = None
        self._redraw_bars = BeforePaint(self, self._show_bars)
        self._add_page("play", self.play)
        self.play.start()
        application().focusChanged.connect(self._show_mode)

    def _add_page(self, name: str, page: Page) -> None:
        self._pages.addWidget(page)
        page.mode_changed.connect(self._show_mode)
        page.divider_dragged.connect(partial(self.divider_dragged.emit, name))

    def _commands(self) -> list[MenuCommand]:
        return [
            MenuCommand("play", Menu.VIEW, _("Play"), (), lambda context: self._show(self.play)),
            MenuCommand("prepare", Menu.VIEW, _("Prepare"), ("Shift+P", "F3"), self._turn_page),
            *page_commands(self.play),
            MenuCommand(
                "recap",
                Menu.VIEW,
                _("Recap of the evening"),
                ("Shift+R",),
                partial(self._in_prepare, "recap"),
            ),
            MenuCommand("end_evening", Menu.VIEW, _("End the evening"), (), self._end_evening),
            MenuCommand(
                "new_hunt",
                Menu.FIGHT,
                self.context.words.hunt_words().new + "…",
                ("Shift+H",),
                partial(self._in_prepare, "new_hunt"),
            ),
            MenuCommand(
                "create",
                Menu.LIBRARY,
                _("New…"),
                ("Ctrl+Shift+N",),
                partial(self._in_prepare, "create"),
            ),
            *campaign_commands(),
        ]

    def key_of(self, name: str) -> str:
        return key_text(self._keys[name][0]) if self._keys[name] else ""

    @property
    def panel(self) -> "Panel | None":
        return self.page.panel

    def _turn_page(self, context: CommandContext) -> None:
        self._enter_prepare() if self.page is self.play else self._show(self.play)

    def _enter_prepare(self, section: str | None = None) -> None:
        if self.prepare is None:
            # Only now, so that opening a fight does not wait for it.
            from gm_tracker.ui.prepare.page import PreparePage

            self.prepare = PreparePage(self._pages, self.context, self._run)
            self._add_page("prepare", self.prepare)
        if self.play.in_grid and self.page is self.play:
            self._run("leave_grid")  # It would take the keys of the fight that the GM returns to.
        self._raise(self.prepare)
        self.prepare.enter(section)
        self._show(self.prepare)

    def _in_prepare(self, command: str, context: CommandContext) -> None:
        self._enter_prepare(None if self.page is self.prepare else "library")
        self._run(command)

    def _end_evening(self, context: CommandContext) -> None:
        self.session.perform(EndEvening())
        self._run("recap")

    def _raise(self, page: Page) -> None:
        self.page = page
        self._pages.setCurrentWidget(page)

    def _show(self, page: Page) -> None:
        self._raise(page)
        page.take_focus()
        self._show_mode()

    def show_phones(self, status: str) -> None:
        """Not in the menu bar, since on macOS that has no room for it."""
        self.phones.say_or_hide(status)

    def notice(self, text: str) -> None:
        self.page.notice(text)

    def _show_mode(self) -> None:
        self._redraw_bars()
        self.mode_changed.emit()

    def _show_bars(self) -> None:
        session, is_playing, is_free = self.session, self.page is self.play, self.panel is None
        is_editing = self.panel is not None and self.panel.leaving.has_changes
        shows = (session.state, session.last_entry, session.trouble, session.is_kept_with_backups)
        if shows != self._top_shows:
            self._top_shows = shows
            self.top.show_state(session)
            self.warning.refresh(session)
        self.top.show_mode(is_playing, is_free, session.trouble is None, is_editing)
        self.keys.show_hints(self.page.hints(self._keys))

    def detach(self) -> None:
        for page in filter(None, (self.play, self.prepare)):
            page.detach()
        application().focusChanged.disconnect(self._show_mode)
        self._redraw_bars.cancel()
