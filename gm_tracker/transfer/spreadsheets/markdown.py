"""Markdown's tables, and its marks of emphasis."""

import re
from collections.abc import Sequence

from gm_tracker.core.limits import MOST_COLUMNS
from gm_tracker.core.progress import Reporter, unwatched, watched
from gm_tracker.transfer.spreadsheets.grid import Budget, Grid

_RULE = re.compile(r" *\|? *:?-+:? *(?:\| *:?-+:? *)*\|? *")
_BAR = re.compile(r"(?<!\\)\|")
# Stars that stand by themselves are dots, as in `Strength ***`.
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,3}|`)(?=[^\s*_])([^*`]{1,200}?)(?<=\S)\1(?![\w*])")
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_LONGEST_RULE = 10_000


def plain(text: str) -> str:
    return _EMPHASIS.sub(r"\2", text)


def is_rule(line: str) -> bool:
    """The line under a table's header."""
    is_likely = "|" in line and "-" in line and len(line) < _LONGEST_RULE
    return is_likely and bool(_RULE.fullmatch(" ".join(line.split())))


def cells_of(line: str) -> list[str]:
    inner = line.strip().removeprefix("|")
    inner = inner if inner.endswith("\\|") else inner.removesuffix("|")
    cells = _BAR.split(inner, MOST_COLUMNS)
    return [_BREAK.sub("\n", plain(cell)).replace("\\|", "|").strip() for cell in cells]


def read_tables(lines: Sequence[str], progress: Reporter = unwatched) -> list[Grid]:
    """Their rows are numbered as the lines are."""
    grids, budget, is_inside = list[Grid](), Budget(), False
    for number, line in enumerate(watched(lines, progress), 1):
        if "|" in line and number < len(lines) and is_rule(lines[number]):
            grids.append(Grid(budget=budget))
            is_inside = True
        is_inside = is_inside and "|" in line
        if is_inside and not is_rule(line):
            cells = cells_of(line)
            grids[-1].widths[number] = len(cells)
            for column, cell in enumerate(cells):
                grids[-1].put(number, column, cell)
    return grids
