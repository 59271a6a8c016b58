"""What each pairing can come to. The rules are asked once, and every fight draws on the answer."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import accumulate
from typing import Generic, NamedTuple, TypeVar

from gm_tracker.core.conditions import Effect
from gm_tracker.core.errors import Refusal
from gm_tracker.core.fight import conditions, order
from gm_tracker.core.forecast import powers
from gm_tracker.core.forecast.stances import Stance, Stances
from gm_tracker.core.forecast.tactics import FREE, Cost, Known, Result, Wound
from gm_tracker.core.powers import Power
from gm_tracker.core.progress import Pausable
from gm_tracker.core.state import Draft, State
from gm_tracker.core.value import NamedAttack, Settings, Sheet, Value

T = TypeVar("T")
Rank = tuple[int, ...]
_HARMLESS = 1e-6
"""This is the threat of one who can hurt nobody, and must still be beaten."""


class Table(Generic[T]):
    def __init__(self, chances: Mapping[T, float]) -> None:
        self._outcomes, self._limits = list(chances), list(accumulate(chances.values()))[:-1]

    def draw(self, luck: float) -> T:
        """`luck` is from 0 to 1."""
        return self._outcomes[bisect(self._limits, luck)]


class Move:
    """One attack or power on one kind of target. It draws what each side is left with."""

    def __init__(self, means: NamedAttack | Power, results: Iterable[Result]) -> None:
        costs = defaultdict[tuple[Cost, Cost], float](float)
        self.wounds = defaultdict[tuple[Wound, ...], float](float)
        for each in results:
            if each.chance:
                costs[each.own, each.theirs] += each.chance
                self.wounds[each.theirs.wounds] += each.chance
        self.means, self.draw = means, Table(costs).draw


class Choice(NamedTuple):
    move: Move | None
    """It is None if nothing can hurt that target."""
    share: float
    """The loss to expect, out of all that the target can yet take."""


class _Recurs(Value, frozen=True):
    effects: tuple[Effect, ...]
    cast: Stances

    def __call__(self, sheet: Sheet, settings: Settings) -> Sheet:
        for effect in self.effects:
            sheet = self.cast.game.recur(sheet, effect, settings)
        return sheet


class Tables:
    """A fight looks in the public dictionaries first, and calls only for what they lack."""

    def __init__(self, cast: Stances, party: Sequence[Stance]) -> None:
        self.cast, self._tactics, self._party = cast, cast.tactics, party
        self.choices: dict[int, dict[Stance, Choice]] = defaultdict(dict)
        self.urgencies: dict[int, dict[Stance, float]] = defaultdict(dict)
        """Both are by the attacker as a roller, then by its target."""
        self.ranks: dict[tuple[int, int | None], Table[Rank]] = {}
        self.upkeeps: dict[Stance, Table[Stance] | None] = {}
        self._attacks, self._powers = Known[list[Move]](), Known[list[Move]]()
        self._threats, self._at_turn = Known[float](), Known[list[Result]]()

    def choose(self, attacker: Stance, target: Stance) -> Pausable[Choice]:
        """Take the best expected loss. Among equals, an attack goes before a power."""
        known = self.choices[attacker.as_roller]
        if target not in known:
            key = attacker.as_roller, target.as_target
            moves = yield from self._attacks.of(key, partial(self._by_attack, attacker, target))
            if attacker.powers:
                work = partial(self._by_power, attacker, target)
                moves = moves + (yield from self._powers.of((key, target.as_roller), work))
            best = Choice(None, 0)
            for move in moves:
                if (share := self._loss(move, target) / target.endurance) > best.share:
                    best = Choice(move, share)
            known[target] = best
        return known[target]

    @staticmethod
    def _loss(move: Move, target: Stance) -> float:
        return sum(chance * target.loss(wounds) for wounds, chance in move.wounds.items())

    def urgency(self, attacker: Stance, target: Stance) -> Pausable[float]:
        """It is highest for the enemy whose threat is soonest removed."""
        share = (yield from self.choose(attacker, target)).share
        threat = yield from self._threats.of(target.as_roller, partial(self._threat, target))
        self.urgencies[attacker.as_roller][target] = share * threat
        return share * threat

    def _threat(self, enemy: Stance) -> Pausable[float]:
        threat = _HARMLESS
        for each in self._party:
            threat += (yield from self.choose(enemy, each)).share
        return threat

    def _by_attack(self, attacker: Stance, target: Stance) -> Pausable[list[Move]]:
        (state, (own, theirs)), moves = self.cast.alone(attacker, target), []
        for weapon in self._tactics.weapons(state, own):
            with suppress(Refusal):
                results = yield from self._tactics.attack(state, own, theirs, weapon)
                moves.append(Move(weapon, _using_up(state, results)))
            yield
        return moves

    def _by_power(self, user: Stance, target: Stance) -> Pausable[list[Move]]:
        moves = []
        for power, use in user.powers:
            state, (own, theirs) = self.cast.alone(user.after(powers.price(use)), target)
            with suppress(Refusal):
                results = yield from powers.odds(self._tactics, state, own, theirs, power)
                moves.append(Move(power, _using_up(state, results)))
        return moves

    def rank(self, stance: Stance, given: int | None) -> Pausable[Table[Rank]]:
        """Give its place in the order, by an initiative that is `given` or else rolled."""
        state, (own,) = self.cast.alone(stance)
        chances = (
            {given: 1} if given is not None else (yield from self._tactics.initiative(state, own))
        )
        ranks = defaultdict[Rank, float](float)
        for total, chance in chances.items():
            ranks[order.rank(state, (own.id,), {own.id: total})] += float(chance)
        self.ranks[stance.as_roller, given] = Table(ranks)
        return self.ranks[stance.as_roller, given]

    def upkeep(self, stance: Stance) -> Pausable[Table[Stance] | None]:
        """Give what the start of its turn can make of it, or None if that changes nothing."""
        due = tuple(each for each in stance.effects if each.number in self.cast.game.recurring)
        begun = stance.after(Cost(wounds=(_Recurs(due, self.cast),))) if due else stance
        results = [Result(1)]
        if begun.is_standing:
            results = yield from self._at_turn.of(begun.as_roller, partial(self._own_rolls, begun))
        ends = defaultdict[Stance, float](float)
        for each in results:
            ends[begun if each.own == FREE else begun.after(each.own)] += each.chance
        self.upkeeps[stance] = None if ends.keys() == {stance} else Table(ends)
        return self.upkeeps[stance]

    def _own_rolls(self, stance: Stance) -> Pausable[list[Result]]:
        state, (own,) = self.cast.alone(stance)
        return self._tactics.at_turn(state, own)


def _using_up(state: State, results: list[Result]) -> list[Result]:
    """Add to each result the conditions for one roll that it ends."""
    if not any(
        each.is_for_one_roll for member in state.present for each in state.conditions(member)
    ):
        return results

    def with_endings(result: Result) -> Result:
        conditions.use_up(draft := Draft(state), result.rolled)
        own, theirs = (
            Cost(ends=tuple(e.name for e in state.conditions(n) if e not in draft.conditions(n)))
            for n in state.present
        )
        return result._replace(own=result.own.plus(own), theirs=result.theirs.plus(theirs))

    return list(map(with_endings, results))
