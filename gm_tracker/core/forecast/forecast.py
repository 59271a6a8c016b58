"""A fight's likely course, from playing it out many times."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from math import sqrt
from random import Random

from gm_tracker.core.characters import cast
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight.targets import are_alike, is_enemy
from gm_tracker.core.forecast.playing import Ending, Lineup, Playing, fighters
from gm_tracker.core.forecast.stances import Stance, Stances
from gm_tracker.core.forecast.tables import Move, Tables
from gm_tracker.core.forecast.tactics import Tactics
from gm_tracker.core.powers import Power
from gm_tracker.core.records import Side
from gm_tracker.core.state import Draft, State
from gm_tracker.core.value import NamedAttack

FIGHTS, FIGHTS_FOR_WHAT_IF = 2000, 1000
_MORE_OR_FEWER = 2
_Z = 1.96  # 95 times in 100


class Figures:
    """These are of the fights so far, and mean something once `played` is above 0."""

    def __init__(self, lineup: Lineup, tables: Tables) -> None:
        self._lineup, self._tables, self.played = lineup, tables, 0
        self._endings, self._rounds = Counter[Ending](), Counter[int]()
        self._ends, self._uses = Counter[tuple[int, Stance]](), Counter[tuple[int, Move]]()
        self._party = [member for member, each in lineup.stances.items() if not each.is_enemy]

    def run(self, generator: Random, fights: int) -> Iterator[bool | None]:
        """It yields None within a fight, and True after each."""
        for _ in range(fights):
            playing = Playing(self._lineup, self._tables, generator, self._uses)
            ending = yield from playing.play()
            self.played += 1
            self._endings[ending] += 1
            if ending is not Ending.UNDECIDED:
                self._rounds[playing.rounds] += 1
            self._ends.update([(member, playing.stances[member]) for member in self._party])
            yield True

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

    @property
    def falls(self) -> dict[int, float]:
        """Give the chance of each on the party's side to be down at the end."""
        return self._means(lambda member, end: not end.is_standing)

    @property
    def spent(self) -> dict[int, float]:
        """Give what each of them spends of its Karma or Willpower, on average."""
        start = self._lineup.stances
        return self._means(lambda member, end: max(start[member].reserve - end.reserve, 0))

    def _means(self, value: Callable[[int, Stance], int]) -> dict[int, float]:
        sums = dict.fromkeys(self._party, 0)
        for (member, end), times in self._ends.items():
            sums[member] += times * value(member, end)
        return {member: total / self.played for member, total in sums.items()}

    @property
    def uses(self) -> list[tuple[int, NamedAttack | Power, float]]:
        """Give who used what, and how often in a fight. One means can be listed many times."""
        return [(who, move.means, n / self.played) for (who, move), n in self._uses.items()]


class Forecast:
    def __init__(self, state: State, tactics: Tactics, varied: int | None = None) -> None:
        """The number of those who are like `varied` is varied, unless it is of the party."""
        standing = [each for each in fighters(state) if state.can_act(each.id)]
        if len(set(map(is_enemy, standing))) < 2:
            raise Refusal(Fault.ONE_SIDED)
        for each in fighters(state):
            if traits := tactics.lacking(each):
                raise Refusal(Fault.UNFINISHED_SHEET, name=each.name, traits=", ".join(traits))
        self.state, self.reserve, stances = state, tactics.reserve, Stances(state, tactics)
        lineup = Lineup(state, stances)
        party = (lineup.stances[each.id] for each in standing if not is_enemy(each))
        self._tables = Tables(stances, list(dict.fromkeys(party)))
        self.figures = Figures(lineup, self._tables)
        creatures = (each for each in standing if each.side is not Side.PARTY)
        self.varied = next((each for each in creatures if each.id == varied), None)
        self.kin = [each.id for each in standing if self.varied and are_alike(each, self.varied)]
        self.is_done = False
        self.what_if: dict[int, Figures] = {}
        """It is by how many of them there are, and has a count once that has been played."""

    def run(self, generator: Random, fights: int = FIGHTS) -> Iterator[bool | None]:
        yield from self.figures.run(generator, fights)
        for count in self._counts():
            with suppress(Refusal):  # The fight may be full.
                figures = self.figures
                if count != len(self.kin):
                    figures = Figures(Lineup(self._with(count), self._tables.cast), self._tables)
                    yield from figures.run(generator, min(fights, FIGHTS_FOR_WHAT_IF))
                self.what_if[count] = figures
        self.is_done = True
        yield True

    def _counts(self) -> range:
        now = len(self.kin)
        return range(max(now - _MORE_OR_FEWER, 0), now + _MORE_OR_FEWER + 1) if now else range(0)

    def _with(self, count: int) -> State:
        assert self.varied
        draft = Draft(self.state)
        if self.kin[count:]:
            cast.remove(draft, self.kin[count:])
        for _ in range(count - len(self.kin)):
            cast.duplicate(draft, [self.varied.id])
        return draft
