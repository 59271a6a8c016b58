"""Where faces come from. Real dice, tests and the tracker's own throws run the same rules."""

from enum import StrEnum
from random import Random
from typing import NamedTuple, Protocol

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.limits import MOST_DICE

Faces = tuple[int, ...]


class Source(StrEnum):
    TYPED = "typed"
    THROWN = "thrown"
    MIXED = "mixed"
    CALLED = "called"
    AUTOMATIC = "automatic"
    PHONE = "phone"
    PHONE_THROWN = "phone_thrown"
    PHONE_MIXED = "phone_mixed"

    def mixed_with(self, other: "Source") -> "Source":
        """Of a roll whose dice came in two goes."""
        both = {self, other}
        if both <= {Source.TYPED, Source.THROWN, Source.MIXED}:
            return self if self is other else Source.MIXED
        if both <= {Source.TYPED, Source.PHONE}:
            return Source.PHONE
        is_thrown = both <= {Source.THROWN, Source.PHONE_THROWN}
        return Source.PHONE_THROWN if is_thrown else Source.PHONE_MIXED


class Dice(Protocol):
    source: Source

    def throw(self, count: int, sides: int) -> Faces: ...


class Called(NamedTuple):
    """A total that a player worked out, in place of the faces."""

    total: int


Throw = Dice | Called


def check_count(count: int) -> None:
    if not 1 <= count <= MOST_DICE:
        raise Refusal(Fault.DICE_COUNT, count=count, most=MOST_DICE)


def check_called(throw: Throw, most: int) -> None:
    """A total that the dice cannot make is most likely their faces, typed after the `=`."""
    if isinstance(throw, Called) and throw.total > most:
        raise Refusal(Fault.TOTAL_TOO_HIGH, total=throw.total, most=most)


class RandomDice:
    """The tracker's throws: `SystemRandom()` in play, `Random(seed)` to repeat them."""

    source = Source.THROWN

    def __init__(self, generator: Random) -> None:
        self._generator = generator

    def throw(self, count: int, sides: int) -> Faces:
        check_count(count)
        return tuple(self._generator.randint(1, sides) for _ in range(count))


class KnownDice:
    """Faces that already lie on the table, handed out in order."""

    def __init__(self, faces: Faces, source: Source = Source.TYPED) -> None:
        self.faces = faces
        self.source = source
        self._used = 0

    def throw(self, count: int, sides: int) -> Faces:
        check_count(count)
        faces = self.faces[self._used : self._used + count]
        for face in faces:
            if not 1 <= face <= sides:
                raise Refusal(Fault.NO_SUCH_FACE, face=face, sides=sides)
        if len(faces) < count:
            raise Refusal(Fault.TOO_FEW_FACES, given=len(self.faces), needed=self._used + count)
        self._used += count
        return faces

    def check_all_used(self) -> None:
        if self._used < len(self.faces):
            raise Refusal(Fault.TOO_MANY_FACES, given=len(self.faces), needed=self._used)
