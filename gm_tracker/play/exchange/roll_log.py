"""Keeping the log in step with the rolls of an open exchange."""

from collections.abc import Collection, Mapping

from gm_tracker.core.log.events import Roll
from gm_tracker.core.progress import Reporter, unwatched
from gm_tracker.play.history import History, Secrecy
from gm_tracker.play.questions.dice import Landed, whole_rolls
from gm_tracker.play.questions.keys import Key


class RollLog:
    def __init__(self, history: History) -> None:
        self._history = history
        self._logged: dict[Key[Landed], tuple[Roll, int]] = {}
        """By the key of its question, each roll that stands and its entry."""

    def follow(
        self,
        rolls: Mapping[Key[Landed], Roll],
        pending: Collection[str],
        is_secret: bool,
        report: Reporter = unwatched,
    ) -> bool:
        """Log the new `rolls`, and strike out those that they replace or that are gone.

        The `pending` keys have dice that stand, though the flow does not reach them just now.
        Gives whether any roll was new.
        """
        gone = [
            key
            for key, (roll, _entry) in self._logged.items()
            if (rolls[key] != roll if key in rolls else key not in pending)
        ]
        if gone:
            report = unwatched  # It is too late to cancel once the log has changed.
        self._history.withdraw(*(self._logged.pop(key)[1] for key in gone))
        new = {key: roll for key, roll in whole_rolls(rolls).items() if key not in self._logged}
        last = self._history.record(*new.values(), secrecy=Secrecy(is_secret), report=report)
        for entry, (key, roll) in enumerate(new.items(), last - len(new) + 1):
            self._logged[key] = (roll, entry)
        return bool(new)
