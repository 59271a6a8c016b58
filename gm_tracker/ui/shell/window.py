"""The main window: the welcome page or one open campaign, under the menus."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QStackedWidget

from gm_tracker.play.session import Session
from gm_tracker.storage.campaign_file import SUFFIX
from gm_tracker.storage.home import Home, Preferences
from gm_tracker.text import language
from gm_tracker.text.language import _
from gm_tracker.ui.players.display import PlayersDisplay
from gm_tracker.ui.preferences.bindings import rebound
from gm_tracker.ui.preferences.qt_language import translate_qt
from gm_tracker.ui.prepare.importing import import_file
from gm_tracker.ui.shell.campaign_files import CampaignFiles
from gm_tracker.ui.shell.campaign_page import CampaignPage
from gm_tracker.ui.shell.menus import Menus
from gm_tracker.ui.shell.welcome_page import WelcomePage
from gm_tracker.ui.shell.window_commands import (
    campaign_window_commands,
    closing_commands,
    opening_commands,
)
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.basic import discard, without_mnemonics

_ALWAYS = frozenset({"keys", "about", "rules", "quit", "retry", "save_as"})
_WITHOUT_CAMPAIGN = frozenset(
    {"new", "open", "recent", "keys", "about", "quit", "larger", "smaller", "preferences"}
)
_IN_CONTEXT_MENU = (
    "attack_out",
    "shoot_out",
    "deed_out",
    "damage",
    "heal",
    "states",
    "hide",
    "counters",
    "step_in",
    "group",
    "ungroup",
    "edit",
    "duplicate",
    "shelve",
    "remove",
)


class MainWindow(QMainWindow):
    def __init__(self, home: Home) -> None:
        super().__init__()
        self.home = home
        self.files = CampaignFiles(self)
        self.campaign_page: CampaignPage | None = None
        self.welcome: WelcomePage | None = None
        self._pages = QStackedWidget()
        self.setCentralWidget(self._pages)
        self.setMinimumSize(1000, 560)
        self.resize(1366, 680)
        self.has_own_size = self.restoreGeometry(home.preferences().geometry)
        self.setAcceptDrops(True)
        translate_qt(_application())
        self.players_display = PlayersDisplay(self)
        self.players_display.unplugged.connect(self.complain)
        self.menus = Menus(self.menuBar(), self.run)
        self._recent_menu = QMenu(self)
        self._recent_menu.aboutToShow.connect(self._list_recent)
        self._fill_menus()

    def _fill_menus(self) -> None:
        own = (
            [*self.campaign_page.commands, *self.files.commands(), *campaign_window_commands(self)]
            if self.campaign_page
            else []
        )
        commands = [*opening_commands(self), *own, *closing_commands(self)]
        self.menus.fill(rebound(commands, self.home.preferences().keys))
        self.menus.actions["recent"].setMenu(self._recent_menu)
        self._show_mode()

    def _list_recent(self) -> None:
        self._recent_menu.clear()
        for path in self.home.recent():
            self._recent_menu.addAction(
                without_mnemonics(path.stem), partial(self.files.open, path)
            )

    def _show_mode(self) -> None:
        campaign_page = self.campaign_page
        if campaign_page is None or self._pages.currentWidget() is not campaign_page:
            self.menus.set_mode(_WITHOUT_CAMPAIGN, is_typing=True)
            self.setWindowTitle(_("GM Tracker"))
            return
        is_busy = campaign_page.panel is not None
        self.menus.set_mode(_ALWAYS if is_busy else None, is_busy or campaign_page.is_typing)
        # Qt reads "[*]" in a title as a placeholder, unless it is doubled.
        name = campaign_page.session.state.campaign.name.replace("[*]", "[*][*]")
        self.setWindowTitle(_("{campaign} – GM Tracker").format(campaign=name))

    def run(self, name: str) -> None:
        if not self.menus.actions[name].isEnabled():
            return
        command, campaign_page = self.menus.commands[name], self.campaign_page
        if campaign_page is None:
            command.run(None)
        else:
            campaign_page.table.editor.save_or_drop()
            campaign_page.notice("")
            campaign_page.context.attempt(lambda: command.run(campaign_page.context))

    @property
    def session(self) -> Session | None:
        return self.campaign_page.session if self.campaign_page else None

    def complain(self, message: str) -> None:
        if self.campaign_page and self._pages.currentWidget() is self.campaign_page:
            self.campaign_page.notice(message)
        else:
            self.show_welcome(message)

    def show_welcome(self, message: str = "", to_create: bool = False) -> None:
        if self.welcome is None:
            self.welcome = WelcomePage()
            self.welcome.new_wanted.connect(self.files.new)
            self.welcome.sample_wanted.connect(self.files.sample)
            self.welcome.open_wanted.connect(self.files.open)
            self.welcome.dismissed.connect(self.show_campaign_page)
            self._pages.addWidget(self.welcome)
        self._pages.setCurrentWidget(self.welcome)
        self.welcome.prepare(self.home.recent(), message, to_create)
        self._show_mode()

    def show_campaign_page(self) -> None:
        if self.campaign_page:
            self._pages.setCurrentWidget(self.campaign_page)
            self.campaign_page.take_focus()
            self._show_mode()

    def show_session(self, session: Session) -> None:
        self.campaign_page = campaign_page = CampaignPage(
            session, self.home.preferences(), self.run
        )
        self._pages.addWidget(campaign_page)
        self.players_display.follow(campaign_page.context)
        self._fill_menus()
        campaign_page.mode_changed.connect(self._show_mode)
        for table in (campaign_page.list, campaign_page.grid):
            table.customContextMenuRequested.connect(self._context_menu)
        self.show_campaign_page()

    def prefer(self, preferences: Preferences) -> None:
        """The pages are built again, on the campaign as it stands."""
        before, session = self.home.preferences(), self.session
        self.home.save(preferences)
        if preferences.language != before.language:
            language.use(preferences.language)
            translate_qt(_application())
        was_welcoming = self._pages.currentWidget() is self.welcome
        selection = self.campaign_page.context.selection if self.campaign_page else []
        self.drop_campaign_page()
        if self.welcome:
            self._pages.removeWidget(self.welcome)
            discard(self.welcome)
            self.welcome = None
        theme.apply(_application(), preferences)
        self._fill_menus()
        if session:
            self.show_session(session)
        if self.campaign_page:
            self.campaign_page.context.select(selection)
        if was_welcoming:
            self.show_welcome()

    def _context_menu(self, point: QPoint) -> None:
        if self.campaign_page and not self.campaign_page.panel:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            state, chosen = (
                self.campaign_page.session.state,
                set(self.campaign_page.context.selection),
            )
            slots = (
                [slot for slot in state.order.slots if chosen & {*slot}] if state.in_fight else []
            )
            applies = {
                "step_in": state.round and chosen & state.turn.delaying,
                "group": len(slots) > 1,
                "ungroup": any(len(slot) > 1 for slot in slots),
            }
            menu.addActions(
                [self.menus.actions[name] for name in _IN_CONTEXT_MENU if applies.get(name, True)]
            )
            menu.popup(self.campaign_page.table.viewport().mapToGlobal(point))

    def _dropped(self, event: QDropEvent) -> Path | None:
        urls = [url for url in event.mimeData().urls() if url.isLocalFile()]
        path = Path(urls[0].toLocalFile()) if len(urls) == 1 else None
        command = "open" if path and path.suffix == SUFFIX else "import"
        action = self.menus.actions.get(command)
        return path if action and action.isEnabled() else None

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(self._dropped(event) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        path = self._dropped(event)
        if path and path.suffix == SUFFIX:
            self.files.open(path)
        elif path and self.campaign_page:
            self.campaign_page.context.attempt(
                partial(import_file, self.campaign_page.context, path)
            )

    def drop_campaign_page(self) -> None:
        if campaign_page := self.campaign_page:
            campaign_page.detach()
            self.players_display.follow(None)
            self.campaign_page = None
            self._pages.removeWidget(campaign_page)
            discard(campaign_page)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.files.may_leave())
        if event.isAccepted():
            self.home.save(
                replace(self.home.preferences(), geometry=bytes(self.saveGeometry().data()))
            )
            self.players_display.close()
            self.files.close()


def _application() -> QApplication:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    return app
