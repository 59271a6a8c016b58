"""One writer for each campaign. The system frees the lock when a process dies."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

from gm_tracker.storage.errors import FileFault, FileTrouble, trouble_with

if sys.platform == "win32":
    import msvcrt

    def _take(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

    def _hide(path: Path) -> None:
        import ctypes

        ctypes.windll.kernel32.SetFileAttributesW(str(path), stat.FILE_ATTRIBUTE_HIDDEN)

else:
    import fcntl

    def _take(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def _hide(path: Path) -> None:
        """The dot in its name does that."""


class Lock:
    """Held on a file beside the campaign: closing a handle on the campaign itself would drop
    SQLite's own POSIX locks."""

    def __init__(self, campaign: Path) -> None:
        self._path = campaign.with_name(f".{campaign.name}.lock")
        with trouble_with(campaign):
            self._descriptor = os.open(self._path, os.O_RDWR | os.O_CREAT, 0o666)
        try:
            _take(self._descriptor)
        except (BlockingIOError, PermissionError):
            os.close(self._descriptor)
            raise FileTrouble(FileFault.ALREADY_OPEN, campaign) from None
        except OSError:
            pass  # Some network drives have no locks. Playing without one beats not playing.
        if not self.is_current():
            # The last holder removed the file between our opening and locking it.
            os.close(self._descriptor)
            raise FileTrouble(FileFault.BUSY, campaign)
        _hide(self._path)

    def is_current(self) -> bool:
        try:
            return os.path.samestat(os.fstat(self._descriptor), self._path.stat())
        except OSError:
            return False

    def release(self) -> None:
        # Elsewhere the file must go while it is still held; Windows cannot remove an open one.
        if sys.platform == "win32":
            os.close(self._descriptor)
            with suppress(OSError):
                self._path.unlink()
        else:
            with suppress(OSError):
                if self.is_current():
                    self._path.unlink()
            with suppress(OSError):
                os.close(self._descriptor)
