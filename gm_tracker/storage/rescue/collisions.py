"""Recovering another version of a campaign from the pages that one of our saves left in it."""

import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing
from itertools import takewhile
from pathlib import Path

from gm_tracker.storage.errors import trouble_with
from gm_tracker.storage.file import atomic, database
from gm_tracker.storage.formats import tables
from gm_tracker.storage.formats.tables import Row
from gm_tracker.storage.rescue.pages import leaves_in
from gm_tracker.storage.rescue.salvage import bytes_of, salvage
from gm_tracker.storage.rescue.surviving_rows import SurvivingRows


def salvage_other(path: Path, ours: sqlite3.Connection, rewritten_from: int) -> None:
    """Make `path` a sound campaign with nothing in it that only `ours` is known to have.

    Our save wrote no page whose log entries all come before `rewritten_from`.
    """
    with trouble_with(path), closing(database.temporary()) as sound:
        leaves = list(leaves_in(bytes_of(path)))
        doubtful = _checksums_after(ours, _last_shared(leaves, ours, rewritten_from))
        theirs = (
            [(n, row) for n, row in leaf if row and row[-1] not in doubtful] for leaf in leaves
        )
        salvage(path, SurvivingRows(theirs), sound)
        atomic.write_bytes(path, sound.serialize())


def _last_shared(
    leaves: Iterable[Sequence[tuple[int, Row]]], ours: sqlite3.Connection, rewritten_from: int
) -> int:
    """An entry of ours on a page that we did not write was in their version too."""
    numbers = dict(ours.execute("SELECT checksum, number FROM log").fetchall())
    known = ((numbers.get(row[-1], 0) for _n, row in leaf if row) for leaf in leaves)
    # After one that differs, an entry can only be the same by chance.
    lasts = (max(takewhile(bool, each), default=0) for each in known)
    return max((last for last in lasts if last < rewritten_from), default=0)


def _checksums_after(ours: sqlite3.Connection, shared: int) -> set[int]:
    """Of our rows that an entry after `shared` may have written. A step may be of any format."""
    query = """
        WITH later AS (
            SELECT * FROM steps WHERE exchange IN (
                SELECT exchange FROM log WHERE number > :shared
                UNION SELECT about FROM log WHERE number > :shared
            )
        )
        SELECT checksum FROM log WHERE number > :shared
        UNION SELECT checksum FROM later
        UNION SELECT checksum FROM records WHERE key IN (
            SELECT written.key
            FROM later, json_each(coalesce(json_extract(after, '$[0]'), after)) AS written
        )
    """
    found = ours.execute(query, {"shared": shared}).fetchall()
    return {tables.version_of(ours), *(checksum for (checksum,) in found)}
