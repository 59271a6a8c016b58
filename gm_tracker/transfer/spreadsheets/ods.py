"""LibreOffice's workbooks, in which one element can stand for thousands of cells or rows."""

from gm_tracker.transfer.spreadsheets.archive import Archive, Attributes, number_text
from gm_tracker.transfer.spreadsheets.grid import Budget, Date, Grid, Unreadable

_CELLS = ("table:table-cell", "table:covered-table-cell")
_SPACES = {"text:s": " ", "text:tab": "\t", "text:line-break": "\n"}
_PARAGRAPHS = ("text:p", "text:h")
_NOT_THE_VALUE = ("office:annotation", "drawing:", "dr3d:", "text:ruby-text", "text:note")


def is_locked(archive: Archive) -> bool:
    tags: set[str] = set()
    if archive.has("META-INF/manifest.xml"):
        archive.parse("META-INF/manifest.xml", lambda tag, attributes: tags.add(tag))
    return "manifest:encryption-data" in tags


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
        if self._aside or tag.startswith(_NOT_THE_VALUE):
            self._aside += 1
        elif tag in _CELLS:
            self._cell, self._paragraphs = attributes, []
        elif tag in _PARAGRAPHS and self._cell is not None:
            self._paragraphs.append([])
            self._in_paragraph = True
        elif tag in _SPACES:
            self.add(_SPACES[tag] * min(int(attributes.get("text:c", 1)), 80))
        elif tag == "table:table-row":
            self._repeats, self._column = int(attributes.get("table:number-rows-repeated", 1)), 0
        elif tag == "table:table":
            self._grid, self._row = Grid(attributes.get("table:name", ""), self._budget), 1
            if attributes.get("table:style-name") not in self._hidden_styles:
                self.grids.append(self._grid)
        elif tag == "style:style":
            self._style = attributes.get("style:name", "")
        elif tag == "style:table-properties" and attributes.get("table:display") == "false":
            self._hidden_styles.add(self._style)

    def add(self, data: str) -> None:
        if self._in_paragraph and not self._aside:
            self._paragraphs[-1].append(data)

    def end(self, tag: str) -> None:
        if self._aside:
            self._aside -= 1
        elif tag in _PARAGRAPHS:
            self._in_paragraph = False
        elif tag in _CELLS and self._cell is not None:
            self._put(self._cell)
            self._cell = None
        elif tag == "table:table-row":
            self._row += self._repeats
        elif tag == "table:table":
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
        if kind in ("date", "time"):
            return Date(shown or cell.get("office:date-value", "?"))
        return cell.get("office:string-value", shown)
