"""The file that an open campaign is saved to. Only the version that we last wrote is written to."""

import sqlite3
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from gm_tracker.storage.errors import FileFault, FileTrouble, trouble_with
from gm_tracker.storage.file import atomic, commits, database, journals
from gm_tracker.storage.file.commits import Commit
from gm_tracker.storage.file.lock import Lock
from gm_tracker.storage.file.reader import Reader
from gm_tracker.storage.formats import tables

_CHECKED_AT_ONCE = 4_000_000
"""A larger file would delay the window. It is checked as it is backed up."""
_PATIENCE_MS = 150
"""For another program's lock. Once that has run out, no key waits for it again."""
_STILL_SECONDS, _MOST_LOOKS = 0.1, 30
_NOT_OURS = (FileFault.REPLACED, FileFault.DAMAGED, FileFault.NOT_A_CAMPAIGN, FileFault.TOO_NEW)
_SETTINGS = f"""
PRAGMA synchronous = EXTRA;
PRAGMA cache_spill = OFF;
PRAGMA busy_timeout = {_PATIENCE_MS};
"""
"""EXTRA makes the journal's removal durable. With no spill, the file is touched only at the end."""


class LiveFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock: Lock | None = None
        self._refusal: FileTrouble | None = None
        """Stands for as long as the file looks as it did, or until `reconnect`."""
        self._is_waiting = True
        self._is_stale = False
        """After a failure the connection may be read-only or dead, though the file is well."""
        with ExitStack() as on_failure:
            on_failure.callback(self._unlock)
            self._seen = self._look()
            self.connection = on_failure.enter_context(closing(self._connect()))
            with trouble_with(path):
                self.version = tables.version_of(self.connection)
            on_failure.pop_all()

    def _look(self) -> tuple[int, int, int]:
        try:
            found = database.check_is_file(self.path)
        except FileTrouble:
            self._is_stale = True
            raise
        return found.st_ino, found.st_size, found.st_mtime_ns

    @property
    def is_small(self) -> bool:
        return self._seen[1] <= _CHECKED_AT_ONCE

    def _connect(self) -> sqlite3.Connection:
        """In a read-only folder the campaign still opens, so that it can be saved elsewhere."""
        if not (self._lock and self._lock.is_current()):
            self._unlock()
            try:
                self._lock = Lock(self.path)
            except FileTrouble as trouble:
                if trouble.reason not in (FileFault.READ_ONLY, FileFault.DISK_FULL):
                    raise
                return database.open_campaign(self.path)
        journals.settle(self.path)
        connection = database.open_campaign(self.path, "rw")
        connection.executescript(_SETTINGS)
        self._is_waiting = True
        return connection

    def _unlock(self) -> None:
        if self._lock:
            self._lock.release()
            self._lock = None

    def close(self) -> None:
        self.connection.close()
        self._unlock()

    def check(self) -> None:
        """Raises unless the file is still ours. Cheap while nothing has touched it."""
        if self._look() != self._seen or journals.is_waiting(self.path):
            self.reconnect(is_thorough=self.is_small or self._refusal is not None)
        elif self._refusal:
            raise self._refusal.with_traceback(None)
        elif self._is_stale:
            self.reconnect(is_thorough=False)

    def reconnect(self, is_thorough: bool = True) -> None:
        """Open the file afresh, as a drive that came back needs. The lock is never let go."""
        seen = self._look()
        try:
            with ExitStack() as on_failure, trouble_with(self.path):
                connection = on_failure.enter_context(closing(self._connect()))
                self._check_version(connection)
                if is_thorough:
                    tables.verify(connection)
                    Reader(self.path, connection).check_records()
                on_failure.pop_all()
        except FileTrouble as trouble:
            if trouble.reason in _NOT_OURS:
                self._seen, self._refusal = seen, trouble
            raise
        self.connection.close()
        self.connection, self._seen, self._refusal = connection, seen, None
        self._is_stale = False

    def _check_version(self, connection: sqlite3.Connection) -> None:
        # SQLite trusts its cache if the file's count of changes is the same, as another's may be.
        connection.execute("PRAGMA shrink_memory")
        if tables.version_of(connection) != self.version:
            raise FileTrouble(FileFault.REPLACED, self.path)

    def own_copy(self) -> sqlite3.Connection | None:
        """Of our version, if it is still within reach, as it is after a rename over it."""
        copy = database.temporary()
        with suppress(FileTrouble), trouble_with(self.path):
            self._check_version(self.connection)
            self.connection.backup(copy)
            self._check_version(copy)
            return copy
        copy.close()
        return None

    def write(self, waiting: Sequence[Commit]) -> bool:
        """All of it is on disk when this returns. False if the file was overwritten meanwhile."""
        self.check()
        connection = self.connection
        try:
            with trouble_with(self.path), database.transaction(connection):
                self._check_version(connection)
                is_upgrade = not tables.head_of(connection).id
                commits.write(connection, waiting)
                version, witnesses = tables.version_of(connection), tables.witnesses_of(connection)
                if self._look() != self._seen:
                    raise FileTrouble(FileFault.REPLACED, self.path)
        except FileTrouble as trouble:
            self._wait_for_locks(trouble.reason is not FileFault.BUSY)
            if trouble.reason in _NOT_OURS:
                self._refusal = trouble
            elif trouble.reason is not FileFault.BUSY:
                self._is_stale = True
            raise
        self._wait_for_locks(True)
        self.version = version
        return self._is_as_written(witnesses, is_upgrade)

    def _wait_for_locks(self, is_waiting: bool) -> None:
        if is_waiting != self._is_waiting:
            self.connection.execute(f"PRAGMA busy_timeout = {_PATIENCE_MS * is_waiting}")
            self._is_waiting = is_waiting

    def _is_as_written(self, witnesses: list[int], is_upgrade: bool) -> bool:
        try:
            with trouble_with(self.path):
                seen = self._look()
                if seen[0] != self._seen[0]:
                    return True  # A file that was renamed into its place got nothing of ours.
                self._check_version(self.connection)
                if is_upgrade:  # That writes both witnesses.
                    tables.verify(self.connection)
                if tables.witnesses_of(self.connection) != witnesses:
                    return False
        except FileTrouble as trouble:
            return trouble.reason not in _NOT_OURS
        self._seen = seen
        return True

    def mend_collision(self, copy_to: Callable[[Path], None]) -> Path | None:
        """No lock stops a program from copying over the file while we wait for the drive.

        If our pages then landed in its version, that is moved aside, and `copy_to` puts ours back.
        Gives where it was moved to.
        """
        for _ in range(_MOST_LOOKS):
            seen = self._look()
            time.sleep(_STILL_SECONDS)
            if self._look() == seen:
                break
        try:
            with closing(Reader.snapshot(self.path)) as found:
                if found.version != self.version:
                    return None
        except FileTrouble as trouble:
            if trouble.reason not in (FileFault.DAMAGED, FileFault.NOT_A_CAMPAIGN):
                return None
        whole, overwritten = (
            atomic.spare_name(self.path, each) for each in ("whole", "overwritten")
        )
        copy_to(whole)
        # Windows cannot rename an open file.
        self.connection.close()
        self.connection = database.temporary()
        with trouble_with(self.path):
            self.path.rename(overwritten)
            whole.rename(self.path)
        atomic.sync_folder(self.path.parent)
        self.reconnect()
        self._refusal = FileTrouble(FileFault.COLLIDED, self.path, overwritten=overwritten.name)
        return overwritten
