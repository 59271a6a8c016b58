"""An open campaign: saved to its file, and read from a standby copy as soon as there is one."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Self

from gm_tracker.core.state import State
from gm_tracker.storage.errors import FileFault, FileTrouble, trouble_with
from gm_tracker.storage.file import atomic, commits, database
from gm_tracker.storage.file.commits import Commit, Saved
from gm_tracker.storage.file.live_file import LiveFile
from gm_tracker.storage.file.reader import Reader, T
from gm_tracker.storage.file.standby_copy import StandbyCopy
from gm_tracker.storage.formats import tables
from gm_tracker.storage.formats.migrations import FORMAT, format_of
from gm_tracker.storage.rescue.collisions import salvage_other
from gm_tracker.storage.rescue.pages import leaves_in
from gm_tracker.storage.rescue.salvage import Losses, salvage
from gm_tracker.storage.rescue.surviving_rows import SurvivingRows


class CampaignFile(Reader):
    def __init__(self, path: Path) -> None:
        self._live = LiveFile(path.resolve())
        self._standby = StandbyCopy()
        self._is_open = False
        self.losses: Losses | None = None
        """Set once the standby copy has had to be salvaged."""
        with ExitStack() as on_failure:
            on_failure.callback(self.close)
            if self._live.is_small and (copy := self._live.own_copy()):
                self._standby = StandbyCopy(copy)
            super().__init__(self._live.path, self._live.connection)
            if self._live.is_small:
                self._read(tables.verify)
            self.saved = self.read_saved()
            self._format = self._read(format_of)
            on_failure.pop_all()
        self._is_open = True

    @classmethod
    def create(cls, path: Path, state: State) -> Self:
        """Never over a file."""
        with database.new_file(path) as connection, database.transaction(connection):
            commits.begin(connection, state).seal(state.next_id, 0)
        return cls(path)

    def close(self) -> None:
        self._standby.close()
        self._live.close()

    def keep_standby_copy(self) -> None:
        """A small campaign has one from the start. A large one's is made in the background."""
        self._standby.start(self.path, self._live.version)

    @property
    def has_standby_copy(self) -> bool:
        return self._standby.connection() is not None

    def _read(self, read: Callable[[sqlite3.Connection], T]) -> T:
        try:
            with trouble_with(self.path):
                if standby := self._standby.connection():
                    return read(standby)
                self._live.check()
                found = read(self._live.connection)
                self._live.check()
                return found
        except FileTrouble as trouble:
            if not self._is_open or trouble.reason is FileFault.BUSY:
                raise
        with trouble_with(self.path):
            return read(self._sound_copy())

    def _sound_copy(self) -> sqlite3.Connection:
        """The standby copy, checked. Failing that, it is made of all that can still be read."""
        copy = self._standby.connection(wait=True)
        if copy is None and (copy := self._live.own_copy()):
            self._standby = StandbyCopy(copy)
        pages = b""
        if copy:
            with suppress(sqlite3.Error):
                tables.verify(copy)
                return copy
            with suppress(sqlite3.Error):
                pages = copy.serialize()
        with ExitStack() as on_failure, trouble_with(self.path):
            salvaged = on_failure.enter_context(closing(database.temporary()))
            self.losses = salvage(self.path, SurvivingRows(leaves_in(pages)), salvaged, self.saved)
            on_failure.pop_all()
        self._standby.close()
        self._standby = StandbyCopy(salvaged)
        # If the damage is the file's own, nothing more is to be written to it.
        with suppress(FileTrouble):
            self._live.reconnect()
        return salvaged

    def copy_to(self, path: Path, waiting: Sequence[Commit] = ()) -> None:
        """What was saved, whatever has become of the file since, and then what is `waiting`."""
        with database.new_file(path) as copy:
            self._sound_copy().backup(copy)
            if waiting:
                with database.transaction(copy):
                    commits.write(copy, waiting)

    def check(self) -> None:
        self._live.check()

    def reconnect(self) -> None:
        self._live.reconnect()

    def commit(self, waiting: Sequence[Commit], after: State) -> None:
        """One transaction: all of it is on disk when this returns, or none of it."""
        # The upgrade from format 1 writes every page.
        rewritten_from = self.saved.last_entry if self._format > 1 else 0
        if self._format != FORMAT:
            # For the earlier release, which can no longer open the file itself.
            self._live.check()
            self.copy_to(atomic.spare_name(self.path, f"format-{self._format}"))
            self._format = FORMAT
        is_whole = self._live.write(waiting)
        added = sum(len(each.entries) for each in waiting)
        self.saved = Saved(after, waiting[-1].position, self.saved.last_entry + added)
        self._standby.follow(waiting, self._live.version)
        if not is_whole and self._standby.connection(wait=True):
            # Whatever comes of this, the next check says how the file stands.
            with suppress(FileTrouble):
                if overwritten := self._live.mend_collision(self.copy_to):
                    salvage_other(overwritten, self._sound_copy(), rewritten_from)
