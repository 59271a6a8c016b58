"""One sheet's cells. Only those that hold something are kept."""

import unicodedata
from dataclasses import dataclass, field

from gm_tracker.core.errors import Refusal
from gm_tracker.core.limits import LARGEST_IMPORT, MOST_COLUMNS, MOST_ROWS
from gm_tracker.text.imports import ImportFault

# A header and a title do not count against the limit on rows.
_HEADING_ROWS = 50
MOST_CELLS = MOST_ROWS * 50
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a"))


class Unreadable(str):
    """A cell that shows no value of its own: an error, or a formula never worked out."""


class Date(str):
    """A cell that the spreadsheet took for a date or a time, as it does with 9/12."""


def visible(text: str) -> str:
    if text.isascii() and "\x1a" not in text:
        return text
    return unicodedata.normalize("NFC", text).translate(_INVISIBLE)


def column_letters(column: int) -> str:
    higher, last = divmod(column, 26)
    return (column_letters(higher - 1) if higher else "") + chr(ord("A") + last)


@dataclass
class Budget:
    """Shared by a workbook's sheets. Repeated cells and shared strings count each time."""

    cells: int = MOST_CELLS
    characters: int = LARGEST_IMPORT

    def spend(self, text: str) -> None:
        self.cells -= 1
        self.characters -= len(text)
        if self.cells < 0 or self.characters < 0:
            raise Refusal(ImportFault.UNPACKS_TOO_LARGE)


@dataclass
class Grid:
    name: str = ""
    budget: Budget = field(default_factory=Budget)
    rows: dict[int, dict[int, str]] = field(default_factory=dict)
    """Rows count from 1, as a spreadsheet shows them, and columns from 0."""
    widths: dict[int, int] = field(default_factory=dict)
    """In a text file, how many cells each row has, empty ones too."""
    ends_abruptly: bool = False
    is_turned: bool = False
    """Whether the file has these rows as its columns."""
    lines: dict[tuple[int, int | None], dict[int, str]] = field(default_factory=dict)
    """For prose, what each line gave to each cell. A row's first is under the column None."""

    def put(self, row: int, column: int, text: str) -> None:
        if type(text) is str:
            text = visible(text).strip().replace("\r\n", "\n").replace("\r", "\n")
        if not text:
            return
        if column >= MOST_COLUMNS:
            raise Refusal(ImportFault.TOO_MANY_COLUMNS, cell=f"{column_letters(column)}{row}")
        if row > MOST_ROWS + _HEADING_ROWS:
            raise Refusal(ImportFault.TOO_MANY_ROWS, row=row)
        self.budget.spend(text)
        self.rows.setdefault(row, {})[column] = text

    def line_of(self, row: int, column: int | None = None, text: str = "") -> int | None:
        """In prose. A list may be spread over several, and then it is the one with `text`."""
        lines = self.lines.get((row, column)) or self.lines.get((row, None), {})
        return min(lines, key=lambda line: text not in lines[line], default=None)

    def turned(self) -> "Grid":
        grid = Grid(self.name, is_turned=True)
        for row, cells in sorted(self.rows.items()):
            for column, text in cells.items():
                grid.rows.setdefault(column + 1, {})[row - 1] = text
        return grid

    def fill_down(self, row: int, column: int, last_row: int) -> None:
        """A cell that is merged down its column is meant for each of those rows."""
        if text := self.rows.get(row, {}).get(column):
            for below in range(row + 1, min(last_row, MOST_ROWS + _HEADING_ROWS) + 1):
                self.budget.spend("")
                if below in self.rows:
                    self.put(below, column, text)
