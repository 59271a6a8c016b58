"""Creating, opening and leaving campaigns."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer

from gm_tracker.core.campaign import new_campaign
from gm_tracker.core.errors import Refusal
from gm_tracker.core.game import Game
from gm_tracker.core.state import State
from gm_tracker.play.session import Session
from gm_tracker.storage.backups import Backup, catch_up
from gm_tracker.storage.errors import FileFault, FileTrouble
from gm_tracker.storage.file.database import SUFFIX
from gm_tracker.storage.home import free_path
from gm_tracker.storage.rescue.versions import Divergence
from gm_tracker.storage.unsaved_play import UnsavedPlay
from gm_tracker.text.files import describe_losses, describe_version
from gm_tracker.text.language import _
from gm_tracker.text.refusals import explain
from gm_tracker.transfer.campaigns import create_campaign, open_campaign, sample_campaign
from gm_tracker.ui.dialogs.command import Menu, MenuCommand
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.shell.auto_backup import AutoBackup
from gm_tracker.ui.shell.campaign_page import CampaignPage
from gm_tracker.ui.shell.pages import Pages
from gm_tracker.ui.shell.unsaved_offer import offer_unsaved
from gm_tracker.ui.widgets.file_dialogs import choose_campaign, choose_new_file

if TYPE_CHECKING:  # A launch needs no guide, and seldom a rescue.
    from tempfile import TemporaryDirectory

    from gm_tracker.ui.guide.guide import Guide
    from gm_tracker.ui.shell.rescue import Rescue

_WATCH_MS = 2000


def _is_replaced(session: Session) -> bool:
    return session.trouble is not None and session.trouble.reason is FileFault.REPLACED


def _is_only_behind(session: Session, unsaved: Backup) -> bool:
    """Whether its file can take that play, and would lose nothing by it."""
    session.watch()
    ours, _theirs, shared = session.divergence(unsaved.path)
    return session.trouble is None and shared == ours.entries and os.access(session.path, os.W_OK)


class CampaignFiles:
    def __init__(self, window: Pages) -> None:
        self._window = window
        self._home = window.home
        self._damaged_preferences = self._home.mend_preferences()
        self.auto_backup: AutoBackup | None = None
        self.has_opened_one = False
        self.guiding: Guide | None = None
        self._throwaway: TemporaryDirectory[str] | None = None
        window.campaign_page_built.connect(self._attach_guide)
        # A file that is replaced between two actions must not go on showing as saved.
        self.watching = QTimer(window, interval=_WATCH_MS)
        self.watching.timeout.connect(self._watch)

    @cached_property
    def _rescue(self) -> "Rescue":
        from gm_tracker.ui.shell.rescue import Rescue

        return Rescue(self._window, self._switch, self._save_to)

    def commands(self) -> list[MenuCommand]:
        """For an open campaign."""
        return [
            MenuCommand("save_as", Menu.CAMPAIGN, _("Save elsewhere…"), (), self._save_as),
            MenuCommand(
                "retry",
                Menu.CAMPAIGN,
                _("Retry saving"),
                ("Ctrl+S",),
                self._retry,
            ),
            MenuCommand(
                "restore",
                Menu.CAMPAIGN,
                _("Restore a backup…"),
                (),
                lambda context: self._rescue.offer_backups(context.session.path),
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

    def guide(self, game: Game) -> None:
        """Its sample is thrown away afterwards, so it is neither remembered nor backed up."""
        from tempfile import TemporaryDirectory

        from gm_tracker.ui.guide.guide import Guide

        if not (self._window.may_close_dialog(then=partial(self.guide, game)) and self.may_leave()):
            return
        self.close()
        folder = self._throwaway = TemporaryDirectory(ignore_cleanup_errors=True)
        session = create_campaign(Path(folder.name, f"guide{SUFFIX}"), sample_campaign(game))
        # Later, since leaving closes the page whose button was clicked.
        leave = partial(QTimer.singleShot, 0, self._window, self._leave_guide)
        self.guiding = Guide(self._window, session, leave)
        self._window.show_session(session)

    def _attach_guide(self, page: CampaignPage) -> None:
        if self.guiding:
            from gm_tracker.ui.guide.guide import Surroundings

            buttons = {"next": page.top.advance, "undo": page.top.undo, "play": page.top.tabs[0]}
            self.guiding.attach(Surroundings(page, page.play, dict(buttons), page.key_of))

    def _leave_guide(self) -> None:
        self.close()
        self._window.commands_changed.emit()
        self._window.show_welcome(to_create=True)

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

    def _switch(self, open_one: Callable[[], Session]) -> bool:
        """The campaign on screen stays open unless the other one does open."""
        again = partial(self._switch, open_one)
        if not (self._window.may_close_dialog(then=again) and self.may_leave()):
            return False
        try:
            session = open_one()
        except Refusal as refusal:
            self.could_not_open(refusal)
            return False
        self.adopt(session)
        return True

    def could_not_open(self, refusal: Refusal) -> None:
        self._window.complain(explain(refusal))
        if isinstance(refusal, FileTrouble):
            self._rescue.after(refusal)

    def _watch(self) -> None:
        if session := self._window.session:
            session.watch()

    def _retry(self, context: CommandContext) -> None:
        session = context.session
        session.retry()
        if _is_replaced(session):
            self._rescue.offer_both(session)

    def _backup_failed(self, trouble: FileTrouble) -> None:
        session = self._window.session
        if session and trouble.path == session.path:
            session.retry()
            if session.trouble:
                return  # The warning bar says why.
        template = _("No backup could be made. {cause}")
        self._window.complain(template.format(cause=explain(trouble)))

    def _found_behind(self, divergence: Divergence) -> None:
        """As when a sync tool brought another version while the tracker was closed."""
        session = self._window.session
        if session is None:
            return
        session.watch()
        if session.trouble is None:
            template = _(
                "This file lacks some of what was last played on this computer, perhaps because of "
                "a sync tool. To keep both, choose Campaign > Restore a backup. "
                "The file: {file} The backup: {backup}"
            )
            file, backup = (
                describe_version(each, divergence.shared)
                for each in (divergence.ours, divergence.theirs)
            )
            self._window.complain(template.format(file=file, backup=backup))

    def adopt(self, session: Session) -> None:
        self.close()
        try:
            self._window.show_session(session)
        except BaseException:
            self._window.drop_campaign_page()
            session.close()
            raise
        self.has_opened_one = True
        self._home.remember(session.path)
        offer_unsaved(self._window, session, partial(self._go_on_with_unsaved, session))
        session.unsaved_play = UnsavedPlay(self._home.backups)
        self.auto_backup = AutoBackup(session, self._home)
        self.auto_backup.failed.connect(self._backup_failed)
        self.auto_backup.found_behind.connect(self._found_behind)
        self.watching.start()
        self._mention_preferences()

    def _go_on_with_unsaved(self, session: Session, unsaved: Backup) -> None:
        """In the campaign's own file, unless that has play of its own or cannot be written."""
        path = session.path
        with suppress(FileTrouble):
            if session is self._window.session and _is_only_behind(session, unsaved):
                self.close()
                self._window.show_welcome()
                catch_up(path, unsaved)
                self.open(path)
                return
        self._rescue.restore(path, unsaved)

    def close(self) -> None:
        self.watching.stop()
        if self.auto_backup:
            self.auto_backup.stop()
            self.auto_backup = None
        if session := self._window.session:
            self._window.drop_campaign_page()
            session.close()
        if self.guiding and self._throwaway:
            self.guiding.deleteLater()
            self._throwaway.cleanup()
            self.guiding = self._throwaway = None

    def _save_as(self, context: CommandContext) -> None:
        if path := choose_new_file(context.state.campaign.name, SUFFIX):
            self._save_to(context.session, path)

    def _save_to(self, session: Session, path: Path) -> None:
        if losses := session.save_as(path):
            template = _(
                "The old file was damaged, so the new one holds what could be read. {losses}"
            )
            self._window.complain(template.format(losses=describe_losses(losses)))
        self._home.remember(session.path)
        if self.auto_backup:
            self.auto_backup.begin()

    def is_all_saved(self) -> bool:
        """After one more try, if something is waiting."""
        session = self._window.session
        self._watch()
        if session and session.trouble:
            session.retry()
        return session is None or session.trouble is None

    def may_leave(self) -> bool:
        """It asks only about what undo cannot bring back."""
        session = self._window.session
        if self.is_all_saved():
            text = _("A request from a player’s phone is still waiting. Leave, and drop it?")
            return not (session and session.waiting) or self._agrees(_("Phones"), text)
        if session and _is_replaced(session):
            with suppress(Refusal):
                self._rescue.offer_both(session)
                return False
        if session and session.is_kept_with_backups:
            text = _(
                "Your latest actions are not in the campaign’s file. They are kept on this "
                "computer, and are offered when you next open the campaign here. Leave it?"
            )
            return self._agrees(_("Not saved"), text, is_lost=False)
        text = _("Your latest actions could not be saved. Leave this campaign and lose them?")
        return self._agrees(_("Not saved"), text)

    def _agrees(self, title: str, text: str, is_lost: bool = True) -> bool:
        from PySide6.QtWidgets import QMessageBox  # Slow to build, and seldom needed.

        button = QMessageBox.StandardButton
        leave = button.Discard if is_lost else button.Ok
        answer = QMessageBox.warning(
            self._window, title, text, leave | button.Cancel, button.Cancel
        )
        return answer == leave
