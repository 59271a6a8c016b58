"""What the forecast asks of a game: the exact odds of everything that one attack can come to."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar

from gm_tracker.core.dice.chances import Chances
from gm_tracker.core.powers import Harms, Power
from gm_tracker.core.progress import Pausable
from gm_tracker.core.records import Character
from gm_tracker.core.state import State
from gm_tracker.core.value import NamedAttack, Settings, Sheet

T = TypeVar("T")
Wound = Callable[[Sheet, Settings], Sheet]
"""Equal wounds must compare equal, so that what each does to a sheet is worked out once."""


class Cost(NamedTuple):
    """What becomes of one side of an exchange."""

    pays: tuple[tuple[str, int], ...] = ()
    """Points, by their track."""
    wounds: tuple[Wound, ...] = ()
    tallies: tuple[str, ...] = ()
    """Each is counted once more, until the round ends."""
    ends: tuple[str, ...] = ()
    """Conditions, by name."""

    def plus(self, more: "Cost") -> "Cost":
        return Cost(
            self.pays + more.pays,
            self.wounds + more.wounds,
            self.tallies + more.tallies,
            self.ends + more.ends,
        )


FREE = Cost()


def paying(track: str, points: int) -> Cost:
    return Cost(pays=((track, points),)) if points else FREE


class Result(NamedTuple):
    chance: float
    own: Cost = FREE
    theirs: Cost = FREE
    rolled: tuple[object, ...] = ()
    """The rolls and figures that it went by, which use up what lasts for one roll."""
    successes: int = 0
    """It is above nothing if the roll worked."""

    def then(self, following: Iterable["Result"]) -> list["Result"]:
        return [
            Result(
                self.chance * each.chance,
                self.own.plus(each.own),
                self.theirs.plus(each.theirs),
                self.rolled + each.rolled,
                self.successes + each.successes,
            )
            for each in following
        ]


Odds = Pausable[list[Result]]


class Known(Generic[T]):
    """Exact odds are slow, and many pairings come to the same dice."""

    def __init__(self) -> None:
        self._answers: dict[Hashable, T] = {}

    def of(self, key: Hashable, work: Callable[[], Pausable[T]]) -> Pausable[T]:
        if key not in self._answers:
            self._answers[key] = yield from work()
        return self._answers[key]


class Tactics(Protocol):
    """One is made for each forecast. The states that it is given hold only those concerned."""

    reserve: str
    """The track whose spending is reported."""

    def lacking(self, character: Character) -> Sequence[str]:
        """Name the traits that a fight needs, and its sheet lacks."""

    def endurance(self, sheet: Sheet, settings: Settings) -> int:
        """Say how much it can yet take. A loss is a fall in this."""

    def injuries(self, sheet: Sheet) -> Hashable:
        """Give all that wounds change, so that spending does not have a loss worked out anew."""

    def as_roller(self, sheet: Sheet, settings: Settings) -> Hashable:
        """Give as much of its wounds and spending as changes its own rolls."""

    def as_target(self, sheet: Sheet, settings: Settings) -> Hashable:
        """Give the same for an attack on it."""

    def initiative(self, state: State, character: Character) -> Pausable[Chances]: ...

    def at_turn(self, state: State, character: Character) -> Odds:
        """Give what the game's own rules may cost it as its turn begins."""

    def weapons(self, state: State, character: Character) -> Sequence[NamedAttack]: ...

    def attack(
        self, state: State, attacker: Character, target: Character, weapon: NamedAttack
    ) -> Odds:
        """This and the two below raise a `Refusal` for what the rules do not allow."""

    def power_roll(
        self, state: State, user: Character, target: Character, power: Power
    ) -> Odds: ...

    def power_blow(
        self, state: State, user: Character, target: Character, harm: Harms, amount: int
    ) -> Odds: ...
