"""The wait for a player's choice, after a roll from their phone has failed."""

from typing import NamedTuple

from gm_tracker.play.questions.adjustments import Switch
from gm_tracker.play.questions.base import Question, expect


class Setback(NamedTuple):
    """A failed roll, in words for its player. They name nobody."""

    verdict: str
    own_verdict: str
    """The same without the number that an opponent sets."""
    spend: str
    decline: str


class SecondChance(Question[bool], frozen=True, kw_only=True):
    """A player who sent a failed roll may pay for another try. Any answer lets the roll stand."""

    offer: Switch
    setback: Setback
    needs_gm: bool = False

    def accept(self, answer: object) -> bool:
        return expect(answer, bool)
