"""A campaign's records, steps and log on disk. No cursor outlives its call."""

import sqlite3
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any, NamedTuple, Self

from gm_tracker.core.events import Mark
from gm_tracker.core.log import Entry, kind_of
from gm_tracker.core.records import Campaign
from gm_tracker.core.state import State, Writes
from gm_tracker.games import GAMES
from gm_tracker.storage import database
from gm_tracker.storage.codec import Codec, encode
from gm_tracker.storage.errors import FileFault, FileTrouble, trouble_with
from gm_tracker.storage.lock import Lock

SUFFIX = ".gmtracker"


class Step(NamedTuple):
    exchange: int
    before: Writes
    after: Writes


class Commit(NamedTuple):
    """All that one action adds to the file."""

    entries: Sequence[tuple[Entry, str]]
    """Each with the words that a search finds it by."""
    writes: Writes
    next_id: int
    position: int
    """How many steps stand afterwards. Those beyond it can be redone."""
    step: Step | None = None


class CampaignFile:
    def __init__(self, path: Path, connection: sqlite3.Connection, lock: Lock | None) -> None:
        self.path = path
        self._connection = connection
        self._lock = lock
        try:
            found = self.rows("SELECT game FROM campaign")
            if len(found) != 1:
                raise FileTrouble(FileFault.DAMAGED, path)
            if found[0][0] not in GAMES:
                raise FileTrouble(FileFault.TOO_NEW, path)
        except BaseException:
            self.close()
            raise
        self.game = GAMES[found[0][0]]
        self.codec = Codec(self.game)

    @classmethod
    def create(cls, path: Path, state: State) -> Self:
        """Never over a file."""
        with database.new_file(path) as connection:
            connection.executescript(database.SCHEMA)
            connection.execute("INSERT INTO campaign VALUES (?, 0, 0)", (state.game.id,))
            cls(path, connection, None).commit([Commit((), state.records, state.next_id, 0)])
        return cls.open(path)

    @classmethod
    def open(cls, path: Path) -> Self:
        path = path.resolve()
        connection = database.open_campaign(path)
        try:
            lock = Lock(path)
        except BaseException:
            connection.close()
            raise
        return cls(path, connection, lock)

    @classmethod
    def snapshot(cls, path: Path) -> Self:
        """For reading, whether or not the campaign is open elsewhere."""
        return cls(path, database.snapshot(path), None)

    def copy_to(self, path: Path) -> None:
        with database.new_file(path) as copy:
            self._connection.backup(copy)

    def reconnect(self, last_entry: int) -> None:
        """Open the file afresh, as a drive that came back needs. The lock is never let go."""
        with ExitStack() as on_failure:
            connection = on_failure.enter_context(closing(database.open_campaign(self.path)))
            if CampaignFile(self.path, connection, None).last_entry() != last_entry:
                raise FileTrouble(FileFault.REPLACED, self.path)
            if self._lock and not self._lock.is_current():
                stale, self._lock = self._lock, Lock(self.path)
                stale.release()
            on_failure.pop_all()
        self._connection.close()
        self._connection = connection

    def close(self) -> None:
        self._connection.close()
        if self._lock:
            self._lock.release()
            self._lock = None

    def rows(self, query: str, *values: object) -> list[Any]:
        with trouble_with(self.path):
            return self._connection.execute(query, values).fetchall()

    def read_state(self) -> State:
        [(next_id,)] = self.rows("SELECT next_id FROM campaign")
        stored = self.rows("SELECT key, record FROM records")
        with trouble_with(self.path):
            state = State(
                self.game, {key: self.codec.record.decode(data) for key, data in stored}, next_id
            )
        if state.find(Campaign) is None:
            raise FileTrouble(FileFault.DAMAGED, self.path)
        return state

    def position(self) -> int:
        return int(self.rows("SELECT step FROM campaign")[0][0])

    def last_entry(self) -> int:
        return int(self.rows("SELECT max(number) FROM log")[0][0] or 0)

    def step(self, number: int) -> Step | None:
        decode = self.codec.writes.decode
        for exchange, before, after in self.rows(
            "SELECT exchange, before, after FROM steps WHERE number = ?", number
        ):
            with trouble_with(self.path):
                return Step(exchange, decode(before), decode(after))
        return None

    def commit(self, commits: Sequence[Commit]) -> None:
        """One transaction: all of it is on disk when this returns, or none of it."""
        with trouble_with(self.path):
            try:
                self._connection.execute("BEGIN IMMEDIATE")
                for commit in commits:
                    self._write(commit)
                self._connection.execute("COMMIT")
            except BaseException:
                with suppress(sqlite3.Error):
                    self._connection.rollback()
                raise

    def _write(self, commit: Commit) -> None:
        execute = self._connection.execute
        for key, record in commit.writes.items():
            if record is None:
                execute("DELETE FROM records WHERE key = ?", (key,))
            else:
                execute("REPLACE INTO records VALUES (?, ?)", (key, encode(record)))
        if step := commit.step:
            execute("DELETE FROM steps WHERE number >= ?", (commit.position,))
            execute(
                "INSERT INTO steps VALUES (?, ?, ?, ?)",
                (commit.position, step.exchange, encode(step.before), encode(step.after)),
            )
        for entry, words in commit.entries:
            event = entry.event
            about = event.exchange if isinstance(event, Mark) else None
            when = (entry.number, entry.exchange, entry.time, entry.fight, entry.round)
            execute(
                "INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (*when, kind_of(event), about, words, encode(event), encode(entry.veil)),
            )
        execute("UPDATE campaign SET next_id = ?, step = ?", (commit.next_id, commit.position))
