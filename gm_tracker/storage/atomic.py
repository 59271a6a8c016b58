"""Writing a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from gm_tracker.storage.errors import FileFault, FileTrouble, trouble_with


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
                os.fsync(written.fileno())
            scratch.replace(path)
    finally:
        with suppress(OSError):
            scratch.unlink()


def sweep(folder: Path) -> None:
    """Remove the scratch files that a crash left. Nobody else may be writing to `folder`."""
    with suppress(OSError):
        for scratch in folder.glob(".gm-tracker-*.tmp*"):
            scratch.unlink()


def write_bytes(path: Path, data: bytes) -> None:
    with staged(path, overwrite=True) as scratch:
        scratch.write_bytes(data)
