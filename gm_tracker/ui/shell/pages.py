"""The window's pages, the welcome page or one open campaign, and which commands each allows."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QPoint, Qt, QTimer, Signal
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from gm_tracker.play.session import Session
from gm_tracker.storage.home import Home, Preferences
from gm_tracker.text import language
from gm_tracker.text.language import _
from gm_tracker.ui.dialogs.command import MenuCommand, rebound
from gm_tracker.ui.players.display import PlayersDisplay
from gm_tracker.ui.preferences.qt_language import translate_qt
from gm_tracker.ui.shell.campaign_page import CampaignPage
from gm_tracker.ui.shell.menus import Menus
from gm_tracker.ui.shell.phone_switch import PhoneSwitch
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.before_paint import settle_layouts
from gm_tracker.ui.widgets.layouts import discard
from gm_tracker.ui.widgets.progress import is_working
from gm_tracker.ui.widgets.windows import application, context_menu

if TYPE_CHECKING:
    from gm_tracker.ui.shell.welcome_page import WelcomePage

_ALWAYS = frozenset({"keys", "about", "rules", "manual", "quit", "retry", "save_as"})
_WITHOUT_CAMPAIGN = frozenset(
    {"new", "open", "recent", "manual", "keys", "about", "quit", "larger", "smaller", "preferences"}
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


class Pages(QMainWindow):
    commands_changed = Signal()
    welcome_built = Signal(object)
    campaign_page_built = Signal(object)

    def __init__(self, home: Home) -> None:
        super().__init__()
        self.home = home
        self.campaign_page: CampaignPage | None = None
        self.welcome: WelcomePage | None = None
        self._pages = QStackedWidget()
        self.setCentralWidget(self._pages)
        self.setMinimumSize(1000, 560)
        self.resize(1366, 680)
        self.has_own_size = self.restoreGeometry(home.preferences().geometry)
        translate_qt(application())
        self.players_display = PlayersDisplay(self)
        self.players_display.unplugged.connect(self.complain)
        self.phones = PhoneSwitch(self, home, self.players_display)
        self.menus = Menus(self.menuBar(), self.run)
        # Switching every command on or off waits for the paint, unless a key comes first.
        self._mode_due = QTimer(self, singleShot=True, interval=0)
        self._mode_due.timeout.connect(self._show_mode)

    def set_commands(self, commands: Sequence[MenuCommand]) -> None:
        self.menus.fill(rebound(commands, self.home.preferences().keys))
        self._show_mode()

    def event(self, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.UpdateRequest:
            settle_layouts()
        elif kind == QEvent.Type.ShortcutOverride:  # Qt is about to look the key up.
            self._catch_up()
        return super().event(event)

    def _catch_up(self) -> None:
        if self._mode_due.isActive():
            self._show_mode()

    def _show_mode(self) -> None:
        self._mode_due.stop()
        campaign_page = self.campaign_page
        if campaign_page is None or self._pages.currentWidget() is not campaign_page:
            self.menus.set_mode(_WITHOUT_CAMPAIGN, is_typing=True)
            self.setWindowTitle(_("GM Tracker"))
            return
        page = campaign_page.page
        refused = (each.name for each in campaign_page.commands if not page.offers(each.name))
        is_all = page is campaign_page.play
        self.menus.set_mode(
            _ALWAYS
            if page.panel
            else frozenset(self.menus.commands).difference(() if is_all else refused),
            page.panel is not None or page.is_typing,
            campaign_page.play.log.list.hasFocus(),
        )
        # Qt reads "[*]" in a title as a placeholder, unless it is doubled.
        name = campaign_page.session.state.campaign.name.replace("[*]", "[*][*]")
        self.setWindowTitle(_("{campaign} – GM Tracker").format(campaign=name))

    def run(self, name: str) -> None:
        self._catch_up()
        if is_working() or not self.menus.actions[name].isEnabled():
            return
        command, campaign_page = self.menus.commands[name], self.campaign_page
        if campaign_page is None:
            command.run(None)
        else:
            page = campaign_page.page
            page.notice("")
            run = partial(page.run, usual=command.run)
            by_mouse = partial(page.context.by_mouse, run)
            page.context.attempt(partial(by_mouse if self.menus.was_open else run, name))

    @property
    def session(self) -> Session | None:
        return self.campaign_page.session if self.campaign_page else None

    def may_close_dialog(self, then: Callable[[], object]) -> bool:
        """False if it has to ask about its changes or its dice first. `then` follows the answer."""
        panel = self.campaign_page.panel if self.campaign_page else None
        # Later, since it may close the page in whose event the answer came.
        if panel is None or panel.leaving.may_end(partial(QTimer.singleShot, 0, self, then)):
            return True
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.activateWindow()
        return False

    def keep_what_is_typed(self) -> None:
        """For when the program must end, and nobody can be asked. It is a step to undo."""
        if page := self.campaign_page:
            page.play.table.editor.save_or_drop()
            if page.panel:
                page.panel.leaving.keep_changes()

    def complain(self, message: str) -> None:
        if self.campaign_page and self._pages.currentWidget() is self.campaign_page:
            self.campaign_page.notice(message)
        else:
            self.show_welcome(message)

    def show_welcome(self, message: str = "", to_create: bool = False) -> None:
        if self.welcome is None:
            from gm_tracker.ui.shell.welcome_page import WelcomePage

            self.welcome = WelcomePage()
            self.welcome_built.emit(self.welcome)
            self.welcome.dismissed.connect(self.show_campaign_page)
            self._pages.addWidget(self.welcome)
        self._pages.setCurrentWidget(self.welcome)
        self.welcome.prepare(self.home.recent(), message, to_create)
        self._show_mode()

    def show_campaign_page(self) -> None:
        if self.campaign_page:
            self._pages.setCurrentWidget(self.campaign_page)
            self.campaign_page.page.take_focus()
            self._show_mode()

    def show_session(self, session: Session) -> None:
        self.campaign_page = campaign_page = CampaignPage(
            self._pages, session, self.home.preferences(), self.run
        )
        self._pages.addWidget(campaign_page)
        self.players_display.follow(campaign_page.context)
        self.phones.follow(campaign_page.context)
        self.phones.status_changed.connect(campaign_page.show_phones)
        self.commands_changed.emit()
        campaign_page.mode_changed.connect(self._mode_due.start)
        campaign_page.divider_dragged.connect(self._keep_divider)
        campaign_page.play.menu_wanted.connect(self._context_menu)
        self.show_campaign_page()
        self.campaign_page_built.emit(campaign_page)

    def _keep_divider(self, page: str, share: float) -> None:
        preferences = self.home.preferences()
        self.home.save(replace(preferences, dividers={**preferences.dividers, page: share}))

    def prefer(self, preferences: Preferences) -> None:
        """The pages are built again, on the campaign as it stands."""
        before, session = self.home.preferences(), self.session
        self.home.save(preferences)
        if preferences.language != before.language:
            language.use(preferences.language)
            translate_qt(application())
            if session:
                session.reword_offers()
        was_welcoming = self._pages.currentWidget() is self.welcome
        viewpoint = self.campaign_page.play.viewpoint() if self.campaign_page else None
        was_preparing = self.campaign_page and self.campaign_page.page is self.campaign_page.prepare
        self.drop_campaign_page()
        if self.welcome:
            self._pages.removeWidget(self.welcome)
            discard(self.welcome)
            self.welcome = None
        theme.apply(application(), preferences)
        self.commands_changed.emit()
        if session:
            self.show_session(session)
        if self.campaign_page and viewpoint:
            self.campaign_page.play.return_to(viewpoint)
        if was_preparing:
            self.run("prepare")
        if was_welcoming:
            self.show_welcome()

    def _context_menu(self, point: QPoint) -> None:
        if self.campaign_page and not self.campaign_page.panel:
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
            offered = (name for name in _IN_CONTEXT_MENU if applies.get(name, True))
            with context_menu(self.campaign_page.play.table, point) as menu:
                self.menus.watch(menu)
                menu.addActions([self.menus.actions[name] for name in offered])

    def drop_campaign_page(self) -> None:
        if campaign_page := self.campaign_page:
            campaign_page.detach()
            self.players_display.follow(None)
            self.phones.follow(None)
            self.campaign_page = None
            self._pages.removeWidget(campaign_page)
            discard(campaign_page)
