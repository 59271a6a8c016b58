"""Dice and odds as they are shown, whoever draws them."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple, Protocol

from msgspec import Struct


class Die(NamedTuple):
    face: int | None
    """None for one that is still to be typed."""
    sides: int
    lit: bool = True
    special: bool = False
    """Drawn in another colour and shape, as Beast dice are."""
    picked: bool = False


class Shown(Struct, frozen=True):
    dice: tuple[Die, ...]
    working: str
    """The sum and its verdict."""
    verdict: str = ""
    """The same in a word or two, for a line among several."""


class Plot(Struct, frozen=True):
    title: str
    chances: Mapping[int, Fraction | float]
    """Lowest value first."""
    marks: Sequence[int] = ()
    """Thresholds, in rising order."""
    is_open_ended: bool = False
    """Whether the last value stands for that or more."""


class Odds(Protocol):
    """A value, so that equal odds are not worked out again. Each method yields None to pause."""

    def plain(self) -> "Odds":
        """Leave out what Karma or Willpower would add."""

    def lines(self) -> Iterator[str | None]:
        """Each text replaces the one before, so that quick figures need not wait for slow ones."""

    def plot(self) -> Iterator[Plot | None]: ...
