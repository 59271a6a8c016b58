"""One writer for each campaign. The system frees the lock when a process dies."""

import errno
import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from gm_tracker.storage.errors import FileFault, FileTrouble, trouble_with

_NO_LOCKS = (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP)


class Lock:
    """Held on a file beside the campaign: closing a handle on the campaign itself would drop
    SQLite's own POSIX locks."""

    def __init__(self, campaign: Path) -> None:
        self._path = campaign.with_name(f".{campaign.name}.lock")
        # A soft lock is only a file, and so would outlast a crash.
        self._lock = FileLock(
            self._path, blocking=False, thread_local=False, fallback_to_soft=False
        )
        with trouble_with(campaign):
            try:
                self._lock.acquire()
            except Timeout:
                raise FileTrouble(FileFault.ALREADY_OPEN, campaign) from None
            except OSError as error:
                # Some network drives have no locks. Playing without one beats not playing.
                if error.errno not in _NO_LOCKS:
                    raise
                self._path.touch()
            self._held = self._path.stat()
        if sys.platform == "win32":
            import ctypes

            ctypes.windll.kernel32.SetFileAttributesW(str(self._path), stat.FILE_ATTRIBUTE_HIDDEN)

    def is_current(self) -> bool:
        """A drive that has come back, or a folder that was replaced, no longer has this file."""
        try:
            return os.path.samestat(self._held, self._path.stat())
        except OSError:
            return False

    def release(self) -> None:
        # The file must go while it is still held. On Windows, filelock removes it.
        with suppress(OSError):
            if sys.platform != "win32" and self.is_current():
                self._path.unlink()
        with suppress(OSError):
            self._lock.release()
