"""Opening, checking and copying the SQLite file. docs/files.md describes the format."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Event

from gm_tracker.storage import atomic
from gm_tracker.storage.errors import FileFault, FileTrouble, trouble_with

APPLICATION_ID = int.from_bytes(b"GMTr")
FORMAT = 2
_PAGES_AT_A_TIME = 128
SCHEMA = f"""
BEGIN;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE campaign (game TEXT NOT NULL, next_id INTEGER NOT NULL, step INTEGER NOT NULL);
CREATE TABLE records (key TEXT PRIMARY KEY, record TEXT NOT NULL);
CREATE TABLE steps (
    number INTEGER PRIMARY KEY,
    exchange INTEGER NOT NULL,
    before TEXT NOT NULL,
    after TEXT NOT NULL
);
CREATE TABLE log (
    number INTEGER PRIMARY KEY,
    exchange INTEGER NOT NULL,
    time TEXT NOT NULL,
    fight INTEGER,
    round INTEGER NOT NULL,
    kind TEXT NOT NULL,
    about INTEGER,
    words TEXT NOT NULL,
    event TEXT NOT NULL,
    veil TEXT NOT NULL
);
CREATE INDEX log_by_exchange ON log (exchange);
CREATE INDEX log_by_subject ON log (about) WHERE about IS NOT NULL;
COMMIT;
"""
COLUMNS = {
    "steps": "number, exchange, before, after",
    "log": "number, exchange, time, fight, round, kind, about, words, event, veil",
}
"""Of the tables that opening would otherwise not read."""


def connect(path: Path) -> sqlite3.Connection:
    """Never creates the file. Transactions are begun by hand."""
    uri = path.absolute().as_uri()
    if not uri.startswith("file:///"):
        uri = uri.replace("file://", "file:////")  # SQLite takes a Windows share as a path.
    connection = sqlite3.connect(f"{uri}?mode=rw", uri=True, isolation_level=None, timeout=2)
    # On macOS a plain sync leaves the data in the drive's own cache. Elsewhere this does nothing.
    connection.execute("PRAGMA fullfsync = ON")
    return connection


@contextmanager
def new_file(path: Path) -> Iterator[sqlite3.Connection]:
    """An empty database that appears at `path` once it is filled, and never over a file."""
    with atomic.staged(path, overwrite=False) as scratch, closing(connect(scratch)) as connection:
        yield connection


def open_campaign(path: Path) -> sqlite3.Connection:
    """A connection to a campaign that this release can read. Any other file is left as it is."""
    with trouble_with(path):
        if not path.exists():
            raise FileTrouble(FileFault.MISSING, path)
        if not path.is_file():
            raise FileTrouble(FileFault.NOT_A_CAMPAIGN, path)
        connection = connect(path)
        try:
            _check_format(connection, path)
            # A rollback journal keeps a campaign in one file; EXTRA makes its removal durable.
            connection.execute("PRAGMA synchronous = EXTRA")
        except BaseException:
            connection.close()
            raise
    return connection


def format_of(connection: sqlite3.Connection) -> int:
    [(version,)] = connection.execute("PRAGMA user_version").fetchall()
    return int(version)


def _check_format(connection: sqlite3.Connection, path: Path) -> None:
    [(application,)] = connection.execute("PRAGMA application_id").fetchall()
    if application != APPLICATION_ID:
        raise FileTrouble(FileFault.NOT_A_CAMPAIGN, path)
    if format_of(connection) > FORMAT:
        raise FileTrouble(FileFault.TOO_NEW, path)
    [(page_size,)] = connection.execute("PRAGMA page_size").fetchall()
    # SQLite would read the lost end of a last page as zeros.
    if path.stat().st_size % page_size:
        raise FileTrouble(FileFault.DAMAGED, path)


def verify(connection: sqlite3.Connection, path: Path) -> None:
    """Read every page of every table."""
    with trouble_with(path):
        [(verdict,)] = connection.execute("PRAGMA quick_check(1)").fetchall()
    if verdict != "ok":
        raise FileTrouble(FileFault.DAMAGED, path, cause=verdict)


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
        return trouble.reason in (FileFault.TOO_NEW, FileFault.BUSY, FileFault.DAMAGED)
    return True


def snapshot(path: Path) -> sqlite3.Connection:
    """A consistent copy in memory, even while another process writes."""
    copy = sqlite3.connect(":memory:", isolation_level=None)
    try:
        with closing(open_campaign(path)) as source, trouble_with(path):
            source.backup(copy)
    except BaseException:
        copy.close()
        raise
    return copy
