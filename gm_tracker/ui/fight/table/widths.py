"""Sharing a table's width between its columns."""

from collections.abc import Sequence

from gm_tracker.ui.fight.table.cells import Column
from gm_tracker.ui.widgets import theme

_SQUEEZED = 0.64


def column_widths(columns: Sequence[Column], room: int) -> list[int]:
    """0 for those that give way, which they do once the stretching ones have been squeezed."""
    full = [column.drawn + theme.px(column.width - column.drawn) for column in columns]
    least = [
        round(width * _SQUEEZED) if column.stretches else width
        for column, width in zip(columns, full, strict=True)
    ]
    shown = list(range(len(columns)))
    for rank in sorted({column.gives_way for column in columns} - {0}, reverse=True):
        if sum(least[at] for at in shown) > room:
            shown = [at for at in shown if columns[at].gives_way != rank]
    if sum(least[at] for at in shown) > room:
        return full  # It must scroll sideways after all, so every column may as well be there.
    widths = [width if at in shown else 0 for at, width in enumerate(full)]
    stretching = [at for at in shown if columns[at].stretches]
    spare, weight = room - sum(widths), sum(full[at] for at in stretching)
    for at in stretching:
        share = spare * full[at] // weight
        widths[at] += share
        spare, weight = spare - share, weight - full[at]
    return widths
