"""A fight's likely course, from playing it out many times."""

from collections import Counter
from collections.abc import Iterator
from math import sqrt
from random import Random

from gm_tracker.core.fight.targets import is_enemy
from gm_tracker.core.records import Character, Who
from gm_tracker.core.state import State
from gm_tracker.games.vault.rules import combat
from gm_tracker.games.vault.rules.sheets import Stalker
from gm_tracker.games.vault.rules.simulation import (
    Battlefield,
    Ending,
    Outcome,
    SimulatedFight,
    fighters,
)

FIGHTS = 2000
_Z = 1.96  # 95 times in 100
_TRAITS = (
    *combat.ATTACK_TRAITS,
    *combat.DEFENCE_TRAITS,
    *combat.DAMAGE_TRAITS,
    *combat.VICTIM_TRAITS,
)


def has_two_sides(state: State) -> bool:
    return len(set(map(is_enemy, fighters(state)))) == 2


def lacking(state: State) -> list[tuple[Character, list[str]]]:
    """The Stalkers whose sheets lack traits that a fight needs. Unknown Karma counts as none."""
    gaps = ((each, combat.missing(each, dict.fromkeys(_TRAITS))) for each in fighters(state))
    return [(each, traits) for each, traits in gaps if traits]


class Forecast:
    """The figures so far. They mean something once `played` is above 0."""

    def __init__(self, state: State) -> None:
        self._field = Battlefield(state)
        cast = self._field.cast.values()
        self.stalkers = [each.who for each in cast if isinstance(each.sheet, Stalker)]
        self.played = 0
        self._endings: Counter[Ending] = Counter()
        self._rounds: Counter[int] = Counter()
        self._falls: Counter[int] = Counter()
        self._karma: Counter[int] = Counter()

    def run(self, generator: Random, fights: int = FIGHTS) -> Iterator[int | None]:
        """Yields None within a fight, and how many have been played after each."""
        for _ in range(fights):
            self._count((yield from SimulatedFight(self._field, generator).play()))
            yield self.played

    def _count(self, outcome: Outcome) -> None:
        self.played += 1
        self._endings[outcome.ending] += 1
        if outcome.ending is not Ending.UNDECIDED:
            self._rounds[outcome.rounds] += 1
        self._falls.update(outcome.fallen)
        self._karma.update(outcome.karma_spent)

    def share(self, ending: Ending) -> float:
        return self._endings[ending] / self.played

    @property
    def margin(self) -> float:
        """To the far end of Wilson's interval, which unlike the usual one is not 0 at 100%."""
        won, slack = self.share(Ending.WON), _Z**2 / self.played
        centre = (won + slack / 2) / (1 + slack)
        reach = sqrt(slack * won * (1 - won) + slack**2 / 4) / (1 + slack)
        return abs(centre - won) + reach

    @property
    def lengths(self) -> dict[int, float]:
        """Of the fights that were decided, the share that took each number of rounds."""
        rounds, decided = self._rounds, self._rounds.total()
        span = range(min(rounds), max(rounds) + 1) if rounds else ()
        return {length: rounds[length] / decided for length in span}

    def falls(self, who: Who) -> float:
        return self._falls[who.id] / self.played

    def karma_spent(self, who: Who) -> float:
        return self._karma[who.id] / self.played
