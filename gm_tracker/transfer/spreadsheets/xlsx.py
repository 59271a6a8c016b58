"""Excel's workbooks."""

import posixpath
import re
from datetime import date, timedelta

from gm_tracker.transfer.spreadsheets.archive import Archive, Attributes, number_text
from gm_tracker.transfer.spreadsheets.grid import Budget, Date, Grid, Unreadable

_DATE_FORMATS = {*range(14, 23), *range(27, 37), *range(45, 48), *range(50, 59)}
_LITERALS = re.compile(r'"[^"]*"|\[[^\]]*\]|\\.|General', re.IGNORECASE)
_ESCAPE = re.compile(r"_x(00[01][0-9A-F]|005F)_")
_REFERENCE = re.compile(r"\$?([A-Z]{1,3})\$?([0-9]+)")


def read(archive: Archive) -> list[Grid]:
    """The sheets that are not hidden."""
    sheets: list[Attributes] = []
    targets: dict[str, str] = {}

    def collect(tag: str, attributes: Attributes) -> None:
        if tag == "sheet" and attributes.get("state", "visible") == "visible":
            sheets.append({name.rpartition(":")[2]: value for name, value in attributes.items()})
        elif tag == "Relationship":
            targets[attributes["Id"]] = posixpath.normpath(
                posixpath.join("/xl", attributes["Target"])
            )[1:]

    archive.parse("xl/workbook.xml", collect)
    archive.parse("xl/_rels/workbook.xml.rels", collect)
    strings, dates, budget = _shared_strings(archive), _date_styles(archive), Budget()
    grids = [Grid(sheet["name"], budget) for sheet in sheets]
    for sheet, grid in zip(sheets, grids, strict=True):
        cells = _Cells(grid, strings, dates)
        archive.parse(targets[sheet["id"]], cells.start, cells.end, cells.text.add)
    return grids


class _Text:
    """Gathers a value from its runs, without the phonetic guides that may follow them."""

    def __init__(self) -> None:
        self._parts: list[str] = []
        self._is_reading = self._is_guide = False

    def enter(self, tag: str, is_inside: bool) -> None:
        if tag == "rPh":
            self._is_guide = is_inside
        elif tag in ("t", "v"):
            self._is_reading = is_inside and not self._is_guide

    def add(self, data: str) -> None:
        if self._is_reading:
            self._parts.append(data)

    def take(self) -> str:
        whole, self._parts = "".join(self._parts), []
        return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), whole)


def _shared_strings(archive: Archive) -> list[str]:
    strings: list[str] = []
    text, budget = _Text(), Budget()

    def end(tag: str) -> None:
        text.enter(tag, False)
        if tag == "si":
            strings.append(text.take())
            budget.spend(strings[-1])

    if archive.has("xl/sharedStrings.xml"):
        archive.parse(
            "xl/sharedStrings.xml", lambda tag, attributes: text.enter(tag, True), end, text.add
        )
    return strings


def _date_styles(archive: Archive) -> set[str]:
    formats, styles = set(_DATE_FORMATS), list[int]()
    in_cell_styles = False

    def start(tag: str, attributes: Attributes) -> None:
        nonlocal in_cell_styles
        if tag == "numFmt" and re.search(
            "[dmyh]", _LITERALS.sub("", attributes["formatCode"]), re.IGNORECASE
        ):
            formats.add(int(attributes["numFmtId"]))
        elif tag in ("cellXfs", "cellStyleXfs"):
            in_cell_styles = tag == "cellXfs"
        elif tag == "xf" and in_cell_styles:
            styles.append(int(attributes.get("numFmtId", 0)))

    if archive.has("xl/styles.xml"):
        archive.parse("xl/styles.xml", start)
    return {str(style) for style, number_format in enumerate(styles) if number_format in formats}


def _place(reference: str) -> tuple[int, int]:
    found = _REFERENCE.fullmatch(reference)
    if found is None:
        raise ValueError(reference)
    column = 0
    for letter in found[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(found[2]), column - 1


class _Cells:
    def __init__(self, grid: Grid, strings: list[str], dates: set[str]) -> None:
        self._grid, self._strings, self._dates = grid, strings, dates
        self.text = _Text()
        self._row, self._column = 0, -1
        self._cell: Attributes = {}
        self._has_formula = False

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "c":
            self._cell, self._has_formula = attributes, False
            self._row, self._column = (
                _place(attributes["r"]) if "r" in attributes else (self._row, self._column + 1)
            )
        elif tag == "row":
            self._row, self._column = int(attributes.get("r", self._row + 1)), -1
        elif tag == "f":
            self._has_formula = True
        elif tag == "mergeCell":
            first, _colon, last = attributes["ref"].partition(":")
            self._grid.fill_down(*_place(first), _place(last or first)[0])
        else:
            self.text.enter(tag, True)

    def end(self, tag: str) -> None:
        if tag == "c":
            self._grid.put(self._row, self._column, self._value(self.text.take()))
        else:
            self.text.enter(tag, False)

    def _value(self, stored: str) -> str:
        kind = self._cell.get("t", "n")
        if kind in ("str", "inlineStr"):
            return stored
        if kind == "e" or (self._has_formula and not stored):
            return Unreadable(stored or "=…")
        if not stored:
            return ""
        if kind == "s":
            return self._strings[int(stored)]
        if kind == "b":
            return "TRUE" if stored == "1" else "FALSE"
        if kind == "d":
            return Date(stored[:10])
        return _date(float(stored)) if self._cell.get("s") in self._dates else number_text(stored)


def _date(days: float) -> Date:
    return Date((date(1899, 12, 30) + timedelta(min(max(days, 0), 999_999))).isoformat())
