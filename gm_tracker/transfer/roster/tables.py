"""Finding the tables in a sheet, and what each of their columns holds."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial

from gm_tracker.core.errors import Refusal
from gm_tracker.core.game import Game
from gm_tracker.core.limits import MOST_COLUMNS, MOST_ROWS
from gm_tracker.core.typed.matching import slip_for
from gm_tracker.games.registry import GAMES
from gm_tracker.text.games import words_for
from gm_tracker.text.imports import ImportFault
from gm_tracker.text.language import _, in_every_language
from gm_tracker.transfer.roster import shared_fields
from gm_tracker.transfer.roster.formats import Field, roster_for
from gm_tracker.transfer.roster.values import word_key
from gm_tracker.transfer.spreadsheets.grid import Grid

_ASIDE = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_UNITS = re.compile(
    r"dice|die|des?|d6|d10|nombrededes|dots?|points?|pts?|pastilles?|ratings?|levels?|niveaux?|"
    r"score|value|valeur|fixed|fixe|base|optional|facultatif|yesno|ouinon|yn|[0-9]*"
)
"""These only say how a value is written."""
_NUMBERED = re.compile(rf"([a-z]+?)(?:{_UNITS.pattern})(?:{_UNITS.pattern})")
# Enough known titles to be a header, even if its name column is called something else.
_SURELY_A_HEADER = 3
_LONGEST_TITLE = 60


@dataclass
class Table:
    grid: Grid
    header: int | None
    """Its row, or None if no row looks like one."""
    rows: list[int]
    mapping: dict[int, str]
    """Each column's field. The GM can correct it. Other columns go to the notes."""
    unread: int | None = None
    """In prose, the column of the lines that were not understood."""

    @property
    def titles(self) -> Mapping[int, str]:
        return self.grid.rows[self.header] if self.header else {}

    @property
    def columns(self) -> list[int]:
        return sorted(
            {*self.titles, *(column for row in self.rows for column in self.grid.rows[row])}
        )


def fields_of(game: Game) -> list[Field]:
    return [shared_fields.NAME, *roster_for(game).fields(), *shared_fields.OTHERS]


@cache
def _titles(game_id: str) -> dict[str, Field]:
    fields = fields_of(GAMES[game_id])
    return {title: field for field in fields for title in field.items} | {
        word_key(title): field
        for field in fields
        for title in filter(
            None, (*in_every_language(partial(_, field.title)), *field.spellings.split("|"))
        )
    }


def field_for(game: Game, title: str) -> Field | None:
    """All of a title must mean it: `Damage (dice)` and `Merit 2` do, but not `Vitae (spent)`."""
    return _field_for(game.id, title) if len(title) <= _LONGEST_TITLE else None


@lru_cache(maxsize=4096)
def _field_for(game_id: str, title: str) -> Field | None:
    known = _titles(game_id)
    if field := known.get(word_key(title)):
        return field
    bare = word_key(_ASIDE.sub("", title))
    numbered = _NUMBERED.fullmatch(bare)
    field = known.get(bare) or (known.get(numbered[1]) if numbered else None)
    if field is None or not (bare in known or (numbered and _is_a_lists_name(field, numbered[1]))):
        return None
    asides = map(word_key, _ASIDE.findall(title))
    is_whole = all(_UNITS.fullmatch(each) or known.get(each) is field for each in asides)
    return field if is_whole else None


def _is_a_lists_name(field: Field, word: str) -> bool:
    return field.is_list and word not in field.items


def nearly(game: Game, title: str) -> Field | None:
    """A slip is of a letter or two in one long word. `XP left` is none for `WP left`."""
    words = [word_key(each) for each in title.split()] if len(title) < _LONGEST_TITLE else []
    for at, word in enumerate(words):
        before, after = "".join(words[:at]), "".join(words[at + 1 :])
        alike = {
            spelling.removeprefix(before).removesuffix(after): field
            for spelling, field in _titles(game.id).items()
            if spelling.startswith(before)
            and spelling.endswith(after)
            and abs(len(spelling) - len("".join(words))) <= 1
        }
        if len(word) > 4 and (field := slip_for(word, alike)):
            return field
    return None


def header_score(cells: Iterable[str]) -> int:
    return sum(any(field_for(game, cell) for game in GAMES.values()) for cell in cells if cell)


def mapping_of(game: Game, cells: Mapping[int, str]) -> dict[int, str]:
    fields = ((at, field_for(game, title)) for at, title in cells.items() if not title[0].isdigit())
    found = {column: field.key for column, field in fields if field}
    # A second column of notes ends up in the notes anyway, under its title.
    notes = [column for column, key in found.items() if key == "notes"]
    return {column: key for column, key in found.items() if column not in notes[1:]}


def is_header(mapping: Mapping[int, str], cells: Mapping[int, str]) -> bool:
    if any(text.isdigit() for text in cells.values()) and len(mapping) < _SURELY_A_HEADER:
        return False
    return len(set(mapping.values())) >= (2 if "name" in mapping.values() else _SURELY_A_HEADER)


def check_titles(game: Game, cells: Mapping[int, str]) -> None:
    ours = mapping_of(game, cells).keys()
    for other in GAMES.values():
        theirs = mapping_of(other, cells).keys()
        if len(theirs - ours) > max(len(ours - theirs), 1):
            raise Refusal(ImportFault.OTHER_GAME, game=words_for(other).title())


def _names_a_table(game: Game, cells: Mapping[int, str]) -> bool:
    mapping = mapping_of(game, cells)
    return "name" in mapping.values() and is_header(mapping, cells)


def has_named_table(grid: Grid) -> bool:
    """Of either game."""
    return any(
        _names_a_table(game, cells) for game in GAMES.values() for cells in grid.rows.values()
    )


def turned_table(grid: Grid, game: Game) -> Table | None:
    """If the titles run down the first column, with a character in each of the others."""
    if not 1 < len(grid.rows) <= MOST_COLUMNS:
        return None
    first = min(min(cells) for cells in grid.rows.values())
    down = header_score(cells.get(first, "") for cells in grid.rows.values() if len(cells) > 1)
    across = max(header_score(cells.values()) for cells in grid.rows.values())
    if down < max(across + 1, 2) or has_named_table(grid):
        return None
    turned = grid.turned()
    header, *rows = sorted(turned.rows)
    titles = turned.rows[header]
    mapping = mapping_of(game, titles)
    if rows and "name" not in mapping.values():
        # The corner over the titles may say anything, or nothing.
        top = min(turned.rows[rows[0]])
        mapping = {top: "name"} | mapping
    check_titles(game, titles)
    return Table(turned, header, rows, mapping) if rows else None


def find_tables(grids: Sequence[Grid], game: Game) -> list[Table]:
    """A header starts a table, so a sheet can hold the party and then the bestiary."""
    tables: list[Table] = []
    for grid in grids:
        if turned := turned_table(grid, game):
            tables.append(turned)
            continue
        table = None
        for number, cells in sorted(grid.rows.items()):
            mapping = mapping_of(game, cells)
            if "name" in mapping.values():
                check_titles(game, cells)
            if is_header(mapping, cells):
                _drop_title(table, number)
                tables.append(table := Table(grid, number, [], mapping))
            elif table:
                table.rows.append(number)
    filled = [grid for grid in grids if grid.rows]
    if not tables and filled:
        tables = [_headless(filled[0], game)]
    tables = [table for table in tables if table.rows]
    if not tables:
        raise Refusal(ImportFault.NO_ROWS)
    if sum(len(table.rows) for table in tables) > MOST_ROWS:
        raise Refusal(ImportFault.TOO_MANY_ROWS, row=tables[-1].rows[-1])
    for table in tables:
        _drop_homonyms(table, game)
    return tables


def _drop_homonyms(table: Table, game: Game) -> None:
    """A sheet can have a Kind and a Nature, or a State and a Status. One of each is a note."""

    def fit(field: Field, column: int) -> int:
        cells = (table.grid.rows[row].get(column, "") for row in table.rows)
        return sum(word_key(each) in (*field.telling, *field.usual) for each in cells)

    for field in (each for each in fields_of(game) if each.telling or each.usual):
        columns = [column for column, key in table.mapping.items() if key == field.key]
        for column in (
            sorted(columns, key=partial(fit, field), reverse=True)[1:] if columns[1:] else ()
        ):
            del table.mapping[column]


def _drop_title(table: Table | None, header: int) -> None:
    """A lone cell above a second header, set off by a gap, is that table's title."""
    if table is None or len(table.rows) < 2:
        return
    before, last = table.rows[-2:]
    if len(table.grid.rows[last]) == 1 and last - before > 1 and header - last <= 2:
        table.rows.pop()


def _headless(grid: Grid, game: Game) -> Table:
    first, *rest = sorted(grid.rows)
    mapping = mapping_of(game, grid.rows[first])
    return Table(grid, first, rest, mapping) if mapping else Table(grid, None, [first, *rest], {})
