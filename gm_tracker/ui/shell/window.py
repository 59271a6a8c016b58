"""The main window: its pages, with the menus and the opening and leaving of files."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QSessionManager
from PySide6.QtWidgets import QMenu

from gm_tracker.storage.file.database import SUFFIX
from gm_tracker.storage.home import Home
from gm_tracker.ui.shell.campaign_files import CampaignFiles
from gm_tracker.ui.shell.pages import Pages
from gm_tracker.ui.shell.window_commands import (
    campaign_window_commands,
    closing_commands,
    opening_commands,
)
from gm_tracker.ui.widgets.basic import without_mnemonics
from gm_tracker.ui.widgets.before_paint import after_first_paint
from gm_tracker.ui.widgets.dropping import dropped_file

if TYPE_CHECKING:
    from gm_tracker.ui.shell.welcome_page import WelcomePage


class MainWindow(Pages):
    def __init__(self, home: Home) -> None:
        super().__init__(home)
        self.files = CampaignFiles(self)
        self.setAcceptDrops(True)
        self._recent_menu = QMenu(self)
        self._recent_menu.aboutToShow.connect(self._list_recent)
        self.commands_changed.connect(self._fill_menus)
        self.welcome_built.connect(self._connect_welcome)
        self._fill_menus()
        after_first_paint(self, self._resume_for_players)

    def _resume_for_players(self) -> None:
        self.phones.resume()
        if self.isVisible():
            self.players_display.reopen(self.home.preferences().players_screen)

    def _connect_welcome(self, welcome: "WelcomePage") -> None:
        welcome.new_wanted.connect(self.files.new)
        welcome.guide_wanted.connect(self.files.guide)
        welcome.sample_wanted.connect(self.files.sample)
        welcome.open_wanted.connect(self.files.open)

    def _fill_menus(self) -> None:
        own = (
            [*self.campaign_page.commands, *self.files.commands(), *campaign_window_commands(self)]
            if self.campaign_page
            else []
        )
        self.set_commands([*opening_commands(self, self.files), *own, *closing_commands(self)])
        self.menus.actions["recent"].setMenu(self._recent_menu)

    def _list_recent(self) -> None:
        self._recent_menu.clear()
        for path in self.home.recent():
            self._recent_menu.addAction(
                without_mnemonics(path.stem), partial(self.files.open, path)
            )

    def _dropped(self, event: QDropEvent) -> Path | None:
        path = dropped_file(event.mimeData())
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
            from gm_tracker.ui.prepare.importing import import_file

            context = self.campaign_page.page.context
            context.attempt(partial(import_file, context, path))

    def _keep_windows(self) -> None:
        geometry, place = bytes(self.saveGeometry().data()), self.players_display.place
        self.home.save(replace(self.home.preferences(), geometry=geometry, players_screen=place))

    def before_logout(self, manager: QSessionManager) -> None:
        """The system may then end the program without closing its window."""
        self._keep_windows()
        if not (self.campaign_page and self.campaign_page.panel and manager.allowsInteraction()):
            self.keep_what_is_typed()
        is_settled = self.may_close_dialog(then=self.close)
        if (is_settled and self.files.is_all_saved()) or not manager.allowsInteraction():
            return
        if is_settled and self.files.may_leave():
            manager.release()
        else:
            manager.cancel()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.may_close_dialog(then=self.close) and self.files.may_leave())
        if event.isAccepted():
            self._keep_windows()
            self.players_display.close()
            self.phones.stop()
            self.hide()  # The last backup of a large campaign takes a moment.
            self.files.close()
