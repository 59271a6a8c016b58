"""Long work reports on itself, or pauses often, so that the window can take keys meanwhile."""

from collections.abc import Callable, Generator, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")
Reporter = Callable[[int, int], None]
"""It is given how much is done, and out of how much. Raising from it cancels the work."""

_EVERY = 10


def unwatched(done: int, total: int) -> None:
    pass


def watched(items: Sequence[T], progress: Reporter) -> Iterator[T]:
    for done, item in enumerate(items):
        if done % _EVERY == 0:
            progress(done, len(items))
        yield item


Pausable = Generator[None, None, T]
"""Yields wherever it may be paused or dropped, and returns its answer."""


def finish(work: Pausable[T]) -> T:
    while True:
        try:
            next(work)
        except StopIteration as stop:
            answer: T = stop.value
            return answer
