"""LibreOffice's workbooks, in which one element can stand for thousands of cells or rows."""

from gm_tracker.transfer.spreadsheets.archive import Archive, Attributes, number_text
from gm_tracker.transfer.spreadsheets.grid import Budget, Date, Grid, Unreadable

_CELLS = ("table-cell", "covered-table-cell")
_SPACES = {"s": " ", "tab": "\t", "line-break": "\n"}
_NOT_THE_VALUE = ("annotation", "frame", "custom-shape")


def read(archive: Archive) -> list[Grid]:
    """The sheets that are not hidden."""
    tables = _Tables()
    archive.parse("content.xml", tables.start, tables.end, tables.add)
    return tables.grids


class _Tables:
    def __init__(self) -> None:
        self.grids: list[Grid] = []
        self._budget = Budget()
        self._grid = Grid()
        self._hidden_styles: set[str] = set()
        self._style = ""
        self._row, self._repeats, self._column = 1, 1, 0
        self._cell: Attributes | None = None
        self._paragraphs: list[list[str]] = []
        self._in_paragraph, self._aside = False, 0
        self._merges: list[tuple[int, int, int]] = []

    def start(self, tag: str, attributes: Attributes) -> None:
        if self._aside or tag in _NOT_THE_VALUE:
            self._aside += 1
        elif tag in _CELLS:
            self._cell, self._paragraphs = attributes, []
        elif tag == "p" and self._cell is not None:
            self._paragraphs.append([])
            self._in_paragraph = True
        elif tag in _SPACES:
            self.add(_SPACES[tag] * min(int(attributes.get("text:c", 1)), 80))
        elif tag == "table-row":
            self._repeats, self._column = int(attributes.get("table:number-rows-repeated", 1)), 0
        elif tag == "table":
            self._grid, self._row = Grid(attributes.get("table:name", ""), self._budget), 1
            if attributes.get("table:style-name") not in self._hidden_styles:
                self.grids.append(self._grid)
        elif tag == "style":
            self._style = attributes.get("style:name", "")
        elif tag == "table-properties" and attributes.get("table:display") == "false":
            self._hidden_styles.add(self._style)

    def add(self, data: str) -> None:
        if self._in_paragraph and not self._aside:
            self._paragraphs[-1].append(data)

    def end(self, tag: str) -> None:
        if self._aside:
            self._aside -= 1
        elif tag == "p":
            self._in_paragraph = False
        elif tag in _CELLS and self._cell is not None:
            self._put(self._cell)
            self._cell = None
        elif tag == "table-row":
            self._row += self._repeats
        elif tag == "table":
            while self._merges:
                self._grid.fill_down(*self._merges.pop())

    def _put(self, cell: Attributes) -> None:
        first = self._column
        self._column += int(cell.get("table:number-columns-repeated", 1))
        value = self._value(cell)
        if not value.strip():
            return
        # The grid refuses a cell past the limits, which ends these loops however long they are.
        for row in range(self._row, self._row + self._repeats):
            for column in range(first, max(self._column, first + 1)):
                self._grid.put(row, column, value)
        if (span := int(cell.get("table:number-rows-spanned", 1))) > 1:
            self._merges.append((self._row, first, self._row + span - 1))

    def _value(self, cell: Attributes) -> str:
        shown = "\n".join(map("".join, self._paragraphs))
        kind = cell.get("office:value-type")
        if cell.get("calcext:value-type") == "error" or (
            "table:formula" in cell and not kind and not self._paragraphs
        ):
            return Unreadable(shown or "=…")
        if kind in ("float", "percentage", "currency"):
            return number_text(cell["office:value"])
        if kind == "boolean":
            return cell["office:boolean-value"].upper()
        return (
            Date(shown or cell.get("office:date-value", "?")) if kind in ("date", "time") else shown
        )
