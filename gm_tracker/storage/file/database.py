"""Opening, checking and copying the SQLite file."""

import os
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from threading import Event
from typing import Literal

from gm_tracker.storage.errors import FileFault, FileTrouble, trouble_with
from gm_tracker.storage.file import atomic
from gm_tracker.storage.formats import tables
from gm_tracker.storage.formats.migrations import APPLICATION_ID, FORMAT, format_of

SUFFIX = ".gmtracker"
Mode = Literal["ro", "rw"]
"""One that only reads never plays back a journal, which may be another file's."""
_PAGES_AT_A_TIME = 128


def connect(path: Path, mode: Mode = "ro") -> sqlite3.Connection:
    """Never creates the file. Transactions are begun by hand."""
    uri = path.absolute().as_uri()
    if not uri.startswith("file:///"):
        uri = uri.replace("file://", "file:////")  # SQLite takes a Windows share as a path.
    connection = sqlite3.connect(f"{uri}?mode={mode}", uri=True, isolation_level=None, timeout=2)
    # On macOS a plain sync leaves the data in the drive's own cache. Elsewhere this does nothing.
    connection.execute("PRAGMA fullfsync = ON")
    return _erasing(connection)


def temporary() -> sqlite3.Connection:
    """In memory while it is small, and then in a nameless file that the system removes."""
    return _erasing(sqlite3.connect("", isolation_level=None, check_same_thread=False))


def _erasing(connection: sqlite3.Connection) -> sqlite3.Connection:
    """A salvage reads free pages too, and must not find deleted rows in them."""
    connection.execute("PRAGMA secure_delete = ON")
    return connection


@lru_cache(4)
def journal_of(path: Path) -> Path:
    """Looked for twice at each save."""
    return path.with_name(f"{path.name}-journal")


def set_journal_aside(path: Path) -> None:
    with suppress(FileNotFoundError):
        journal_of(path).rename(atomic.spare_name(path, "journal"))


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    """All of it, or none. Readers are waited for at the start, and not at the end."""
    try:
        connection.execute("BEGIN EXCLUSIVE")
        yield
        connection.execute("COMMIT")
    except BaseException:
        with suppress(sqlite3.Error):
            connection.rollback()
        raise


@contextmanager
def new_file(path: Path, *, overwrite: bool = False) -> Iterator[sqlite3.Connection]:
    """An empty database that appears at `path` once it is filled."""
    with atomic.staged(path, overwrite=overwrite) as scratch:
        with closing(connect(scratch, "rw")) as connection:
            # It is synced once, when it is whole.
            connection.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY")
            yield connection
        set_journal_aside(path)


def check_is_file(path: Path) -> os.stat_result:
    with trouble_with(path):
        try:
            found = path.stat()
        except OSError:
            if path.exists():
                raise
            raise FileTrouble(FileFault.MISSING, path) from None
    if not stat.S_ISREG(found.st_mode):
        raise FileTrouble(FileFault.NOT_A_CAMPAIGN, path)
    return found


def open_campaign(path: Path, mode: Mode = "ro") -> sqlite3.Connection:
    """A connection to a campaign that this release can read. Any other file is left as it is."""
    check_is_file(path)
    with trouble_with(path):
        connection = connect(path, mode)
        try:
            _check_format(connection, path)
        except BaseException:
            connection.close()
            raise
    return connection


def _check_format(connection: sqlite3.Connection, path: Path) -> None:
    [(application,)] = connection.execute("PRAGMA application_id").fetchall()
    if application != APPLICATION_ID:
        raise FileTrouble(FileFault.NOT_A_CAMPAIGN, path)
    if format_of(connection) > FORMAT:
        raise FileTrouble(FileFault.TOO_NEW, path)
    [(page_size,)] = connection.execute("PRAGMA page_size").fetchall()
    # SQLite would read the lost end of a last page as zeros.
    is_cut = path.stat().st_size % page_size
    if is_cut or format_of(connection) not in (
        range(2, FORMAT + 1) if tables.head_of(connection).id else [1]
    ):
        raise FileTrouble(FileFault.DAMAGED, path)
    tables.check_columns(connection)


def verify(connection: sqlite3.Connection, path: Path) -> None:
    with trouble_with(path):
        tables.verify(connection)


def copy_gently(path: Path, copy: sqlite3.Connection, unwanted: Event | None = None) -> None:
    """A few pages at a time, so that a commit never waits. SQLite starts again after one."""
    refusals = 0

    def go_on(status: int, remaining: int, total: int) -> None:
        nonlocal refusals
        refusals = refusals + 1 if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED) else 0
        if refusals > 1 or (unwanted and unwanted.is_set()):
            raise FileTrouble(FileFault.BUSY, path)

    with closing(open_campaign(path)) as source, trouble_with(path):
        source.backup(copy, pages=_PAGES_AT_A_TIME, progress=go_on)


def is_campaign(path: Path) -> bool:
    """A damaged one counts too: it may yet be rescued."""
    try:
        open_campaign(path).close()
    except FileTrouble as trouble:
        return trouble.reason in (
            FileFault.TOO_NEW,
            FileFault.BUSY,
            FileFault.DAMAGED,
            FileFault.INTERRUPTED,
        )
    return True
