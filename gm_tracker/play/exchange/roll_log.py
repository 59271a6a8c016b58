"""Keeping the log in step with the rolls of an open exchange."""

from collections.abc import Collection, Mapping

from gm_tracker.core.log.events import Roll
from gm_tracker.core.progress import Reporter, unwatched
from gm_tracker.play.history import History, Secrecy


class RollLog:
    def __init__(self, history: History) -> None:
        self._history = history
        self._logged: dict[str, tuple[Roll, int]] = {}
        """By the key of its question, each roll that stands and its entry."""

    def follow(
        self,
        rolls: Mapping[str, Roll],
        pending: Collection[str],
        secrecy: Secrecy,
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
        listed = list(rolls.items())
        following = [*(roll for _key, roll in listed[1:]), None]
        # Waves that the tracker throws in one go are logged as the one roll that they make.
        new = {
            key: roll
            for (key, roll), later in zip(listed, following, strict=False)
            if key not in self._logged and not (later and roll.is_part_of(later))
        }
        last = self._history.record(*new.values(), secrecy=secrecy, report=report)
        for entry, (key, roll) in enumerate(new.items(), last - len(new) + 1):
            self._logged[key] = (roll, entry)
        return bool(new)
