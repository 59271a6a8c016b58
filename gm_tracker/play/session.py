"""An open campaign."""

from gm_tracker.core.events import Roll
from gm_tracker.core.state import Action, Draft
from gm_tracker.play.history import Cover, History


class Session(History):
    is_secret = False

    def record(self, *rolls: Roll, cover: Cover | None = None) -> int:
        return super().record(*rolls, cover=cover or Cover(self.is_secret))

    def perform(self, action: Action) -> Draft:
        return self.conclude(action, Cover(self.is_secret))
