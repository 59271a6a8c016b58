"""The odds that go with a question."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple, Protocol


class Plot(NamedTuple):
    title: str
    chances: Mapping[int, Fraction | float]
    """Lowest value first."""
    marks: Sequence[int] = ()
    """Thresholds, in rising order."""
    is_open_ended: bool = False
    """Whether the last value stands for that or more."""


class Odds(Protocol):
    """A value, so that equal odds are not worked out again. Each method yields None to pause."""

    def lines(self) -> Iterator[str | None]:
        """Each text replaces the one before, so that quick figures need not wait for slow ones."""

    def plot(self) -> Iterator[Plot | None]: ...
