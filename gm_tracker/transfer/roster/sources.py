"""Whatever a GM hands over, as tables: a workbook, delimited text, Markdown or stat blocks."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from gm_tracker.core.errors import Refusal
from gm_tracker.core.game import Game
from gm_tracker.core.limits import LARGEST_IMPORT, MOST_ROWS
from gm_tracker.core.progress import Reporter, unwatched
from gm_tracker.games.registry import GAMES
from gm_tracker.text.imports import ImportFault
from gm_tracker.transfer.roster.prose import Unread, is_prose, read_prose
from gm_tracker.transfer.roster.tables import (
    Table,
    find_tables,
    has_named_table,
    header_score,
    turned_table,
)
from gm_tracker.transfer.roster.values import FULL_DOTS
from gm_tracker.transfer.spreadsheets import delimited, markdown
from gm_tracker.transfer.spreadsheets.grid import Grid

_OTHER_FORMATS = {
    "JSON": re.compile(r'\{\s*["}]|\[\s*[\[{]|\[\s*"[^"\n]*"\s*[,\]]'),
    "HTML": re.compile(r"<(?:!doctype html|html|head|meta|body|table)\b", re.IGNORECASE),
    "XML": re.compile(r"<\?xml"),
    "RTF": re.compile(r"\{\\rtf"),
}
_LINE_END = re.compile("\r\n|[\n\r\v\f\u2028\u2029]")

_FENCE = re.compile(r" {0,3}(?:```|~~~)[`~]* ?\w* *")
_DOTS_AS_DIGITS = dict.fromkeys(map(ord, FULL_DOTS.replace("*", "")), "1")
_SAMPLE_SIZE, _MOST_LINES = 20_000, 100 * MOST_ROWS


class Source(NamedTuple):
    tables: list[Table]
    prose: str | None = None
    unread: Sequence[Unread] = ()


def read_source(
    content: Sequence[Grid] | str, game: Game, progress: Reporter = unwatched
) -> Source:
    if not isinstance(content, str):
        return Source(find_tables(content, game))
    if len(content) > LARGEST_IMPORT:
        raise Refusal(ImportFault.TOO_LARGE)
    content = content.rstrip("\0")
    start = content[:_SAMPLE_SIZE]
    for name, pattern in _OTHER_FORMATS.items():
        if pattern.match(start.lstrip("\ufeff \t\r\n")):
            raise Refusal(ImportFault.OTHER_FORMAT, format=name)
    sample = _LINE_END.split(start)
    if any(map(_FENCE.fullmatch, sample)):
        return _unfenced(_lines(content), game, progress)
    is_markdown = any(map(markdown.is_rule, sample))
    # With its dots, `Wits ●●` would pass for a column's title.
    rough = delimited.first_rows(start.translate(_DOTS_AS_DIGITS), header_score)
    grids = markdown.read_tables(sample) if is_markdown else [rough]
    if not any(_is_a_table(grid, game, is_markdown) for grid in grids) and any(
        is_prose(sample, each) for each in GAMES.values()
    ):
        return as_prose(content, game, progress)
    if is_markdown:
        return _as_markdown(_lines(content), game, progress)
    return Source(find_tables([delimited.read_text(content, header_score, progress)], game))


def as_prose(text: str, game: Game, progress: Reporter = unwatched) -> Source:
    table, unread = read_prose(_lines(text), game, progress)
    return Source([table], text, unread)


def _unfenced(lines: Sequence[str], game: Game, progress: Reporter) -> Source:
    """A chat puts a fence around a table, and words around that. Lines keep their numbers."""
    inside, bare, around, is_inside = [], [], [], False
    for number, line in enumerate(lines, 1):
        if _FENCE.fullmatch(line):
            line, is_inside = "", not is_inside
        bare.append(line)
        inside.append(line if is_inside else "")
        if not is_inside and _says_something(line):
            around.append(Unread(number, line.strip()))
    with suppress(Refusal):
        source = read_source("\n".join(inside), game, progress)
        if source.prose is None and all(each.header for each in source.tables):
            return source._replace(unread=[*source.unread, *around])
    return read_source("\n".join(bare), game, progress)


def _says_something(line: str) -> bool:
    return any(map(str.isalnum, line)) and not line.startswith("#")


def _lines(text: str) -> list[str]:
    lines = _LINE_END.split(text, _MOST_LINES)
    if len(lines) > _MOST_LINES:
        raise Refusal(ImportFault.UNPACKS_TOO_LARGE)
    return lines


def _is_a_table(grid: Grid, game: Game, is_markdown: bool) -> bool:
    """A stat block may hold a table of its attributes, and tabs after its titles."""
    if has_named_table(grid):
        return True
    if turned := turned_table(grid, game):
        lone = (text for cells in grid.rows.values() if len(cells) == 1 for text in cells.values())
        is_titled = any(
            header_score([turned.titles.get(at, "")])
            for at, key in turned.mapping.items()
            if key == "name"
        )
        return len(turned.rows) > 1 or (
            is_titled and not any(is_prose([each], game) for each in lone)
        )
    return not is_markdown and any(header_score(cells.values()) > 3 for cells in grid.rows.values())


def _as_markdown(lines: Sequence[str], game: Game, progress: Reporter) -> Source:
    grids = markdown.read_tables(lines, progress)
    wanted = [grid for grid in grids if _is_a_table(grid, game, True)] or grids[:1]
    read = {number for grid in wanted for number in grid.widths}
    unread = [
        Unread(number, line.strip())
        for number, line in enumerate(lines, 1)
        if number not in read and _says_something(line)
    ]
    return Source(find_tables(wanted, game), unread=unread)
