"""Bringing a campaign of an earlier format up to this release's."""

import os
import sqlite3
from itertools import count
from pathlib import Path

from gm_tracker.storage import database


def upgrade(path: Path, connection: sqlite3.Connection) -> None:
    """First leaves a copy beside the file, which the earlier release can still open."""
    version = database.format_of(connection)
    if version == database.FORMAT:
        return
    names = (f"{path.stem}.format-{version}{f'-{n}' if n > 1 else ''}.bak" for n in count(1))
    free = next(each for each in map(path.with_name, names) if not os.path.lexists(each))
    with database.new_file(free) as copy:
        connection.backup(copy)
    # Format 2 only adds kinds of event and fields with defaults, so no row changes.
    connection.execute(f"PRAGMA user_version = {database.FORMAT}")
