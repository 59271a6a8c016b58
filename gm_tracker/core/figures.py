"""A number as effects leave it. Rolls keep these, so that the log can give their working."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from gm_tracker.core.limits import Bounds
from gm_tracker.core.records import Who
from gm_tracker.core.value import Cover, Labelled, Value


class Influence(Value, Labelled, frozen=True):
    """A condition on one bearer, as the cause of a change."""

    bearer: int
    name: str
    builtin: bool = False
    is_secret: bool = False

    def relabelled(self, cover: Cover) -> "Influence":
        return self if self.builtin else replace(self, name=cover(self.name))


Ignored = tuple[Influence, ...]
"""The conditions that the GM has switched off for a roll."""


class Modifier(Value, frozen=True):
    influence: Influence
    amount: int
    is_off: bool = False


class Figure(Value, frozen=True):
    who: Who
    number: str
    """What it is, by the game's key."""
    base: int
    modifiers: tuple[Modifier, ...]
    least: int
    most: int

    @property
    def _unbounded(self) -> int:
        return self.base + sum(each.amount for each in self.modifiers if not each.is_off)

    @property
    def value(self) -> int:
        return max(self.least, min(self.most, self._unbounded))

    @property
    def change(self) -> int:
        return self.value - self.base

    @property
    def is_stopped(self) -> bool:
        """Whether its effects would take it past a bound."""
        return self.value != self._unbounded

    def ignoring(self, ignored: Collection[Influence]) -> "Figure":
        if not self.modifiers:
            return self
        switched = (replace(each, is_off=each.influence in ignored) for each in self.modifiers)
        return replace(self, modifiers=tuple(switched))


def figure(
    who: Who, number: str, base: int, modifiers: Iterable[Modifier], bounds: Bounds
) -> Figure:
    """The bounds hold back effects, and never a sheet's own number."""
    return Figure(
        who, number, base, tuple(modifiers), min(bounds.least, base), max(bounds.most, base)
    )


def if_affected(figure: Figure) -> Figure | None:
    return figure if figure.modifiers else None


def affected(*figures: Figure | None) -> tuple[Figure, ...]:
    """Those worth keeping with a roll."""
    return tuple(each for each in figures if each and each.modifiers)


def influences(figures: Iterable[Figure], are_off: bool | None = None) -> tuple[Influence, ...]:
    """Each once: all of them, or only those that are off, or on."""
    modifiers = (modifier for each in figures for modifier in each.modifiers)
    return tuple(
        dict.fromkeys(each.influence for each in modifiers if are_off in (None, each.is_off))
    )
