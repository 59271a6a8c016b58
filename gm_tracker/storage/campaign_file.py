"""A campaign's records, steps and log on disk. No cursor outlives its call."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, Self

from gm_tracker.core.records import Campaign, Character, Fight, Order, Record, Turn, key_for, key_of
from gm_tracker.core.state import R, State
from gm_tracker.games.registry import GAMES
from gm_tracker.storage import database, migrations
from gm_tracker.storage.codec import Codec
from gm_tracker.storage.commits import Commit, Step, write
from gm_tracker.storage.errors import FileFault, FileTrouble, trouble_with
from gm_tracker.storage.lock import Lock
from gm_tracker.storage.standby_copy import StandbyCopy

SUFFIX = ".gmtracker"
_CHECKED_ON_OPENING = 8_000_000
"""A larger file would delay the window. Its pages are checked as it is backed up."""


class CampaignFile:
    def __init__(self, path: Path, connection: sqlite3.Connection, lock: Lock | None) -> None:
        self.path = path
        self._connection = connection
        self._lock = lock
        self._standby: StandbyCopy | None = None
        self._is_up_to_date = False
        self.is_damaged = False
        """Set on finding damage after opening. Nothing more is written."""
        try:
            found = self.rows("SELECT game, next_id, step FROM campaign")
            if [tuple(map(type, row)) for row in found] != [(str, int, int)]:
                raise FileTrouble(FileFault.DAMAGED, path)
            if found[0][0] not in GAMES:
                raise FileTrouble(FileFault.TOO_NEW, path)
            for table, columns in database.COLUMNS.items():
                self.rows(f"SELECT {columns} FROM {table} LIMIT 0")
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
            with trouble_with(path):
                if path.stat().st_size <= _CHECKED_ON_OPENING:
                    database.verify(connection, path)
            lock = _lock_or_protect(path, connection)
        except BaseException:
            connection.close()
            raise
        return cls(path, connection, lock)

    @classmethod
    def snapshot(cls, path: Path) -> Self:
        """For reading, whether or not the campaign is open elsewhere."""
        return cls(path, database.snapshot(path), None)

    def keep_standby_copy(self) -> None:
        """From now on, reading and `copy_to` outlive the file's drive."""
        self._standby = self._standby or StandbyCopy(self.path)

    def _standby_connection(self) -> sqlite3.Connection | None:
        return self._standby.connection() if self._standby else None

    def copy_to(self, path: Path) -> None:
        # The standby copy holds just what was saved, whatever has become of the file since.
        source = self._standby_connection() or self._connection
        with database.new_file(path) as copy:
            source.backup(copy)

    def reconnect(self, last_entry: int) -> None:
        """Open the file afresh, as a drive that came back needs. The lock is never let go."""
        self._refuse_if_damaged()
        with ExitStack() as on_failure:
            connection = on_failure.enter_context(closing(database.open_campaign(self.path)))
            if CampaignFile(self.path, connection, None).last_entry() != last_entry:
                raise FileTrouble(FileFault.REPLACED, self.path)
            if not (self._lock and self._lock.is_current()):
                stale, self._lock = self._lock, Lock(self.path)
                if stale:
                    stale.release()
            on_failure.pop_all()
        self._connection.close()
        self._connection, self._is_up_to_date = connection, False

    def _refuse_if_damaged(self) -> None:
        if self.is_damaged:
            raise FileTrouble(FileFault.DAMAGED, self.path)

    def close(self) -> None:
        if self._standby:
            self._standby.close()
        self._connection.close()
        if self._lock:
            self._lock.release()
            self._lock = None

    def rows(self, query: str, *values: object) -> list[Any]:
        with trouble_with(self.path):
            try:
                return self._connection.execute(query, values).fetchall()
            except sqlite3.DatabaseError:
                if standby := self._standby_connection():
                    return standby.execute(query, values).fetchall()
                raise

    def record(self, kind: type[R], *ids: int) -> R:
        """One that must be there."""
        for (data,) in self.rows("SELECT record FROM records WHERE key = ?", key_for(kind, *ids)):
            with trouble_with(self.path):
                if isinstance(record := self.codec.record.decode(data), kind):
                    return record
        raise FileTrouble(FileFault.DAMAGED, self.path)

    def _records(self) -> Iterator[tuple[str, Record]]:
        """A page at a time, so that a long campaign is never in memory twice."""
        query = (
            "SELECT key, CAST(coalesce(record, '') AS BLOB), rowid FROM records "
            "WHERE rowid > ? ORDER BY rowid LIMIT 100"
        )
        decode, last = self.codec.record.decode, 0
        while page := self.rows(query, last):
            with trouble_with(self.path):
                decoded = [(key, decode(data)) for key, data, _row in page]
            yield from decoded
            last = page[-1][-1]

    def check_records(self) -> None:
        for key, record in self._records():
            if key != key_of(record):
                raise FileTrouble(FileFault.DAMAGED, self.path)

    def read_state(self) -> State:
        [(next_id,)] = self.rows("SELECT next_id FROM campaign")
        state = State(self.game, dict(self._records()), next_id)
        if not _hangs_together(state):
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

    def portrait(self, digest: str) -> bytes:
        """Empty if it is not there."""
        if not self.rows("SELECT 1 FROM sqlite_master WHERE name = 'portraits'"):
            return b""
        found = self.rows("SELECT picture FROM portraits WHERE digest = ?", digest)
        return found[0][0] if found and isinstance(found[0][0], bytes) else b""

    def commit(self, commits: Sequence[Commit]) -> None:
        """One transaction: all of it is on disk when this returns, or none of it."""
        self._refuse_if_damaged()
        with trouble_with(self.path):
            if commits and not self._is_up_to_date:
                migrations.upgrade(self.path, self._connection)
                self._is_up_to_date = True
            write(self._connection, commits)
        if self._standby:
            self._standby.follow(commits)


def _lock_or_protect(path: Path, connection: sqlite3.Connection) -> Lock | None:
    """In a read-only folder the campaign still opens, so that it can be saved elsewhere."""
    try:
        return Lock(path)
    except FileTrouble as trouble:
        if trouble.reason not in (FileFault.READ_ONLY, FileFault.DISK_FULL):
            raise
    connection.execute("PRAGMA query_only = ON")
    return None


def _hangs_together(state: State) -> bool:
    """Whether each record is under its own key, and everything that one points to is there."""
    campaign = state.find(Campaign)
    if campaign is None or any(key != key_of(each) for key, each in state.records.items()):
        return False
    fights = {fight.id for fight in state.every(Fight)}
    members = {
        order.fight: {member for slot in order.slots for member in slot}
        for order in state.every(Order)
    }
    current = {turn.fight: turn.current for turn in state.every(Turn)}
    characters = {character.id for character in state.every(Character)}
    return (
        fights == members.keys() == current.keys()
        and campaign.fight in (None, *fights)
        and characters >= set(campaign.regulars).union(*members.values())
        and all(who is None or who in members[fight] for fight, who in current.items())
    )
