"""Trouble with the surroundings, as opposed to a bug or a refused action."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from enum import auto
from pathlib import Path

import msgspec

from gm_tracker.core.errors import Reason, Refusal


class FileFault(Reason):
    MISSING = auto()
    EXISTS = auto()
    NOT_A_CAMPAIGN = auto()
    DAMAGED = auto()
    TOO_NEW = auto()
    ALREADY_OPEN = auto()
    BUSY = auto()
    DISK_FULL = auto()
    READ_ONLY = auto()
    UNREACHABLE = auto()
    INTERRUPTED = auto()
    REPLACED = auto()
    COLLIDED = auto()
    IS_CAMPAIGN = auto()


class FileTrouble(Refusal):
    def __init__(self, reason: FileFault, path: Path, **details: object) -> None:
        super().__init__(reason, field=None, path=str(path), **details)
        self.fault, self.path = reason, path


_BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: FileFault.DISK_FULL,
    sqlite3.SQLITE_READONLY: FileFault.READ_ONLY,
    sqlite3.SQLITE_PERM: FileFault.READ_ONLY,
    sqlite3.SQLITE_NOTADB: FileFault.NOT_A_CAMPAIGN,
    sqlite3.SQLITE_BUSY: FileFault.BUSY,
    sqlite3.SQLITE_LOCKED: FileFault.BUSY,
    sqlite3.SQLITE_IOERR: FileFault.UNREACHABLE,
    sqlite3.SQLITE_CANTOPEN: FileFault.UNREACHABLE,
}
_BY_ERRNO = {
    errno.ENOSPC: FileFault.DISK_FULL,
    errno.EDQUOT: FileFault.DISK_FULL,
    errno.EFBIG: FileFault.DISK_FULL,
    errno.EACCES: FileFault.READ_ONLY,
    errno.EPERM: FileFault.READ_ONLY,
    errno.EROFS: FileFault.READ_ONLY,
    errno.EEXIST: FileFault.EXISTS,
    errno.ENOENT: FileFault.MISSING,
}


def is_held(error: OSError) -> bool:
    """Windows' sharing and lock violations, which Python reports as a matter of permissions."""
    return getattr(error, "winerror", None) in (32, 33)


def _folder_is_gone(path: Path) -> bool:
    try:
        return not path.parent.is_dir()
    except OSError:
        return True


@contextmanager
def trouble_with(path: Path) -> Iterator[None]:
    """Turn what SQLite and the system raise into a `FileTrouble` that names the cause."""
    try:
        yield
    except sqlite3.ProgrammingError:
        raise
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0)
        fault = _BY_SQLITE_CODE.get(code & 0xFF, FileFault.DAMAGED)
        if code == sqlite3.SQLITE_READONLY_DBMOVED or _folder_is_gone(path):
            fault = FileFault.MISSING
        elif code == sqlite3.SQLITE_READONLY_ROLLBACK:
            fault = FileFault.INTERRUPTED
        raise FileTrouble(fault, path, cause=str(error)) from error
    except OSError as error:
        fault = _BY_ERRNO.get(error.errno or 0, FileFault.UNREACHABLE)
        if is_held(error):
            fault = FileFault.BUSY
        raise FileTrouble(fault, path, cause=error.strerror or str(error)) from error
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise FileTrouble(FileFault.DAMAGED, path, cause=str(error)) from error
