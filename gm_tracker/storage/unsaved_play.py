"""Play that a campaign's file cannot take. It is kept with the backups, to outlast the program."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from gm_tracker.core.state import State
from gm_tracker.storage.backups import Backup, Backups
from gm_tracker.storage.campaign_file import CampaignFile
from gm_tracker.storage.errors import FileFault, FileTrouble
from gm_tracker.storage.file.commits import Commit


class UnsavedPlay:
    """A whole copy of the campaign, which takes each action for as long as the file does not."""

    def __init__(self, backups_of: Callable[[Path], Backups]) -> None:
        self._backups_of = backups_of
        self._copy: CampaignFile | None = None
        self.has_failed = False
        """It is then not tried at every key, since a large campaign takes seconds to copy."""

    @property
    def is_kept(self) -> bool:
        return self._copy is not None and not self.has_failed

    def keep(
        self, file: CampaignFile, waiting: Sequence[Commit], after: State, trouble: FileTrouble
    ) -> None:
        """`waiting` is all that `file` lacks."""
        # A large file that is held just after its opening cannot be read yet.
        if self.has_failed or (trouble.reason is FileFault.BUSY and not file.has_standby_copy):
            return
        copy = self._copy
        try:
            if copy is None or copy.saved.last_entry < file.saved.last_entry:
                self._begin(file, waiting)
            elif new := [each for each in waiting if each.last_entry > copy.saved.last_entry]:
                copy.commit(new, after)
        except FileTrouble:
            self.has_failed = True

    def _begin(self, file: CampaignFile, waiting: Sequence[Commit]) -> None:
        path = self._backups_of(file.path).place_for_unsaved(file.identity)
        file.copy_to(path, waiting)
        self.discard()
        self._copy = CampaignFile(path)

    def discard(self) -> None:
        """Once all of it is saved."""
        copy, self._copy, self.has_failed = self._copy, None, False
        if copy:
            copy.close()
            with suppress(OSError):
                copy.path.unlink()

    def close(self) -> None:
        if self._copy:
            self._copy.close()


def left_unsaved(backups: Backups) -> list[Backup]:
    """The newest first, less any that another window is still writing."""
    found = []
    for backup in backups.unsaved():
        with suppress(FileTrouble):
            CampaignFile(backup.path).close()  # This settles a save that was cut short.
            found.append(backup)
    return found
