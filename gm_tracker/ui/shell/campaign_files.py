"""Creating, opening and leaving campaigns."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMessageBox

from gm_tracker.core.campaign import new_campaign
from gm_tracker.core.errors import Refusal
from gm_tracker.core.game import Game
from gm_tracker.core.state import State
from gm_tracker.play.session import Session
from gm_tracker.storage.backups import Backup, restore
from gm_tracker.storage.campaign_file import SUFFIX
from gm_tracker.storage.errors import FileFault, FileTrouble
from gm_tracker.storage.home import Home, free_path
from gm_tracker.text.language import _
from gm_tracker.text.refusals import explain
from gm_tracker.transfer.campaigns import create_campaign, open_campaign, sample_campaign
from gm_tracker.ui.dialogs.command import Command, Menu
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.shell.auto_backup import AutoBackup
from gm_tracker.ui.shell.pages import Pages
from gm_tracker.ui.shell.restore_dialog import RestoreDialog
from gm_tracker.ui.widgets.file_dialogs import choose_campaign, choose_new_file

_LOST = (FileFault.DAMAGED, FileFault.NOT_A_CAMPAIGN, FileFault.MISSING)


def backup_would_help(refusal: Refusal, home: Home) -> bool:
    return (
        isinstance(refusal, FileTrouble)
        and refusal.reason in _LOST
        and bool(home.backups(refusal.path).newest_first())
    )


class CampaignFiles:
    def __init__(self, window: Pages) -> None:
        self._window = window
        self._home = window.home
        self._damaged_preferences = self._home.mend_preferences()
        self.auto_backup: AutoBackup | None = None

    def commands(self) -> list[Command]:
        """For an open campaign."""
        return [
            Command("save_as", Menu.CAMPAIGN, _("Save elsewhere…"), (), self._save_as),
            Command(
                "retry",
                Menu.CAMPAIGN,
                _("Retry saving"),
                ("Ctrl+S",),
                lambda context: context.session.retry(),
            ),
            Command(
                "restore",
                Menu.CAMPAIGN,
                _("Restore a backup…"),
                (),
                lambda context: self._offer_backups(context.session.path),
            ),
        ]

    def start(self) -> None:
        """Open the last campaign where it was, or else welcome the GM."""
        if recent := self._home.recent():
            self.open(recent[0])
        else:
            self._window.show_welcome()
            self._mention_preferences()

    def _mention_preferences(self) -> None:
        if path := self._damaged_preferences:
            self._damaged_preferences = None
            template = _("Your preferences were damaged and are reset. The old file is {path}.")
            self._window.complain(template.format(path=path))

    def new(self, game: Game, name: str, elsewhere: bool) -> None:
        path = choose_new_file(name, SUFFIX) if elsewhere else None
        if path or not elsewhere:
            self._create(new_campaign(game, name), path)

    def sample(self, game: Game) -> None:
        self._create(sample_campaign(game))

    def _create(self, state: State, path: Path | None = None) -> None:
        self._switch(
            lambda: create_campaign(
                path or free_path(self._home.campaigns_folder(), state.campaign.name), state
            )
        )

    def open(self, path: Path | None) -> None:
        path = path or choose_campaign(self._home.data / "campaigns")
        session = self._window.session
        if path and session and session.path == path.resolve():
            self._window.show_campaign_page()
        elif path:
            self._switch(partial(open_campaign, path))

    def _switch(self, open_one: Callable[[], Session]) -> None:
        """The campaign on screen stays open unless the other one does open."""
        if not self.may_leave():
            return
        try:
            session = open_one()
        except Refusal as refusal:
            self._window.complain(explain(refusal))
            if isinstance(refusal, FileTrouble) and backup_would_help(refusal, self._home):
                self._offer_backups(refusal.path, explain(refusal))
        else:
            self.adopt(session)

    def _offer_backups(self, campaign: Path, cause: str = "") -> None:
        backups = self._home.backups(campaign).newest_first()
        dialog = RestoreDialog(self._window, backups, partial(self._restore, campaign), cause)
        # At launch the window is not up yet, and a dialog has to open over it.
        QTimer.singleShot(0, dialog, dialog.open)

    def _restore(self, campaign: Path, backup: Backup) -> None:
        def open_copy() -> Session:
            # The date goes first, where a long name cannot push it out of the file's name.
            name = f"{backup.made:%Y-%m-%d %H.%M} {campaign.stem}"
            path = free_path(self._home.campaigns_folder(), name)
            restore(backup, path)
            return open_campaign(path)

        self._switch(open_copy)

    def _backup_failed(self, trouble: FileTrouble) -> None:
        session = self._window.session
        if session and (trouble.reason, trouble.path) == (FileFault.DAMAGED, session.path):
            session.write_off()
            self._offer_backups(session.path, explain(trouble))
            return
        template = _("No backup could be made. {cause}")
        self._window.complain(template.format(cause=explain(trouble)))

    def adopt(self, session: Session) -> None:
        self.close()
        try:
            self._window.show_session(session)
        except BaseException:
            self._window.drop_campaign_page()
            session.close()
            raise
        self._home.remember(session.path)
        self.auto_backup = AutoBackup(session, self._home)
        self.auto_backup.failed.connect(self._backup_failed)
        self._mention_preferences()

    def close(self) -> None:
        if self.auto_backup:
            self.auto_backup.stop()
            self.auto_backup = None
        if session := self._window.session:
            self._window.drop_campaign_page()
            session.close()

    def _save_as(self, context: CommandContext) -> None:
        if path := choose_new_file(context.state.campaign.name, SUFFIX):
            context.session.save_as(path)
            self._home.remember(context.session.path)
            if self.auto_backup:
                self.auto_backup.begin()

    def is_all_saved(self) -> bool:
        """After one more try, if something is waiting."""
        session = self._window.session
        if session and session.trouble:
            session.retry()
        return session is None or session.trouble is None

    def may_leave(self) -> bool:
        """The one question that is ever asked: undo cannot bring back what was never saved."""
        if self.is_all_saved():
            return True
        button = QMessageBox.StandardButton
        text = _("Your latest actions could not be saved. Leave this campaign and lose them?")
        answer = QMessageBox.warning(
            self._window, _("Not saved"), text, button.Discard | button.Cancel, button.Cancel
        )
        return answer == button.Discard
