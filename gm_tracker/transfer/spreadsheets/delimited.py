"""CSV, TSV and pasted cells."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from gm_tracker.core.errors import Refusal
from gm_tracker.core.limits import LARGEST_IMPORT, MOST_COLUMNS
from gm_tracker.core.progress import Reporter, unwatched
from gm_tracker.text.imports import ImportFault
from gm_tracker.transfer.spreadsheets.grid import Grid, column_letters

HeaderScore = Callable[[Iterable[str]], int]
"""How many of a row's cells are titles that some game knows."""

_DELIMITERS = "\t;,|"
_SAMPLE_ROWS, _SAMPLE_SIZE = 60, 100_000
_DECLARED = re.compile(r'"?sep=(.)"?[\r\n]', re.IGNORECASE)
# Excel pads a row with empty cells as far as any was ever formatted, up to its last column.
_WIDEST_PADDING = 16_384


def _rows(text: str, delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    csv.field_size_limit(LARGEST_IMPORT)
    return csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict
    )


def _delimiter(text: str, score: HeaderScore) -> str:
    if declared := _DECLARED.match(text):
        return declared[1] if declared[1] in _DELIMITERS else ","

    def merit(delimiter: str) -> tuple[int, int]:
        rows = list(islice(_rows(text[:_SAMPLE_SIZE], delimiter), _SAMPLE_ROWS))
        widths = sorted(len(row) for row in rows if any(row)) or [0]
        down = score(next(filter(None, row[:-1]), "") for row in rows)
        across = (score(row[:MOST_COLUMNS]) for row in rows)
        return max(down, *across, 0), widths[len(widths) // 2]

    return max(_DELIMITERS, key=merit)


def _with_nicknames_quoted(text: str, delimiter: str) -> str:
    """Spreadsheets copy `"Lucky" Sam` as it is. A quoted cell ends with its closing mark."""
    ends = rf"{re.escape(delimiter)}\r\n"
    whole = rf'"(?:[^"]++|"")*+" *(?![^{ends}])'
    cells = re.compile(rf'(?<![^{ends}]) *+(?:{whole}|("[^"{ends}]*+"[^{ends}]*+))')
    return cells.sub(
        lambda cell: '"{}"'.format(cell[1].replace('"', '""')) if cell[1] else cell[0], text
    )


def _check_quotes(text: str, delimiter: str) -> None:
    """A quote that is never closed swallows the rows after it, and the reader would not say."""
    # Spaces after a closing quote are harmless, though a strict reader stops at them.
    tidy = re.sub(rf'" +(?=[{re.escape(delimiter)}\r\n]|$)', '"', text)
    whole = 0
    try:
        for _row in _rows(tidy, delimiter, strict=True):
            whole += 1
    except csv.Error:
        raise Refusal(ImportFault.OPEN_QUOTE, row=whole + 1) from None


def first_rows(text: str, score: HeaderScore) -> Grid:
    """Enough to tell a table from prose by, and never refused."""
    grid, rows = Grid(), _rows(text[:_SAMPLE_SIZE], _delimiter(text, score))
    for number, cells in enumerate(islice(rows, _SAMPLE_ROWS), 1):
        for column, cell in enumerate(cells[:MOST_COLUMNS]):
            grid.put(number, column, cell)
    return grid


def read_text(text: str, score: HeaderScore, progress: Reporter = unwatched) -> Grid:
    delimiter = _delimiter(text, score)
    text = _with_nicknames_quoted(text, delimiter) if '"' in text else text
    # A row of millions of cells must be refused before it becomes a list of them.
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if line.count(delimiter) > _WIDEST_PADDING and '"' not in line:
            raise Refusal(
                ImportFault.TOO_MANY_COLUMNS, cell=f"{column_letters(MOST_COLUMNS)}{number}"
            )
    grid = Grid(ends_abruptly=not text.endswith(("\n", "\r")))
    lines = max(text.count("\n"), text.count("\r")) + 1
    for number, cells in enumerate(_rows(text, delimiter), 1):
        if number % 200 == 0:
            progress(number, lines)
        if any(cells) and not (number == 1 and _DECLARED.match(text)):
            grid.widths[number] = len(cells)
            for column, cell in enumerate(cells):
                if cell:
                    grid.put(number, column, cell)
    _check_quotes(text, delimiter)
    return grid
