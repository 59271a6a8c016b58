"""Long sums that pause often, so that a window can take keys between their steps."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")

Pausable = Generator[None, None, T]
"""Yields wherever it may be paused or dropped, and returns its answer."""


def finish(work: Pausable[T]) -> T:
    while True:
        try:
            next(work)
        except StopIteration as stop:
            answer: T = stop.value
            return answer
