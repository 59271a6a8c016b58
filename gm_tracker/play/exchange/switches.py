"""The switches and dials of an exchange: what can be done about its rolls, and by which key."""

from collections.abc import Sequence

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.play.exchange.answers import AnswerKind, GivenAnswer, last_steps
from gm_tracker.play.exchange.dialogue import Dialogue
from gm_tracker.play.questions.adjustments import Dial, Switch
from gm_tracker.play.questions.dice import DiceQuestion, Landed


def setting(switch: Switch, value: object) -> GivenAnswer:
    if isinstance(value, Landed):
        return GivenAnswer(switch.key, value)
    kind = AnswerKind.INTERRUPTION if switch.interrupts else AnswerKind.SETTING
    return GivenAnswer(switch.key, value, kind)


def _latest_first(offers: Sequence[Switch], given: Sequence[GivenAnswer]) -> list[Switch]:
    steps = last_steps(given)
    return sorted(offers, key=lambda each: -steps.get(each.line, 0))


def reached_by(offers: Sequence[Switch], hotkey: str, line: str | None = None) -> Switch | None:
    """Give the offer of `line` if it has one, and else the latest of those that are most needed."""
    return min(
        (each for each in offers if each.hotkey == hotkey),
        key=lambda each: (bool(each.refusal), each.line != line, not each.comes_first, each.is_on),
        default=None,
    )


class Switches:
    def __init__(self, exchange: Dialogue) -> None:
        self._exchange = exchange
        self.offers: list[Switch] = []
        """These can still be used on the rolls that have landed, the latest roll first."""
        self.asking: Switch | None = None
        """This one is waiting for the answer to its own question."""
        self._reached: dict[tuple[str, str | None], Switch | None] = {}

    def follow(self) -> None:
        exchange = self._exchange
        every = () if self.asking else exchange.progress.offers
        standing = [each for each in every if exchange.is_open or each.outlasts_step]
        self.offers, self._reached = _latest_first(standing, exchange.given), {}

    def offer_for(self, hotkey: str, line: str | None = None) -> Switch | None:
        """A large volley has hundreds of offers, and the window asks for the key of each."""
        if (hotkey, line) not in self._reached:
            self._reached[hotkey, line] = reached_by(self.offers, hotkey, line)
        return self._reached[hotkey, line]

    def use(self, switch: Switch) -> None:
        exchange = self._exchange
        own = (each.switches for each in exchange.questions if isinstance(each, DiceQuestion))
        if not exchange.is_open or not any(switch in some for some in (self.offers, *own)):
            raise Refusal(Fault.NO_LONGER_ASKED)
        if switch.refusal:
            raise switch.refusal
        if switch.choice:
            self.asking = switch
            exchange.open([switch.choice])
        else:
            exchange.advance([*exchange.given, setting(switch, switch.value)])

    def pass_on(self) -> None:
        """Take the switch that has just been used to the roll before, such as an earlier miss."""
        exchange = self._exchange
        if not exchange.is_interrupted:
            return
        *before, last = exchange.given
        offers = _latest_first(exchange.progress_with(before).offers, exchange.given)
        used = next((each for each in offers if each.key == last.key), None)
        alike = [
            each for each in offers if used and each.hotkey == used.hotkey and not each.refusal
        ]
        if used and len(alike) > 1:
            other = alike[(alike.index(used) + 1) % len(alike)]
            exchange.advance([*before, setting(other, other.value)])

    def turn(self, dial: Dial, value: int) -> None:
        exchange = self._exchange
        own = (each for each in exchange.questions if isinstance(each, DiceQuestion))
        if not any(dial in (each.dial, each.extra) for each in own):
            raise Refusal(Fault.NO_LONGER_ASKED)
        turned = GivenAnswer(dial.key, dial.bounds.check(value), AnswerKind.SETTING)
        exchange.advance([*exchange.given, turned])
