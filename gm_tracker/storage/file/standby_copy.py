"""A private copy of the open campaign, which outlives the file being replaced or pulled out."""

import sqlite3
from collections.abc import Sequence
from pathlib import Path
from threading import Event, Thread

from gm_tracker.storage.errors import FileTrouble
from gm_tracker.storage.file import commits, database
from gm_tracker.storage.file.commits import Commit
from gm_tracker.storage.formats import tables

_MOST_BEHIND = 10


class StandbyCopy:
    """It is only a second chance, so one that cannot be made or kept up is silently given up."""

    def __init__(self, connection: sqlite3.Connection | None = None) -> None:
        self._connection = connection
        self._copying: Thread | None = None
        self._unwanted = Event()
        self._saves: dict[int, Sequence[Commit]] = {}
        """While the copy is being made: each save, by the version that it led to."""
        self._behind: list[Commit] = []
        """Written when the copy is next read, so that a step does not wait for it."""

    def start(self, path: Path, version: int) -> None:
        """Copy the file in the background, unless there is a copy."""
        if not (self._copying or self._connection):
            self._saves, self._behind = {version: ()}, []
            self._copying = Thread(target=self._copy, args=(path,), daemon=True)
            self._copying.start()

    def _copy(self, path: Path) -> None:
        copy = database.temporary()
        try:
            database.copy_gently(path, copy, self._unwanted)
        except FileTrouble:
            copy.close()
        else:
            self._connection = copy

    def follow(self, saved: Sequence[Commit], version: int) -> None:
        if self._copying:
            self._saves[version] = saved
        else:
            self._behind += saved
            if len(self._behind) > _MOST_BEHIND:
                self._write()

    def _write(self) -> None:
        saved, self._behind = self._behind, []
        if self._connection and saved:
            try:
                with database.transaction(self._connection):
                    commits.write(self._connection, saved)
            except sqlite3.Error:
                self._drop()

    def connection(self, wait: bool = False) -> sqlite3.Connection | None:
        """To all that was saved, if there is a copy."""
        if self._copying:
            if self._copying.is_alive() and not wait:
                return None
            self._copying.join()
            self._copying = None
            self._catch_up()
        self._write()
        return self._connection

    def _catch_up(self) -> None:
        """The copy may have caught some of what was saved while it was being made."""
        saves, self._saves = self._saves, {}
        if self._connection:
            try:
                caught = list(saves).index(tables.version_of(self._connection))
            except (ValueError, sqlite3.Error):  # It is a copy of someone else's version.
                self._drop()
            else:
                missed = list(saves.values())[caught + 1 :]
                self._behind = [each for saved in missed for each in saved]

    def _drop(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def close(self) -> None:
        self._unwanted.set()
        if self._copying:
            self._copying.join()
            self._copying = None
        self._drop()
