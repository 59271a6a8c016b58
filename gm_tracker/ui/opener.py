"""Creating, opening and leaving campaigns."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMessageBox

from gm_tracker.core.campaign import new_campaign
from gm_tracker.core.errors import Refusal
from gm_tracker.core.game import Game
from gm_tracker.core.state import State
from gm_tracker.session import Session
from gm_tracker.storage.campaign_file import SUFFIX
from gm_tracker.storage.home import free_path
from gm_tracker.text.language import _
from gm_tracker.text.refusals import explain
from gm_tracker.transfer.campaigns import create_campaign, open_campaign, sample_campaign
from gm_tracker.ui.command import Command, Menu
from gm_tracker.ui.desk import Desk
from gm_tracker.ui.files import choose_campaign, choose_new_file

if TYPE_CHECKING:
    from gm_tracker.ui.window import MainWindow


class Opener:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        self._home = window.home

    def commands(self) -> list[Command]:
        """For an open campaign."""
        return [
            Command("save_as", Menu.CAMPAIGN, _("Save elsewhere…"), (), self._save_as),
            Command(
                "retry",
                Menu.CAMPAIGN,
                _("Retry saving"),
                ("Ctrl+S",),
                lambda desk: desk.session.retry(),
            ),
        ]

    def start(self) -> None:
        """Open the last campaign where it was, or else welcome the GM."""
        if recent := self._home.recent():
            self.open(recent[0])
        else:
            self._window.show_welcome()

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
            self._window.show_tracker()
        elif path:
            self._switch(partial(open_campaign, path))

    def _switch(self, opener: Callable[[], Session]) -> None:
        """The campaign on screen stays open unless the other one does open."""
        if not self.may_leave():
            return
        try:
            session = opener()
        except Refusal as refusal:
            self._window.complain(explain(refusal))
        else:
            self.adopt(session)

    def adopt(self, session: Session) -> None:
        self.close()
        self._window.show_session(session)
        self._home.remember(session.path)

    def close(self) -> None:
        if session := self._window.session:
            self._window.drop_tracker()
            session.close()

    def _save_as(self, desk: Desk) -> None:
        if path := choose_new_file(desk.state.campaign.name, SUFFIX):
            desk.session.save_as(path)
            self._home.remember(desk.session.path)

    def may_leave(self) -> bool:
        """The one question that is ever asked: undo cannot bring back what was never saved."""
        session = self._window.session
        if session and session.trouble:
            session.retry()
        if session is None or session.trouble is None:
            return True
        button = QMessageBox.StandardButton
        text = _("Your latest actions could not be saved. Leave this campaign and lose them?")
        answer = QMessageBox.warning(
            self._window, _("Not saved"), text, button.Discard | button.Cancel, button.Cancel
        )
        return answer == button.Discard
