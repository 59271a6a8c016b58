"""What to do with the journal that an interrupted save leaves beside a campaign.

SQLite plays back any journal that has the right name, even into a backup that was put in the
campaign's place, and even if a sync tool brought the journal from another computer.
"""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from gm_tracker.storage.errors import FileFault, FileTrouble, trouble_with
from gm_tracker.storage.file import database
from gm_tracker.storage.formats import tables
from gm_tracker.storage.formats.migrations import APPLICATION_ID


def is_waiting(path: Path) -> bool:
    """Whether there is a journal that SQLite would play back."""
    if not os.access(database.journal_of(path), os.F_OK):
        return False
    try:
        with closing(database.connect(path)) as connection:
            connection.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_READONLY_ROLLBACK
    return False


def settle(path: Path) -> None:
    """Leave a journal for SQLite only if the file needs it, and is sound after it."""
    with trouble_with(path):
        if not is_waiting(path):
            return
        if _header(path, 68) != APPLICATION_ID:
            raise FileTrouble(FileFault.NOT_A_CAMPAIGN, path)
        with scratch_copy(path) as copy:
            # A save raises this counter by one.
            fits = _head_if_sound(copy) and _header(path, 24) - _header(copy, 24) in (0, 1)
        with scratch_copy(path, with_journal=False) as copy:
            head = _head_if_sound(copy)
        if not fits:
            database.set_journal_aside(path)
        elif head and head.id:  # Only checksums can tell that a save is not half done.
            database.journal_of(path).unlink()


@contextmanager
def scratch_copy(path: Path, with_journal: bool = True) -> Iterator[Path]:
    with trouble_with(path), TemporaryDirectory() as folder:
        copy = Path(shutil.copyfile(path, Path(folder, path.name)))
        if with_journal:
            shutil.copyfile(database.journal_of(path), database.journal_of(copy))
        yield copy


def _header(path: Path, offset: int) -> int:
    with path.open("rb") as file:
        return int.from_bytes(file.read(offset + 4)[offset:])


def _head_if_sound(path: Path) -> tables.Head | None:
    try:
        with closing(database.open_campaign(path, "rw")) as connection:
            database.verify(connection, path)
            return tables.head_of(connection)
    except FileTrouble:
        return None
