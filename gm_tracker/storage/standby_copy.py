"""A copy of the open campaign to carry on from, should its drive be pulled out."""

import sqlite3
from collections.abc import Sequence
from pathlib import Path
from threading import Event, Thread

from gm_tracker.storage import commits, database
from gm_tracker.storage.commits import Commit
from gm_tracker.storage.errors import FileTrouble

_BATCH = 16


class StandbyCopy:
    """Lives in a nameless temporary file, which the system removes when the program ends.

    It is only a second chance, so one that cannot be made or kept up is silently given up.
    """

    def __init__(self, path: Path) -> None:
        self._connection: sqlite3.Connection | None = None
        self._behind: list[Commit] = []
        self._unwanted = Event()
        self._copying = Thread(target=self._copy, args=(path,), daemon=True)
        self._copying.start()

    def _copy(self, path: Path) -> None:
        copy = sqlite3.connect("", isolation_level=None, check_same_thread=False)
        copy.execute("PRAGMA cache_size = 64")  # Pages. It is hardly ever read.
        try:
            database.copy_gently(path, copy, self._unwanted)
        except FileTrouble:
            copy.close()
        else:
            self._connection = copy

    def follow(self, saved: Sequence[Commit]) -> None:
        self._behind += saved
        if len(self._behind) >= _BATCH and not self._copying.is_alive():
            self._catch_up()

    def _catch_up(self) -> None:
        behind, self._behind = self._behind, []
        if self._connection and behind:
            try:
                # The copy may have caught some of what was saved while it was being made.
                [(last,)] = self._connection.execute("SELECT max(number) FROM log").fetchall()
                missing = (each for each in behind if each.entries[0][0].number > (last or 0))
                commits.write(self._connection, missing)
            except sqlite3.Error:
                self.close()

    def connection(self) -> sqlite3.Connection | None:
        """To all that was saved, if there is a copy. Waits for one that is being made."""
        self._copying.join()
        self._catch_up()
        return self._connection

    def close(self) -> None:
        self._unwanted.set()
        self._copying.join()
        if self._connection:
            self._connection.close()
            self._connection = None
