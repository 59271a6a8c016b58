"""Sharing a table's width between its columns."""

from collections.abc import Collection, Sequence
from typing import Protocol

from gm_tracker.ui.widgets import theme

_SQUEEZED = 0.64


class Sized(Protocol):
    @property
    def width(self) -> int: ...

    @property
    def drawn(self) -> int:
        """The part of `width` that holds no text, and so does not grow with the text size."""

    @property
    def stretches(self) -> bool: ...

    @property
    def gives_way(self) -> int:
        """In a narrow table, the highest is hidden first. 0 never is."""


def _full(column: Sized) -> int:
    return column.drawn + theme.px(column.width - column.drawn)


def full_width(columns: Sequence[Sized]) -> int:
    return sum(map(_full, columns))


def column_widths(columns: Sequence[Sized], room: int, unused: Collection[int] = ()) -> list[int]:
    """0 for those that give way, which they do once the stretching ones have been squeezed."""
    full = list(map(_full, columns))
    least = [
        round(width * _SQUEEZED) if column.stretches else width
        for column, width in zip(columns, full, strict=True)
    ]
    shown = [at for at in range(len(columns)) if at not in unused]
    for rank in sorted({column.gives_way for column in columns} - {0}, reverse=True):
        if sum(least[at] for at in shown) > room:
            shown = [at for at in shown if columns[at].gives_way != rank]
    widths = [width if at in shown else 0 for at, width in enumerate(full)]
    stretching = [at for at in shown if columns[at].stretches]
    spare, weight = room - sum(widths), sum(full[at] for at in stretching)
    for at in stretching:
        share = spare * full[at] // weight
        widths[at] = max(widths[at] + share, 1)
        spare, weight = spare - share, weight - full[at]
    return widths
