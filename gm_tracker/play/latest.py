"""Keeping what was worked out last, since a key asks for the same thing several times."""

from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class Latest(Generic[T]):
    """One result, for as long as its source is equal."""

    def __init__(self) -> None:
        self._known: tuple[object, T] | None = None

    def of(self, source: object, work: Callable[[], T]) -> T:
        if self._known is None or self._known[0] != source:
            self._known = (source, work())
        return self._known[1]
