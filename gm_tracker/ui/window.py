"""The main window: the welcome page or one open campaign, under the menus."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QFileDialog, QMainWindow, QMenu, QMessageBox, QStackedWidget

from gm_tracker.core.campaign import new_campaign
from gm_tracker.core.errors import Refusal
from gm_tracker.core.game import Game
from gm_tracker.core.state import State
from gm_tracker.session import Session
from gm_tracker.storage.campaign_file import SUFFIX
from gm_tracker.storage.home import Home, file_stem, free_path
from gm_tracker.text.language import _
from gm_tracker.text.refusals import explain
from gm_tracker.transfer.campaigns import create_campaign, open_campaign, sample_campaign
from gm_tracker.transfer.export_json import campaign_json
from gm_tracker.transfer.exports import save_export
from gm_tracker.ui import help
from gm_tracker.ui.command import Command, Menu
from gm_tracker.ui.desk import Desk
from gm_tracker.ui.menus import Menus
from gm_tracker.ui.tracker import Tracker
from gm_tracker.ui.welcome import Welcome
from gm_tracker.ui.widgets.basic import discard, without_mnemonics

_ALWAYS = frozenset({"keys", "about", "quit", "retry", "save_as"})
_WITHOUT_CAMPAIGN = frozenset({"new", "open", "recent", "keys", "about", "quit"})
_IN_CONTEXT_MENU = (
    "attack_out",
    "shoot_out",
    "deed_out",
    "damage",
    "heal",
    "states",
    "counters",
    "step_in",
    "group",
    "ungroup",
    "edit",
    "duplicate",
    "remove",
)


class MainWindow(QMainWindow):
    def __init__(self, home: Home) -> None:
        super().__init__()
        self.home = home
        self.tracker: Tracker | None = None
        self.welcome: Welcome | None = None
        self._pages = QStackedWidget()
        self.setCentralWidget(self._pages)
        self.setMinimumSize(1060, 560)
        self.resize(1366, 680)
        self.menus = Menus(self.menuBar(), self.run)
        self._recent_menu = QMenu(self)
        self._recent_menu.aboutToShow.connect(self._list_recent)
        self._fill_menus()

    def _fill_menus(self) -> None:
        file = Menu.CAMPAIGN
        opening = [
            Command(
                "new",
                file,
                _("New campaign or sample…"),
                ("Ctrl+N",),
                lambda desk: self.show_welcome(to_create=True),
            ),
            Command("open", file, _("Open…"), ("Ctrl+O",), lambda desk: self.open(None)),
            Command("recent", file, _("Recent campaigns"), (), lambda desk: None),
        ]
        saving = [
            Command("export", file, _("Export as JSON…"), (), self._export, starts_section=True),
            Command("save_as", file, _("Save elsewhere…"), (), self._save_as),
            Command(
                "retry", file, _("Retry saving"), ("Ctrl+S",), lambda desk: desk.session.retry()
            ),
        ]
        closing = [
            Command(
                "quit", file, _("Quit"), ("Ctrl+Q",), lambda desk: self.close(), starts_section=True
            ),
            Command(
                "keys",
                Menu.HELP,
                _("Keys"),
                ("F1", "?"),
                lambda desk: help.show_keys(self, self.menus.commands.values()),
            ),
            Command(
                "about", Menu.HELP, _("About GM Tracker"), (), lambda desk: help.show_about(self)
            ),
        ]
        self.menus.fill(
            [*opening, *(self.tracker.commands + saving if self.tracker else []), *closing]
        )
        self.menus.actions["recent"].setMenu(self._recent_menu)
        self._show_mode()

    def _list_recent(self) -> None:
        self._recent_menu.clear()
        for path in self.home.recent():
            self._recent_menu.addAction(without_mnemonics(path.stem), partial(self.open, path))

    def _show_mode(self) -> None:
        tracker = self.tracker
        if tracker is None or self._pages.currentWidget() is not tracker:
            self.menus.set_mode(_WITHOUT_CAMPAIGN, is_typing=True)
            self.setWindowTitle(_("GM Tracker"))
            return
        is_busy = tracker.panel is not None
        self.menus.set_mode(_ALWAYS if is_busy else None, is_busy or tracker.is_typing)
        # Qt reads "[*]" in a title as a placeholder, unless it is doubled.
        name = tracker.session.state.campaign.name.replace("[*]", "[*][*]")
        self.setWindowTitle(_("{campaign} – GM Tracker").format(campaign=name))

    def run(self, name: str) -> None:
        if not self.menus.actions[name].isEnabled():
            return
        command, tracker = self.menus.commands[name], self.tracker
        if tracker is None:
            command.run(None)
        else:
            tracker.table.editor.save_or_drop()
            tracker.notice("")
            tracker.desk.attempt(lambda: command.run(tracker.desk))

    def start(self) -> None:
        """Open the last campaign where it was, or else welcome the GM."""
        if recent := self.home.recent():
            self.open(recent[0])
        else:
            self.show_welcome()

    def show_welcome(self, message: str = "", to_create: bool = False) -> None:
        if self.welcome is None:
            self.welcome = Welcome()
            self.welcome.new_wanted.connect(self._new)
            self.welcome.sample_wanted.connect(lambda game: self._create(sample_campaign(game)))
            self.welcome.open_wanted.connect(self.open)
            self.welcome.dismissed.connect(self._show_tracker)
            self._pages.addWidget(self.welcome)
        self._pages.setCurrentWidget(self.welcome)
        self.welcome.prepare(self.home.recent(), message, to_create)
        self._show_mode()

    def _show_tracker(self) -> None:
        if self.tracker:
            self._pages.setCurrentWidget(self.tracker)
            self.tracker.take_focus()
            self._show_mode()

    def _new(self, game: Game, name: str, elsewhere: bool) -> None:
        path = self._choose_new_file(name) if elsewhere else None
        if path or not elsewhere:
            self._create(new_campaign(game, name), path)

    def _create(self, state: State, path: Path | None = None) -> None:
        self._switch(
            lambda: create_campaign(
                path or free_path(self.home.campaigns_folder(), state.campaign.name), state
            )
        )

    def open(self, path: Path | None) -> None:
        if path is None:
            folder = str(self.home.data / "campaigns")
            chosen = QFileDialog.getOpenFileName(self, _("Open a campaign"), folder, _file_types())[
                0
            ]
            if not chosen:
                return
            path = Path(chosen)
        if self.tracker and self.tracker.session.path == path.resolve():
            self._show_tracker()
        else:
            self._switch(partial(open_campaign, path))

    def _switch(self, opener: Callable[[], Session]) -> None:
        """The campaign on screen stays open unless the other one does open."""
        if not self._may_leave():
            return
        try:
            session = opener()
        except Refusal as refusal:
            if self.tracker and self._pages.currentWidget() is self.tracker:
                self.tracker.notice(explain(refusal))
            else:
                self.show_welcome(explain(refusal))
        else:
            self.show_session(session)

    def show_session(self, session: Session) -> None:
        self._close_tracker()
        self.tracker = tracker = Tracker(session, self.run)
        self._pages.addWidget(tracker)
        self._fill_menus()
        tracker.mode_changed.connect(self._show_mode)
        for table in (tracker.list, tracker.grid):
            table.customContextMenuRequested.connect(self._context_menu)
        self._show_tracker()
        self.home.remember(session.path)

    def _context_menu(self, point: QPoint) -> None:
        if self.tracker and not self.tracker.panel:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu.addActions([self.menus.actions[name] for name in _IN_CONTEXT_MENU])
            menu.popup(self.tracker.table.viewport().mapToGlobal(point))

    def _choose_new_file(self, name: str) -> Path | None:
        chosen = QFileDialog.getSaveFileName(
            self,
            _("Where to keep the campaign"),
            str(Path.home() / (file_stem(name) + SUFFIX)),
            _file_types(),
            options=QFileDialog.Option.DontConfirmOverwrite,
        )[0]
        return Path(chosen.removesuffix(SUFFIX) + SUFFIX) if chosen else None

    def _save_as(self, desk: Desk) -> None:
        if path := self._choose_new_file(desk.state.campaign.name):
            desk.session.save_as(path)
            self.home.remember(desk.session.path)

    def _export(self, desk: Desk) -> None:
        suggested = Path.home() / f"{file_stem(desk.state.campaign.name)}.json"
        if chosen := QFileDialog.getSaveFileName(self, _("Export as JSON"), str(suggested))[0]:
            save_export(Path(chosen), campaign_json(desk.state, desk.session.log))

    def _may_leave(self) -> bool:
        """The one question that is ever asked: undo cannot bring back what was never saved."""
        session = self.tracker.session if self.tracker else None
        if session and session.trouble:
            session.retry()
        if session is None or session.trouble is None:
            return True
        button = QMessageBox.StandardButton
        text = _("Your latest actions could not be saved. Leave this campaign and lose them?")
        return (
            QMessageBox.warning(
                self, _("Not saved"), text, button.Discard | button.Cancel, button.Cancel
            )
            == button.Discard
        )

    def _close_tracker(self) -> None:
        if tracker := self.tracker:
            tracker.close_campaign()
            self.tracker = None
            self._pages.removeWidget(tracker)
            discard(tracker)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self._may_leave())
        if event.isAccepted():
            self._close_tracker()


def _file_types() -> str:
    return _("Campaigns (*{suffix});;All files (*)").format(suffix=SUFFIX)
