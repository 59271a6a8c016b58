"""Reading a campaign's records and steps. No cursor outlives its call."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, Self, TypeVar

from gm_tracker.core.records import Campaign, Character, Fight, Order, Record, Turn, key_for, key_of
from gm_tracker.core.state import R, State
from gm_tracker.games.registry import GAMES
from gm_tracker.storage.errors import FileFault, FileTrouble, trouble_with
from gm_tracker.storage.file import database, journals
from gm_tracker.storage.file.commits import Saved
from gm_tracker.storage.formats import tables
from gm_tracker.storage.formats.codec import Codec
from gm_tracker.storage.formats.steps import Step, step_in
from gm_tracker.storage.formats.tables import Row

T = TypeVar("T")
_STEPS_AT_A_TIME = 50


class Reader:
    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        """Closes `connection` if it is not a campaign's."""
        self.path, self._connection = path, connection
        with ExitStack() as on_failure:
            on_failure.enter_context(closing(connection))
            game = self._read(tables.head_of).game
            if game not in GAMES:
                raise FileTrouble(FileFault.TOO_NEW, path)
            on_failure.pop_all()
        self.game = GAMES[game]
        self.codec = Codec(self.game)

    @classmethod
    def of(cls, path: Path) -> Self:
        """For a short look at a file that nobody is writing to."""
        return cls(path, database.open_campaign(path))

    @classmethod
    def snapshot(cls, path: Path) -> Self:
        """A checked copy, even of a campaign that is open elsewhere. The file is not touched."""
        copy = database.temporary()
        with ExitStack() as on_failure, ExitStack() as sources, trouble_with(path):
            on_failure.enter_context(closing(copy))
            if journals.is_waiting(path):
                scratch = sources.enter_context(journals.scratch_copy(path))
                try:
                    journals.settle(scratch)
                    source = database.open_campaign(scratch, "rw")
                except FileTrouble as trouble:
                    raise FileTrouble(
                        trouble.fault, path, cause=trouble.details.get("cause")
                    ) from None
            else:
                source = database.open_campaign(path)
            sources.enter_context(closing(source)).backup(copy)
            tables.verify(copy)
            on_failure.pop_all()
        return cls(path, copy)

    def close(self) -> None:
        self._connection.close()

    def _read(self, read: Callable[[sqlite3.Connection], T]) -> T:
        with trouble_with(self.path):
            return read(self._connection)

    def rows(self, query: str, *values: object) -> list[Any]:
        return self._read(lambda connection: connection.execute(query, values).fetchall())

    def stored(self, table: str, clause: str, *values: object) -> list[Row]:
        """Whole rows, held against their checksums."""
        return self._read(lambda connection: list(tables.read(connection, table, clause, *values)))

    @property
    def identity(self) -> str:
        return self._read(tables.identity_of)

    @property
    def version(self) -> int:
        return self._read(tables.version_of)

    def record(self, kind: type[R], *ids: int) -> R:
        """One that must be there."""
        for row in self.stored("records", "WHERE key = ?", key_for(kind, *ids)):
            with trouble_with(self.path):
                if isinstance(record := self.codec.record.decode(row[1]), kind):
                    return record
        raise FileTrouble(FileFault.DAMAGED, self.path)

    def _records(self, connection: sqlite3.Connection) -> Iterator[tuple[str, Record]]:
        """One at a time, so that a long campaign is never in memory twice."""
        total, head = 0, tables.head_of(connection)
        for row in tables.read(connection, "records", "ORDER BY rowid"):
            record = self.codec.record.decode(row[1])
            if row[0] != key_of(record):
                raise FileTrouble(FileFault.DAMAGED, self.path)
            total += row[-1] if head.id else 0
            yield row[0], record
        if total != head.records_total:
            raise FileTrouble(FileFault.DAMAGED, self.path)

    def check_records(self) -> None:
        self._read(lambda connection: all(self._records(connection)))

    def read_saved(self) -> Saved:
        head = self._read(tables.head_of)
        records = self._read(lambda connection: dict(self._records(connection)))
        state = State(self.game, records, head.next_id)
        if not hangs_together(state):
            raise FileTrouble(FileFault.DAMAGED, self.path)
        return Saved(state, head.step, self.last_entry())

    def last_entry(self) -> int:
        return int(self.rows("SELECT max(number) FROM log")[0][0] or 0)

    def _as_step(self, row: Row) -> Step:
        with trouble_with(self.path):
            return step_in(row, self.codec)

    def step(self, number: int) -> Step | None:
        return next(map(self._as_step, self.stored("steps", "WHERE number = ?", number)), None)

    def steps_before(self, number: int) -> Iterator[Step]:
        """The latest first."""
        clause = "WHERE number < ? ORDER BY number DESC LIMIT ?"
        while rows := self.stored("steps", clause, number, _STEPS_AT_A_TIME):
            yield from map(self._as_step, rows)
            number = rows[-1][0]

    def portrait(self, digest: str) -> bytes:
        """Empty if it is not there."""
        found = self.stored("portraits", "WHERE digest = ?", digest)
        return found[0][1] if found else b""


def hangs_together(state: State) -> bool:
    """Whether everything that a record points to is there."""
    campaign = state.find(Campaign)
    if campaign is None:
        return False
    fights = {fight.id for fight in state.every(Fight)}
    members = {order.fight: set(order.members) for order in state.every(Order)}
    current = {turn.fight: turn.current for turn in state.every(Turn)}
    characters = {character.id for character in state.every(Character)}
    return (
        fights == members.keys() == current.keys()
        and campaign.fight in (None, *fights)
        and characters >= set(campaign.regulars).union(*members.values())
        and all(who is None or who in members[fight] for fight, who in current.items())
    )
