"""The report that an unexpected exception leaves in the log folder."""

import platform
import sqlite3
import traceback
from datetime import datetime
from pathlib import Path

from gm_tracker import __version__


def write_report(folder: Path, error: BaseException, toolkit: str) -> Path | None:
    """None if it could not be written, which must not become a second error."""
    now = datetime.now().astimezone()
    path = folder / f"error-{now:%Y-%m-%d-%H%M%S-%f}.txt"
    lines = (
        f"GM Tracker {__version__}, {now.isoformat(timespec='seconds')}",
        f"Python {platform.python_version()}, {toolkit}, SQLite {sqlite3.sqlite_version}",
        platform.platform(),
        "",
        "".join(traceback.format_exception(error)),
    )
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join(lines), encoding="utf-8", errors="backslashreplace")
    except OSError:
        return None
    return path
