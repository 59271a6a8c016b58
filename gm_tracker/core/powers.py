"""Powers as a sheet keeps them: what one costs, who rolls for it, and what comes of it."""

from enum import StrEnum

from gm_tracker.core.conditions import Condition
from gm_tracker.core.dice.formulas import Formula, Term
from gm_tracker.core.limits import AMOUNT
from gm_tracker.core.value import Sheet, Value


class DeedKind(StrEnum):
    DISCIPLINE = "discipline"
    SERVITOR = "servitor"
    OTHER = "other"


class Contest(StrEnum):
    OWN = "own"
    """The user rolls against a number."""
    TRAIT = "trait"
    """The user rolls against a trait of each target."""
    RESISTED = "resisted"
    """Each target rolls, and the power works on those who fail."""
    OPPOSED = "opposed"


Terms = tuple[str | int, ...]
"""What is rolled: traits by their keys, or bare numbers."""


class PowerRoll(Value, frozen=True):
    contest: Contest
    own: Terms = ()
    theirs: Terms = ()
    number: int = 0
    """The game's difficulty."""


class Span(StrEnum):
    ROUNDS = "rounds"
    SCENE = "scene"
    USERS_TURN = "users_turn"
    """Until the user's next turn starts."""
    BEARERS_TURN = "bearers_turn"
    """Until the bearer's turn ends."""
    BEARERS_NEXT_TURN = "bearers_next_turn"
    USERS_NEXT_TURN = "users_next_turn"
    """These two last until that one's next turn ends."""
    ROUND = "round"
    ONE_ROLL = "one_roll"
    REMOVED = "removed"


class _Outcome(Value, frozen=True, kw_only=True, tag_field="gives"):
    on_failure: bool = False
    on_user: bool = False


class Imposes(_Outcome, frozen=True, kw_only=True, tag="condition"):
    """An attack that a power grants comes with a condition, which gives it its duration."""

    condition: Condition
    span: Span = Span.SCENE
    rounds: int = 1


class Measured(_Outcome, frozen=True, kw_only=True):
    """It comes to its `amount`, with what its `dice` show, and perhaps the roll's successes."""

    kind: str
    """One of the game's `harms` or `healings`."""
    amount: int
    dice: tuple[Term, ...] = ()
    adds_successes: bool = False

    @property
    def formula(self) -> Formula:
        return Formula(self.dice, self.amount)

    def dealt(self, total: int, successes: int) -> int:
        """`total` is what its formula came to."""
        return AMOUNT.clamp(total + max(successes, 0) * self.adds_successes)


class Harms(Measured, frozen=True, kw_only=True, tag="damage"):
    ranged: bool = False


class Heals(Measured, frozen=True, kw_only=True, tag="healing"):
    pass


class Summoned(Value, frozen=True):
    """This copy of a creature serves in a campaign whose library has none of its name."""

    name: str
    sheet: Sheet | None
    alias: str = ""


class Summons(_Outcome, frozen=True, kw_only=True, tag="servitor"):
    """Some join the user: a `creature`, or else someone with the power's name and statistics."""

    on_user: bool = True
    creature: Summoned | None = None
    count: int = 1


Outcome = Imposes | Harms | Heals | Summons


class Use(Value, frozen=True, kw_only=True):
    action: str | None = None
    price: dict[str, int] = {}
    """By the track that it is paid from."""
    roll: PowerRoll | None = None
    outcomes: tuple[Outcome, ...] = ()

    @property
    def has_targets(self) -> bool:
        is_contested = self.roll is not None and self.roll.contest is not Contest.OWN
        return is_contested or not all(each.on_user for each in self.outcomes)

    @property
    def needs_statistics(self) -> bool:
        return any(isinstance(each, Summons) and not each.creature for each in self.outcomes)


class Power(Value, frozen=True):
    name: str
    note: str = ""
    statistics: Sheet | None = None
    """A Servitor's."""
    sort: DeedKind = DeedKind.DISCIPLINE
    use: Use | None = None
    """None for one that is only a name so far. Using it then asks."""
