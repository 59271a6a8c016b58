"""Writing a file whole or not at all."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from gm_tracker.storage.errors import FileFault, FileTrouble, is_held, trouble_with

_PAUSES = (0.05, 0.1, 0.2, 0.4)
"""In seconds. On Windows, a virus scanner or a sync tool holds a new file for a moment."""
_WINDOWS_DENIED = 5


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # Only this empties the drive's own cache, and not every file system has it.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    """Until then, a power cut can take back a new name in it."""
    # Windows opens no folder this way, and some network drives sync none.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def make_folder(folder: Path) -> None:
    """With its parents, and so that all of them outlast a power cut."""
    new = [each for each in (folder, *folder.parents) if not each.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    for each in new:
        sync_folder(each.parent)


def _replace(scratch: Path, path: Path) -> None:
    for pause in (*_PAUSES, None):
        try:
            scratch.replace(path)
            return
        except PermissionError as error:
            # Windows says "access denied" both of a read-only file and of one open in Excel.
            is_denied = getattr(error, "winerror", None) == _WINDOWS_DENIED
            if not (is_held(error) or (is_denied and path.is_file() and os.access(path, os.W_OK))):
                raise
            if pause is None:
                raise FileTrouble(FileFault.BUSY, path) from error
            time.sleep(pause)


@contextmanager
def staged(path: Path, *, overwrite: bool) -> Iterator[Path]:
    """Gives a scratch file beside `path`, which takes its place only if all went well."""
    scratch = path.parent / f".gm-tracker-{os.urandom(6).hex()}.tmp"
    try:
        with trouble_with(path):
            if not overwrite and os.path.lexists(path):
                raise FileTrouble(FileFault.EXISTS, path)
            scratch.touch()
            yield scratch
            with scratch.open("r+b") as written:
                _sync(written.fileno())
            _replace(scratch, path)
            sync_folder(path.parent)
    finally:
        with suppress(OSError):
            scratch.unlink()


def sweep(folder: Path) -> None:
    """Remove the scratch files that a crash left. Nobody else may be writing to `folder`."""
    with suppress(OSError):
        for scratch in folder.glob(".gm-tracker-*.tmp*"):
            scratch.unlink()


def spare_name(path: Path, label: str) -> Path:
    """A free name beside `path`, for something that is kept but not opened by a double click."""
    names = (f"{path.stem}.{label}{f'-{n}' if n > 1 else ''}.bak" for n in count(1))
    return next(each for each in map(path.with_name, names) if not os.path.lexists(each))


def write_bytes(path: Path, data: bytes) -> None:
    with staged(path, overwrite=True) as scratch:
        scratch.write_bytes(data)
