"""How long work reports on itself. Raising from the callback cancels the work."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")
Reporter = Callable[[int, int], None]
"""Is given how much is done, and out of how much."""

_EVERY = 10


def unwatched(done: int, total: int) -> None:
    pass


def watched(items: Sequence[T], progress: Reporter) -> Iterator[T]:
    for done, item in enumerate(items):
        if done % _EVERY == 0:
            progress(done, len(items))
        yield item
