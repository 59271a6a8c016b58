"""Stat blocks as a table, with a row for each character and a column for each title."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from gm_tracker.core.errors import Refusal
from gm_tracker.core.game import Game
from gm_tracker.core.limits import MOST_ROWS
from gm_tracker.core.progress import Reporter, unwatched
from gm_tracker.text.imports import ImportFault
from gm_tracker.text.language import _
from gm_tracker.text.phrases import labelled
from gm_tracker.transfer.roster.formats import Holds
from gm_tracker.transfer.roster.prose_lines import LineReader, Says, Statement
from gm_tracker.transfer.roster.shared_fields import NAME
from gm_tracker.transfer.roster.tables import Table, check_titles
from gm_tracker.transfer.roster.values import word_key
from gm_tracker.transfer.spreadsheets.grid import Budget, Grid

_JOINED_BY = {Holds.RATINGS: ", ", Holds.LINES: "\n"}
_MOST_UNKNOWN_TITLES = 100


class Unread(NamedTuple):
    line: int
    text: str


@dataclass
class _Block:
    line: int
    level: int = 0
    values: dict[str, list[Statement]] = field(default_factory=dict)
    """By field, or by title where that is not known."""
    unread: list[Statement] = field(default_factory=list)

    def has(self, statement: Statement) -> bool:
        """Whether it would be a second value where there can be only one."""
        known = statement.field
        return known is not None and known.holds not in _JOINED_BY and known.key in self.values

    def take(self, statement: Statement) -> None:
        statement = statement.instead or statement
        if statement.says is not Says.VALUE:
            self.unread.append(statement)
        elif not self.has(statement):
            self.values.setdefault(_key(statement), []).append(statement)
        elif self.values[_key(statement)][0].text != statement.text:
            assert statement.field is not None
            if word_key(statement.text) in statement.field.telling:  # Not `Nature: Survivor`.
                held = self.values[_key(statement)]
                if word_key(held[0].text) not in statement.field.telling:
                    statement, held[0] = held[0], statement
            assert statement.field is not None
            said = labelled(statement.title or _(statement.field.title), statement.text)
            self.unread.append(statement._replace(text=said))


def _key(statement: Statement) -> str:
    return statement.field.key if statement.field else f"?{word_key(statement.title)}"


def is_prose(lines: Sequence[str], game: Game) -> bool:
    said = LineReader(game).read(lines, unwatched)
    known = {each.field.key for each in said if each.field and each.field.key != "notes"}
    return bool(known)


def _runs(statements: Iterable[Statement]) -> Iterator[tuple[list[Statement], list[Statement]]]:
    """Each is the lines that could be a name, and all that follows them up to the next such."""
    head, body, has_values = list[Statement](), list[Statement](), False
    for statement in statements:
        if statement.says is Says.NAME and has_values:
            yield head, body
            head, body, has_values = [], [], False
        (head if statement.says is Says.NAME else body).append(statement)
        has_values = has_values or statement.field is not None
    yield head, body


def _likeliest(names: Sequence[Statement]) -> Statement:
    """The last heading, or else the last line to start a paragraph."""
    for fitting in (
        [each for each in names if each.level],
        [each for each in names if each.starts_paragraph],
        [each for each in names if not each.instead][:1],
    ):
        if fitting:
            return fitting[-1]
    return names[-1]


def _starts_another(block: _Block, name: Statement, body: Sequence[Statement]) -> bool:
    if any(map(block.has, takewhile(lambda each: each.field is not NAME, body))):
        return True
    if name.level:
        return name.level <= block.level or not block.level
    return name.starts_paragraph and not block.level and not name.instead


def _blocks(statements: Iterable[Statement]) -> list[_Block]:
    blocks: list[_Block] = []
    for head, body in _runs(statements):
        first = next((each for each in body if each.field), None)
        # A line that says `Name:` outranks any that only looks like one.
        has_title = first is not None and first.field is NAME
        said = sorted([*head, *body], key=lambda each: each.line)
        if head and first and not has_title:
            name = _likeliest(head)
            if not blocks or _starts_another(blocks[-1], name, body):
                for earlier in said[: said.index(name)] if blocks else ():
                    blocks[-1].take(earlier)
                said = (
                    said[said.index(name) + 1 :]
                    if blocks
                    else [each for each in said if each is not name]
                )
                blocks.append(_Block(name.line, name.level))
                blocks[-1].take(name._replace(says=Says.VALUE, field=NAME, instead=None))
        for statement in said:
            is_next = statement.field is NAME or statement.starts_paragraph
            if not blocks or (is_next and blocks[-1].has(statement)):
                blocks.append(_Block(statement.line))
            blocks[-1].take(statement)
        if len(blocks) > MOST_ROWS:
            raise Refusal(ImportFault.TOO_MANY_ROWS, row=blocks[-1].line)
    return blocks


def _counted(statements: Iterable[Statement]) -> Iterator[Statement]:
    budget = Budget()
    for statement in statements:
        budget.spend(statement.text)
        yield statement


def read_prose(lines: Sequence[str], game: Game, progress: Reporter) -> tuple[Table, list[Unread]]:
    """What was not understood is in the table too, in a column that goes to the notes."""
    blocks = _blocks(_counted(LineReader(game).read(lines, progress)))
    if not blocks:
        raise Refusal(ImportFault.NO_ROWS)
    grid, unread = Grid(), list[Unread]()
    columns, mapping = {NAME.key: 0}, {0: NAME.key}
    titles = grid.rows[1] = {0: _(NAME.title)}

    def put(row: int, key: str, title: str, said: Sequence[Statement], between: str) -> None:
        column = columns.setdefault(key, len(columns))
        titles.setdefault(column, title)
        grid.put(row, column, between.join(each.text for each in said))
        grid.lines[row, column] = {each.line: each.text for each in said}

    for row, block in enumerate(blocks, 2):
        grid.lines[row, None] = {block.line: ""}
        for key, said in block.values.items():
            if known := said[0].field:
                put(
                    row,
                    key,
                    (known.holds is Holds.WORDS and said[0].title) or _(known.title),
                    said,
                    _JOINED_BY.get(known.holds, ""),
                )
                mapping[columns[key]] = key
            elif key in columns or len(columns) - len(mapping) < _MOST_UNKNOWN_TITLES:
                put(row, key, said[0].title, said, "; ")
            else:
                block.unread += (
                    each._replace(text=labelled(each.title, each.text)) for each in said
                )
        if block.unread:
            put(row, "", _("Not understood"), block.unread, "\n")
            unread += (Unread(each.line, each.text) for each in block.unread)
    check_titles(game, titles)
    return Table(grid, 1, [row for row in grid.rows if row > 1], mapping, columns.get("")), unread
