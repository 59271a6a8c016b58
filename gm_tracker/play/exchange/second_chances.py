"""The players who are deciding on a second try, and those who wait for the GM's consent."""

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.play.exchange.answers import GivenAnswer
from gm_tracker.play.exchange.dialogue import Dialogue
from gm_tracker.play.exchange.switches import setting
from gm_tracker.play.questions.adjustments import SecondChance
from gm_tracker.play.questions.base import RethrowQuestion
from gm_tracker.play.questions.keys import is_of_line


class SecondChances:
    def __init__(self, exchange: Dialogue) -> None:
        self._exchange = exchange
        self.wishes: dict[int, frozenset[int]] = {}
        """These wait for the GM's consent. Each has the dice to throw again, by its question."""

    @property
    def open(self) -> list[SecondChance]:
        return [each for each in self._exchange.questions if isinstance(each, SecondChance)]

    def _taking(self, chance: SecondChance) -> list[GivenAnswer]:
        return [*self._exchange.given, setting(chance.offer, chance.offer.value)]

    def rethrow_for(self, chance: SecondChance) -> RethrowQuestion | None:
        """Give what taking it would ask, where the player chooses which dice."""
        asked = self._exchange.progress_with(self._taking(chance)).questions
        own = (each for each in asked if is_of_line(each.key, chance.offer.line))
        return next((each for each in own if isinstance(each, RethrowQuestion)), None)

    def wish(self, chance: SecondChance, picked: frozenset[int]) -> None:
        """The player takes it, at once or when the GM has agreed."""
        if chance.id in self.wishes:
            raise Refusal(Fault.ALREADY_ANSWERED)
        if rethrow := self.rethrow_for(chance):
            rethrow.accept(picked)
        if chance.needs_gm:
            self.wishes[chance.id] = picked
        else:
            self.grant(chance, picked)

    def grant(self, chance: SecondChance, picked: frozenset[int]) -> None:
        given = self._taking(chance)
        if rethrow := self.rethrow_for(chance):
            given.append(GivenAnswer(rethrow.key, picked))
        self._exchange.advance(given)
