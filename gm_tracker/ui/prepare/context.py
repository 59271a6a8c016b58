"""The campaign as Prepare sees it: from the fight that is being built, whichever is on screen."""

from collections.abc import Mapping
from functools import partial

from gm_tracker.core.fight import fights
from gm_tracker.core.records import Fight
from gm_tracker.core.state import State, rehearse
from gm_tracker.play.commands.base import Command
from gm_tracker.play.commands.running import Aside
from gm_tracker.play.session import Session
from gm_tracker.storage.home import Preferences
from gm_tracker.ui.dock.context import CommandContext


class PrepareContext(CommandContext):
    def __init__(self, session: Session, preferences: Preferences) -> None:
        super().__init__(session, preferences)
        self.fight: int | None = None
        """None sees things as Play does."""
        self._seen: tuple[State, int | None, State] = (session.state, self.fight, session.state)

    @property
    def state(self) -> State:
        real = self.session.state
        if self.fight is None or real.find(Fight, self.fight) is None:
            return real
        if self._seen[:2] != (real, self.fight):
            self._seen = (
                real,
                self.fight,
                rehearse(real, partial(fights.look_at, fight=self.fight)),
            )
        return self._seen[2]

    def make_step(self, command: Command, portraits: Mapping[str, bytes] = {}) -> None:
        """No step changes which fight is on screen."""
        self.session.perform(command, Aside(self.state.campaign.fight), portraits)
