"""Excel's workbooks, read and written by openpyxl."""

import io
import re
import warnings
from collections.abc import Iterable
from contextlib import closing
from typing import Any

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.utils import escape
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from gm_tracker.core.errors import Refusal
from gm_tracker.core.limits import MOST_ROWS
from gm_tracker.core.progress import Reporter
from gm_tracker.text.imports import ImportFault
from gm_tracker.transfer.csv_file import guarded, unguarded
from gm_tracker.transfer.spreadsheets.archive import Archive, number_text
from gm_tracker.transfer.spreadsheets.grid import MOST_CELLS, Budget, Date, Grid, Unreadable

_MOST_HELD_TAGS, _MOST_TAGS = 200_000, 6 * MOST_CELLS
_LONGEST_CELL = 32_767
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def _check_size(archive: Archive) -> None:
    """openpyxl holds a part in memory, but for each row or shared string that it has finished."""
    tags = values = 0
    for part in archive.parts:
        held, tail = 0, b""
        for chunk in archive.chunks(part):
            if b"<!ENTITY" in tail + chunk:  # No spreadsheet declares any, and they can expand.
                raise Refusal(ImportFault.DAMAGED_WORKBOOK)
            finished, tail = max(chunk.rfind(b"row>"), chunk.rfind(b"si>")), chunk[-8:]
            # The chain of formulas is long in an ordinary workbook, and is never read.
            held = held * (finished < 0) + chunk.count(b"<", max(finished, 0)) * (
                "calcchain" not in part
            )
            tags, values = tags + chunk.count(b"<"), values + chunk.count(b"</v>")
            if held > _MOST_HELD_TAGS or tags > _MOST_TAGS or values > MOST_CELLS:
                raise Refusal(ImportFault.UNPACKS_TOO_LARGE)


class _Cells(WorkSheetParser):
    """The public reader pads rows, drops merges, and gives a formula with no value as empty."""

    def parse_cell(self, element: Any) -> Any:
        cell = super().parse_cell(element)
        is_blank = cell["value"] is None and cell["data_type"] != "str"
        if is_blank and element.find(FORMULA_TAG) is not None:
            cell.update(value="=…", data_type="e")
        return cell


def _text(value: Any, kind: str) -> str:
    match kind:
        case "n":
            return number_text(value)
        case "e":
            return Unreadable(value)
        case "b":
            return str(value).upper()
        case "d":
            return Date(str(value).removesuffix(" 00:00:00"))
    if "_x" not in value:
        return str(value)
    return escape.unescape(value).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def read(data: bytes, archive: Archive, progress: Reporter) -> list[Grid]:
    """The sheets that are not hidden."""
    _check_size(archive)
    # It warns of each feature that it would lose if it saved the file.
    with (
        warnings.catch_warnings(action="ignore"),
        closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, keep_links=False)) as book,
    ):
        if not book.sheetnames:
            raise Refusal(ImportFault.OTHER_FORMAT, format="Strict Open XML")
        budget, shown = Budget(), (e for e in book.worksheets if e.sheet_state == "visible")
        return [_grid(each, budget, progress) for each in shown]


def _grid(sheet: Any, budget: Budget, progress: Reporter) -> Grid:
    grid, book, rows = Grid(sheet.title, budget), sheet.parent, min(sheet.max_row or 0, MOST_ROWS)
    with sheet._get_source() as source:
        cells = _Cells(source, sheet._shared_strings, True, book.epoch, book._date_formats)
        for count, (_number, row) in enumerate(cells.parse()):
            if not count % 200:
                progress(min(count, rows), rows)
                cells.row_dimensions.clear()
            budget.spend("")
            for cell in row:
                if cell["value"] is not None:
                    grid.put(
                        cell["row"], cell["column"] - 1, _text(cell["value"], cell["data_type"])
                    )
    for merged in cells.merged_cells.mergeCell if cells.merged_cells else ():
        grid.fill_down(merged.min_row, merged.min_col - 1, merged.max_row)
    return grid


def xlsx_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """Only a Python number is a number. Text stays text, also when it is typed over."""
    book, out = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet("GM Tracker")
    sheet.freeze_panes = "A2"

    def cell(value: object) -> object:
        if isinstance(value, int) or value in ("", None):
            return None if value == "" else value
        text = str(value)
        text = text if unguarded(text) == text else guarded(text)  # An import takes a guard off.
        text = _NEEDS_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
        if len(text) > _LONGEST_CELL:
            raise Refusal(ImportFault.TOO_LONG_FOR_A_CELL, text=text[:40])
        written = WriteOnlyCell(sheet, text)
        written.data_type, written.number_format = "s", "@"
        return written

    try:
        for row in rows:
            sheet.append([cell(each) for each in row])
    finally:
        book.save(out)  # Only this removes its temporary file.
    return out.getvalue()
