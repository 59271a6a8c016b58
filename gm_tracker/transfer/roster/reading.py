"""Turning tables into characters, or into every fault by row and column."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from gm_tracker.core import library
from gm_tracker.core.errors import Refusal
from gm_tracker.core.game import Game
from gm_tracker.core.library import Arrival
from gm_tracker.core.names import fold
from gm_tracker.core.records import Side
from gm_tracker.core.state import Action, State
from gm_tracker.text.imports import ImportFault, locate
from gm_tracker.text.language import _
from gm_tracker.text.phrases import names
from gm_tracker.text.refusals import explain
from gm_tracker.transfer.csv_file import unguarded
from gm_tracker.transfer.progress import Progress, unwatched, watched
from gm_tracker.transfer.roster.formats import roster_for
from gm_tracker.transfer.roster.row import Row
from gm_tracker.transfer.roster.shared_fields import read_arrival, write_arrival
from gm_tracker.transfer.roster.tables import Table, fields_of
from gm_tracker.transfer.spreadsheets.grid import column_letters


class Problem(NamedTuple):
    table: Table
    row: int | None
    column: int | None
    refusal: Refusal

    def __str__(self) -> str:
        title = "" if self.column is None else self.table.titles.get(self.column, "")
        letters = "" if self.column is None else column_letters(self.column)
        return locate(self.table.grid.name, self.row, letters, title, explain(self.refusal))


@dataclass
class Roster:
    game: Game
    arrivals: list[Arrival] = field(default_factory=list)
    cells: list[dict[str, str]] = field(default_factory=list)
    """What the file gave for each arrival, by field."""
    problems: list[Problem] = field(default_factory=list)
    noted: dict[str, None] = field(default_factory=dict)
    """The columns that went to the notes."""

    def remarks(self) -> list[str]:
        """What was not refused, but the GM should know."""
        keys = [(each.is_regular, fold(each.character.name)) for each in self.arrivals]
        counts = Counter(keys)
        repeated = {
            key: each.character.who
            for key, each in zip(keys, self.arrivals, strict=True)
            if counts[key] > 1
        }
        bare = [
            each.character.who
            for each, cells in zip(self.arrivals, self.cells, strict=True)
            if len(cells) == 1
        ]
        lists = {
            _("These rows hold only a name, so check that they are characters: {list}."): names(
                bare
            ),
            _("These columns are kept in the notes: {list}."): ", ".join(self.noted),
            _("These names are there more than once, and will be numbered: {list}."): names(
                list(repeated.values())
            ),
        }
        return [template.format(list=listed) for template, listed in lists.items() if listed]

    def action(self, state: State, update: bool) -> Action:
        arrivals = list(self._updated(state)) if update else self.arrivals
        return partial(library.take_in, arrivals=arrivals, update=update)

    def _updated(self, state: State) -> Iterator[Arrival]:
        """An update leaves alone what the file says nothing of."""
        read = partial(
            read_arrival,
            game=self.game,
            columns=roster_for(self.game),
            unsided=Side.ENEMY,
        )
        for arrival, cells, old in zip(
            self.arrivals, self.cells, library.namesakes(state, self.arrivals), strict=True
        ):
            if old is None or type(old.sheet) is not type(arrival.character.sheet):
                yield arrival
                continue
            known = write_arrival(arrival._replace(character=old), self.game, roster_for(self.game))
            given = set(map(_track_of, cells))
            merged = {
                key: text for key, text in known.items() if _track_of(key) not in given
            } | cells
            row = Row(merged | {"notes": arrival.character.notes or old.notes}, frozenset(merged))
            updated = read(row)
            yield arrival if row.faults else updated


def _track_of(key: str) -> str:
    return key.removeprefix("full_").removeprefix("current_")


def read_roster(
    tables: Sequence[Table], game: Game, unsided: Side = Side.ENEMY, progress: Progress = unwatched
) -> Roster:
    roster = Roster(game)
    for table in tables:
        if problems := list(_header_problems(table, game)):
            roster.problems += problems
        else:
            _read_table(roster, table, unsided, progress)
    return roster


def _header_problems(table: Table, game: Game) -> Iterator[Problem]:
    if "name" not in table.mapping.values():
        fault = ImportFault.NO_NAME_COLUMN if table.header else ImportFault.NO_HEADER
        yield Problem(table, table.header, None, Refusal(fault))
    titles, seen = {each.key: each.title for each in fields_of(game)}, set()
    for column, key in table.mapping.items():
        if key in seen:
            yield Problem(
                table,
                table.header,
                column,
                Refusal(ImportFault.SAME_COLUMN_TWICE, title=_(titles[key])),
            )
        seen.add(key)


def _read_table(roster: Roster, table: Table, unsided: Side, progress: Progress) -> None:
    game, columns = roster.game, {key: column for column, key in table.mapping.items()}
    titles = {each.key: each.title for each in fields_of(game)}
    keys, lacking = frozenset(columns), set()
    widths = Counter(table.grid.widths.get(number) for number in table.rows)
    for number in watched(table.rows, progress):
        raw = table.grid.rows[number]
        if misfit := _misfit(table, number, widths):
            roster.problems.append(Problem(table, number, None, misfit))
            continue
        cells = {key: unguarded(raw[column]) for key, column in columns.items() if column in raw}
        row = Row(cells, keys)
        arrival = read_arrival(row, game, roster_for(game), unsided)
        if not row.faults and arrival.character.sheet:
            try:
                game.check(arrival.character.sheet)
            except Refusal as refusal:
                row.faults[refusal.field or "name"] = refusal
        for key, fault in sorted(row.faults.items(), key=lambda item: columns.get(item[0], -1)):
            if key in columns or fault.reason is not ImportFault.EMPTY_CELL:
                roster.problems.append(Problem(table, number, columns.get(key), fault))
            elif key not in lacking:
                lacking.add(key)
                roster.problems.append(
                    Problem(
                        table,
                        number,
                        None,
                        Refusal(ImportFault.NO_SUCH_COLUMN, title=_(titles[key])),
                    )
                )
        if not row.faults:
            roster.arrivals.append(_with_leftovers(roster, table, raw, row, arrival))
            roster.cells.append({key: text for key, text in cells.items() if key in row.used})


def _with_leftovers(
    roster: Roster, table: Table, raw: dict[int, str], row: Row, arrival: Arrival
) -> Arrival:
    lines = [arrival.character.notes]
    for column, text in sorted(raw.items()):
        key = table.mapping.get(column)
        if key is None or (key not in row.used and row.has(key)):
            title = " ".join(table.titles.get(column, "").split()) or column_letters(column)
            roster.noted[title] = None
            lines.append(f"{title}: {unguarded(text)}")
    return arrival._replace(
        character=replace(arrival.character, notes="\n".join(filter(None, lines)))
    )


def _misfit(table: Table, number: int, widths: Counter[int | None]) -> Refusal | None:
    """In a text file, a row with too many cells has slid sideways, and a short last row was cut."""
    grid = table.grid
    expected, width = grid.widths.get(table.header or 0), grid.widths.get(number)
    if expected is None or width is None:
        return None
    if width > expected and (
        max(grid.rows[number]) >= expected or _has_slid(table, number, expected)
    ):
        return Refusal(ImportFault.ROW_TOO_LONG, cells=width, expected=expected)
    is_last = number == table.rows[-1] and number == max(grid.rows)
    if (
        is_last
        and grid.ends_abruptly
        and width < expected
        and widths[expected] == len(table.rows) - 1
    ):
        return Refusal(ImportFault.ROW_CUT_SHORT)
    return None


def _has_slid(table: Table, number: int, expected: int) -> bool:
    """An unquoted `20,0` pushes a number into the last column, and only an empty cell past it."""
    last = expected - 1
    return (
        table.mapping.get(last) in (None, "notes")
        and table.grid.rows[number].get(last, "").isdigit()
    )
