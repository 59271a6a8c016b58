"""What a flow asks, as frozen data. The dock has one widget for each kind."""

from collections.abc import Callable
from typing import Any, Generic, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from gm_tracker.core.dice.throws import Faces
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.limits import Bounds
from gm_tracker.core.value import Sheet
from gm_tracker.play.questions.keys import Key
from gm_tracker.play.questions.shown import Odds

T = TypeVar("T")
A = TypeVar("A")


def expect(answer: object, kind: type[A]) -> A:
    if not isinstance(answer, kind):
        raise Refusal(Fault.WRONG_KIND_OF_ANSWER)
    return answer


class Question(Struct, Generic[T], frozen=True, kw_only=True):
    key: Key[T]
    """The flow knows it by this, and its answer is stored under it."""
    caption: str = ""
    player: int | None = None
    """The character whose player it is for. None is the GM, who may answer any question."""
    roller: int | None = None
    """Whose roll it is, or is to be. The window shows that sheet meanwhile."""
    id: int = 0
    """What an answer names. It is new each time that the question is opened."""

    def accept(self, answer: object) -> Any:
        """What to keep of an answer. Raises a `Refusal` for one that does not fit."""
        raise NotImplementedError

    def with_default(self, answer: T) -> Self:
        """Offer an answer that was given before."""
        return self

    def still_takes(self, answer: T) -> bool:
        """Say whether a stored answer fits, now that a correction has changed what is asked."""
        return True


class NumberQuestion(Question[int], frozen=True, kw_only=True):
    bounds: Bounds
    note: str = ""
    default: int | None = None

    def accept(self, answer: object) -> int:
        return self.bounds.check(expect(answer, int), self.key)

    def with_default(self, answer: int) -> Self:
        return replace(self, default=answer)


class TextQuestion(Question[str], frozen=True, kw_only=True):
    """Stays open beside the others, and needs no answer."""

    button: str
    text: str = ""

    def accept(self, answer: object) -> str:
        return expect(answer, str).strip()


class SheetQuestion(Question[Sheet], frozen=True, kw_only=True):
    sheet: Sheet
    is_new: bool = False

    def accept(self, answer: object) -> Sheet:
        return expect(answer, type(self.sheet))

    def with_default(self, answer: Sheet) -> Self:
        return replace(self, sheet=answer, is_new=False)


class RethrowQuestion(Question[frozenset[int]], frozen=True, kw_only=True):
    """Which of the dice on the table are thrown again, by their positions."""

    faces: Faces
    sides: int
    plain: frozenset[int]
    best: Callable[[], frozenset[int]]
    """The default for a GM who wants advice. `plain` is the default for one who does not."""
    odds: Callable[[frozenset[int]], Odds]

    def accept(self, answer: object) -> frozenset[int]:
        picked: frozenset[int] = expect(answer, frozenset)
        if not picked or not picked <= set(range(len(self.faces))):
            raise Refusal(Fault.NO_DICE_PICKED)
        return picked

    def with_default(self, answer: frozenset[int]) -> Self:
        picked = answer.intersection(range(len(self.faces)))
        return replace(self, plain=picked, best=lambda: picked) if picked else self

    def still_takes(self, answer: frozenset[int]) -> bool:
        return min(answer) < len(self.faces)


class Approval(Question[bool], frozen=True, kw_only=True):
    """The last dice are in, but the GM has not seen them yet: the tracker threw them."""

    def accept(self, answer: object) -> bool:
        return expect(answer, bool)
