"""What can still be done about the rolls of an exchange, and which of it each key reaches."""

from collections.abc import Iterable, Sequence

from gm_tracker.play.exchange.answers import GivenAnswer, last_steps
from gm_tracker.play.questions.adjustments import Switch


class Offers:
    """A large volley has hundreds, and the window asks for the key of each."""

    def __init__(self, switches: Iterable[Switch], given: Sequence[GivenAnswer]) -> None:
        steps = last_steps(given)
        self.latest_first = sorted(switches, key=lambda each: -steps.get(each.line, 0))
        self._reached: dict[tuple[str, str | None], Switch | None] = {}

    def reached_by(self, hotkey: str, line: str | None) -> Switch | None:
        """That of `line` if it has one, else the latest that can be used."""
        if (hotkey, line) not in self._reached:
            self._reached[hotkey, line] = min(
                (each for each in self.latest_first if each.hotkey == hotkey),
                key=lambda each: (bool(each.refusal), each.line != line),
                default=None,
            )
        return self._reached[hotkey, line]
