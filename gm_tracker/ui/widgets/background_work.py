"""Long work done a slice at a time between events. A thread would fight them for the GIL."""

from collections.abc import Callable, Iterator
from time import perf_counter
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, QTimer

T = TypeVar("T")
_SLICE_SECONDS = 0.010


class BackgroundWork(Generic[T]):
    """After each slice, `show` is given the latest step that was not None."""

    def __init__(self, owner: QObject, show: Callable[[T], object]) -> None:
        self._show = show
        self._steps: Iterator[T | None] = iter(())
        self._timer = QTimer(owner, interval=0)
        self._timer.timeout.connect(self._slice)

    @property
    def is_running(self) -> bool:
        return self._timer.isActive()

    def start(self, steps: Iterator[T | None]) -> None:
        """Drops any earlier work. Work that fits in one slice is shown before this returns."""
        self._steps = steps
        self._timer.start()
        self._slice()

    def stop(self) -> None:
        self._timer.stop()
        self._steps = iter(())

    def _slice(self) -> None:
        deadline, latest = perf_counter() + _SLICE_SECONDS, None
        for step in self._steps:
            latest = latest if step is None else step
            if perf_counter() > deadline:
                break
        else:
            self.stop()
        if latest is not None:
            self._show(latest)
