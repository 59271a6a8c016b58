"""A roster once it is read: its characters, its faults, and what the GM should know."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from gm_tracker.core.characters.arrivals import Arrival, namesakes
from gm_tracker.core.errors import Refusal
from gm_tracker.core.game import Game
from gm_tracker.core.records import Side
from gm_tracker.core.state import State
from gm_tracker.core.typed.names import fold
from gm_tracker.play.commands.campaign import Import, import_of
from gm_tracker.text.imports import locate, locate_in_prose
from gm_tracker.text.language import _
from gm_tracker.text.phrases import names
from gm_tracker.text.refusals import explain
from gm_tracker.transfer.roster.row import Row, Settled
from gm_tracker.transfer.roster.shared_fields import read_arrival, write_arrival
from gm_tracker.transfer.roster.tables import Table
from gm_tracker.transfer.spreadsheets.grid import column_letters


class Problem(NamedTuple):
    table: Table
    row: int | None
    column: int | None
    refusal: Refusal

    @property
    def line(self) -> int | None:
        """In prose."""
        text = str(self.refusal.details.get("text", ""))
        return self.table.grid.line_of(self.row or 0, self.column, text)

    def __str__(self) -> str:
        grid, row, column, problem = self.table.grid, self.row, self.column, explain(self.refusal)
        title = "" if column is None else self.table.titles.get(column, "")
        if grid.lines:
            return locate_in_prose(self.line, title, problem) if self.line else problem
        if grid.is_turned:
            row, column = (None, None) if row is None or column is None else (column + 1, row - 1)
        letters = "" if column is None else column_letters(column)
        return locate(grid.name, row, letters, title, problem)


class Doubt(NamedTuple):
    word: str
    known: str
    """What it is nearly."""


@dataclass
class Roster:
    game: Game
    arrivals: list[Arrival] = field(default_factory=list)
    cells: list[dict[str, str]] = field(default_factory=list)
    """What the file gave for each arrival, by field."""
    problems: list[Problem] = field(default_factory=list)
    noted: dict[str, None] = field(default_factory=dict)
    """The columns that went to the notes."""
    settled: Settled = field(default_factory=dict)
    doubts: dict[str, Doubt] = field(default_factory=dict)
    """Those that are still open, by their keys in `settled`."""
    remarked: dict[str, dict[str, None]] = field(default_factory=dict)
    """The rows' remarks, each with its list."""
    unread: list[tuple[int, str]] = field(default_factory=list)
    """What to say of each line that was not understood, by its number."""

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
            _("These columns are kept in the notes: {list}."): _some(self.noted),
            _("These names are there more than once, and will be numbered: {list}."): names(
                list(repeated.values())
            ),
        }
        lists |= {_(template): _some(listed) for template, listed in self.remarked.items()}
        return [template.format(list=listed) for template, listed in lists.items() if listed]

    def warnings(self) -> list[str]:
        """For where nothing can be settled: the remarks, the doubts and the unread lines."""
        nearly_known = (
            _("“{text}” is nearly {known}, but is kept in the notes.").format(
                text=word, known=known
            )
            for word, known in self.doubts.values()
        )
        return [*self.remarks(), *nearly_known, *(text for _line, text in self.unread)]

    def command(self, state: State, update: bool) -> Import:
        arrivals = list(self._updated(state)) if update else self.arrivals
        return import_of(state, arrivals, update)

    def _updated(self, state: State) -> Iterator[Arrival]:
        """An update leaves alone what the file says nothing of."""
        for arrival, cells, old in zip(
            self.arrivals, self.cells, namesakes(state, self.arrivals), strict=True
        ):
            if old is None or type(old.sheet) is not type(arrival.character.sheet):
                yield arrival
                continue
            known = write_arrival(arrival._replace(character=old), self.game)
            given = set(map(_track_of, cells))
            merged = {
                key: text for key, text in known.items() if _track_of(key) not in given
            } | cells
            row = Row(
                merged | {"notes": arrival.character.notes or old.notes},
                frozenset(merged),
                self.settled,
            )
            updated = read_arrival(row, self.game, Side.ENEMY)
            yield arrival if row.faults else updated


def _some(items: Collection[str], most: int = 30) -> str:
    return ", ".join([*islice(items, most), *["…"] * (len(items) > most)])


def _track_of(key: str) -> str:
    return key.removeprefix("full_").removeprefix("current_")
