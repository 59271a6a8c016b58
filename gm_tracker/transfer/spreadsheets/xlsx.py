"""Excel's workbooks."""

import posixpath
import re
from datetime import date, timedelta
from typing import NamedTuple
from urllib.parse import unquote

from gm_tracker.transfer.spreadsheets.archive import Archive, Attributes, number_text
from gm_tracker.transfer.spreadsheets.grid import Budget, Date, Grid, Unreadable

_DATE_FORMATS = {*range(14, 23), *range(27, 37), *range(45, 48), *range(50, 59)}
_LITERALS = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|General', re.IGNORECASE)
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_REFERENCE = re.compile(r"\$?([A-Z]{1,3})\$?([0-9]+)")

_TRUE = ("1", "true")


class _Part(NamedTuple):
    kind: str
    name: str


def _related(archive: Archive, name: str) -> dict[str, _Part]:
    """The parts that `name` points to, by their ids. The package itself has no name."""
    folder, file = posixpath.split(name)
    listing, parts = posixpath.join(folder, "_rels", f"{file}.rels"), {}

    def start(tag: str, attributes: Attributes) -> None:
        if tag == "Relationship":
            target = posixpath.normpath(posixpath.join("/", folder, attributes["Target"]))[1:]
            kind = attributes.get("Type", "").rpartition("/")[2]
            parts[attributes["Id"]] = _Part(
                kind, target if archive.has(target) else unquote(target)
            )

    if archive.has(listing):
        archive.parse(listing, start)
    return parts


def _named(parts: dict[str, _Part], kind: str, usual: str) -> str:
    return next((each.name for each in parts.values() if each.kind == kind), usual)


def read(archive: Archive) -> list[Grid] | None:
    """The sheets that are not hidden, or None if this is no Excel workbook."""
    book = _named(_related(archive, ""), "officeDocument", "xl/workbook.xml")
    sheets: list[Attributes] = []
    first_day = date(1899, 12, 30)

    def collect(tag: str, attributes: Attributes) -> None:
        nonlocal first_day
        if tag == "sheet":
            sheets.append(attributes)
        elif tag == "workbookPr" and attributes.get("date1904") in _TRUE:
            first_day = date(1904, 1, 1)

    if archive.has(book) and not book.endswith(".bin"):
        archive.parse(book, collect)
    if not sheets:
        return None
    parts, budget, grids = _related(archive, book), Budget(), []
    strings = _shared_strings(archive, _named(parts, "sharedStrings", "xl/sharedStrings.xml"))
    dates = _date_styles(archive, _named(parts, "styles", "xl/styles.xml"))
    for sheet in sheets:
        if sheet.get("state", "visible") == "visible":
            grids.append(Grid(sheet["name"], budget))
            cells = _Cells(grids[-1], strings, dates, first_day)
            archive.parse(parts[sheet["id"]].name, cells.start, cells.end, cells.text.add)
    return grids


class _Text:
    """Gathers a value from its runs, without the phonetic guides that may follow them."""

    def __init__(self) -> None:
        self._parts: dict[str, list[str]] = {}
        self._reading: list[str] | None = None
        self._is_guide = False

    def enter(self, tag: str, is_inside: bool) -> None:
        if tag == "rPh":
            self._is_guide = is_inside
        elif tag in ("t", "v"):
            is_reading = is_inside and not self._is_guide
            self._reading = self._parts.setdefault(tag, []) if is_reading else None

    def add(self, data: str) -> None:
        if self._reading is not None:
            self._reading.append(data)

    def take(self, is_inline: bool = True) -> str:
        """Some programs write a cell both as text and as a value."""
        parts, self._parts = self._parts, {}
        wanted, other = "tv" if is_inline else "vt"
        whole = "".join(parts.get(wanted) or parts.get(other, ()))
        if "_x" not in whole:
            return whole
        units = _ESCAPE.sub(lambda code: chr(int(code[1], 16)), whole)
        return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _shared_strings(archive: Archive, part: str) -> list[str]:
    strings: list[str] = []
    text, budget = _Text(), Budget()

    def end(tag: str) -> None:
        text.enter(tag, False)
        if tag == "si":
            strings.append(text.take())
            budget.spend(strings[-1])

    if archive.has(part):
        archive.parse(part, lambda tag, attributes: text.enter(tag, True), end, text.add)
    return strings


def _date_styles(archive: Archive, part: str) -> set[str]:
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

    if archive.has(part):
        archive.parse(part, start)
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
    def __init__(self, grid: Grid, strings: list[str], dates: set[str], first_day: date) -> None:
        self._first_day = first_day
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
            stored = self.text.take(is_inline=self._cell.get("t") == "inlineStr")
            self._grid.put(self._row, self._column, self._value(stored))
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
            return "TRUE" if stored in _TRUE else "FALSE"
        if kind == "d":
            return Date(stored[:10])
        if self._cell.get("s") in self._dates:
            days = min(max(float(stored), 0), 999_999)
            return Date((self._first_day + timedelta(days)).isoformat())
        return number_text(stored)
