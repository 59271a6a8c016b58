"""What an action adds to a campaign's tables, and writing it in one transaction."""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from gm_tracker.core.events import Mark
from gm_tracker.core.log import Entry, kind_of
from gm_tracker.core.state import Writes
from gm_tracker.storage.codec import encode


class Step(NamedTuple):
    exchange: int
    before: Writes
    after: Writes


class Commit(NamedTuple):
    """All that one action adds to the file."""

    entries: Sequence[tuple[Entry, str]]
    """Each with the words that a search finds it by."""
    writes: Writes
    next_id: int
    position: int
    """How many steps stand afterwards. Those beyond it can be redone."""
    step: Step | None = None
    portraits: Mapping[str, bytes] = {}


def write(connection: sqlite3.Connection, commits: Iterable[Commit]) -> None:
    """All of them, or none."""
    try:
        connection.execute("BEGIN IMMEDIATE")
        for commit in commits:
            _write_one(connection, commit)
        connection.execute("COMMIT")
    except BaseException:
        with suppress(sqlite3.Error):
            connection.rollback()
        raise


def _write_one(connection: sqlite3.Connection, commit: Commit) -> None:
    execute = connection.execute
    for key, record in commit.writes.items():
        if record is None:
            execute("DELETE FROM records WHERE key = ?", (key,))
        else:
            execute("REPLACE INTO records VALUES (?, ?)", (key, encode(record)))
    for digest, picture in commit.portraits.items():
        # Made with the first picture, so that a campaign of format 1 needs no other change.
        execute("CREATE TABLE IF NOT EXISTS portraits (digest TEXT PRIMARY KEY, picture BLOB)")
        execute("INSERT OR IGNORE INTO portraits VALUES (?, ?)", (digest, picture))
    if step := commit.step:
        execute("DELETE FROM steps WHERE number >= ?", (commit.position,))
        execute(
            "INSERT INTO steps VALUES (?, ?, ?, ?)",
            (commit.position, step.exchange, encode(step.before), encode(step.after)),
        )
    for entry, words in commit.entries:
        event = entry.event
        about = event.exchange if isinstance(event, Mark) else None
        when = (entry.number, entry.exchange, entry.time, entry.fight, entry.round)
        execute(
            "INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (*when, kind_of(event), about, words, encode(event), encode(entry.redaction)),
        )
    execute("UPDATE campaign SET next_id = ?, step = ?", (commit.next_id, commit.position))
