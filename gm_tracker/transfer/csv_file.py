"""CSV that spreadsheets open as text, in the right encoding."""

import csv
import io
import re
from collections.abc import Iterable

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def guarded(text: str) -> str:
    """Text that a spreadsheet will not run as a formula. `unguarded` reverses it."""
    is_number = re.fullmatch(r"-[0-9]+", text)
    return f"'{text}" if text.lstrip("'").startswith(_FORMULA_STARTS) and not is_number else text


def unguarded(text: str) -> str:
    if text[:1] == "'" and text.lstrip("'").startswith(_FORMULA_STARTS):
        return text[1:]
    # The other way to keep a cell as text in Excel.
    return text[2:-1] if re.fullmatch(r'="[^"]+"', text) else text


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    out = io.StringIO()
    # Every cell is quoted, so that French Excel cannot split one at a semicolon into a formula.
    csv.writer(out, quoting=csv.QUOTE_ALL).writerows(
        [guarded(str(cell)) for cell in row] for row in rows
    )
    # Without the byte-order mark, Excel reads UTF-8 as Windows-1252.
    return out.getvalue().encode("utf-8-sig")
