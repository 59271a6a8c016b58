"""CSV that spreadsheets open as text, in the right encoding."""

import csv
import io
from collections.abc import Iterable

from gm_tracker.transfer.roster.values import guarded


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    out = io.StringIO()
    # Every cell is quoted, so that French Excel cannot split one at a semicolon into a formula.
    csv.writer(out, quoting=csv.QUOTE_ALL).writerows(
        [guarded(str(cell)) for cell in row] for row in rows
    )
    # Without the byte-order mark, Excel reads UTF-8 as Windows-1252.
    return out.getvalue().encode("utf-8-sig")
