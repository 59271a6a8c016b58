"""What the GM may change about a question, or about a roll that has landed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct

from gm_tracker.core.errors import Refusal
from gm_tracker.core.limits import MOST_DICE, SIGNED, Bounds
from gm_tracker.play.questions.base import Question, expect
from gm_tracker.play.questions.choices import ChoiceQuestion
from gm_tracker.play.questions.keys import Key
from gm_tracker.play.questions.shown import Odds
from gm_tracker.text.language import _

EXTRA = Key("extra", int)


@dataclass(frozen=True, kw_only=True)
class Switch:
    """Using it gives the flow's setting `key` this `value`."""

    key: Key[Any]
    hotkey: str
    label: str
    value: object = True
    is_on: bool = False
    answer: str = ""
    """With one, it is a line in a list of consequences, and this is how it stands."""
    is_likely: bool = False
    """Whether it is used so often before a roll that it is always in sight."""
    is_players: bool = False
    """Whether the player whose roll it is can use it from a phone."""
    choice: ChoiceQuestion[Any] | None = None
    """Asked first, for the value."""
    interrupts: bool = False
    """Whether it leads to more questions, so that going back takes it off again."""
    refusal: Refusal | None = None
    """Why it cannot be used. It is then not shown, but its key gives this reason."""
    is_unlisted: bool = False
    """It is not shown, but its key still uses it."""
    line: str = ""
    """The roll that it is about, when it is offered after that roll."""
    about: str = ""
    """What tells it from the same offer for another roll."""
    comes_first: bool = False
    """Whether its key goes to it even when the next roll has a switch with the same."""
    outlasts_step: bool = False
    """Whether it stays on offer once the exchange has become a step."""
    outlasts_turn: bool = False
    """Whether it even stays once the turn has passed. Taking it up is then a correction."""
    odds: Callable[[], Odds | None] | None = field(default=None, compare=False)

    @property
    def is_shown(self) -> bool:
        return not (self.refusal or self.is_unlisted)


def yes_or_no(is_on: bool) -> str:
    return _("Yes") if is_on else _("No")


class Dial(Struct, frozen=True, kw_only=True):
    """A number that is turned up or down: the flow's setting `key`."""

    key: Key[int]
    value: int
    name: str
    label: str = ""
    bounds: Bounds = SIGNED
    rungs: tuple[int, ...] = ()
    """The values that have a name, in rising order."""

    def turned(self, by: int) -> int:
        return self.bounds.clamp(self.value + by)

    def next_rung(self, up: bool) -> int:
        beyond = [each for each in self.rungs if (each > self.value if up else each < self.value)]
        return (min if up else max)(beyond, default=self.value)


def extra_dice(line: str, usual: int, extra: int) -> Dial:
    """The GM's own change to a throw of `usual` dice."""
    bounds = Bounds(1 - usual, MOST_DICE - usual)
    return Dial(key=EXTRA.of(line), value=extra, name=_("Dice"), bounds=bounds)


class Setback(Struct, frozen=True):
    """A failed roll, in words for its player. They name nobody."""

    verdict: str
    own_verdict: str
    """The same without the number that an opponent sets."""
    spend: str
    decline: str
    reached: tuple[int, ...] = ()
    """It worked on these all the same, and the verdicts then have `{names}` for them."""


class SecondChance(Question[bool], frozen=True, kw_only=True):
    """A player who sent a failed roll may pay for another try. Any answer lets the roll stand."""

    offer: Switch
    setback: Setback
    needs_gm: bool = False

    def accept(self, answer: object) -> bool:
        return expect(answer, bool)


def second_try(offers: Sequence[Switch]) -> Switch | None:
    """Give the likely next move, if only one roll has failed."""
    failed = [each for each in offers if each.is_shown and each.outlasts_turn]
    return failed[0] if len(failed) == 1 else None
