"""What an action adds to a campaign's tables, and writing it in one transaction."""

import os
import sqlite3
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from gm_tracker.core.log.events import Mark
from gm_tracker.core.log.exchanges import Entry, kind_of
from gm_tracker.core.state import State, Writes
from gm_tracker.storage.formats import migrations, tables
from gm_tracker.storage.formats.codec import encode
from gm_tracker.storage.formats.steps import Step, columns_of
from gm_tracker.storage.formats.tables import Head, Row, Writer


class Commit(Struct, frozen=True):
    """All that one action adds to the file."""

    entries: Sequence[tuple[Entry, str]]
    """Each with the words that a search finds it by."""
    writes: Writes
    next_id: int
    position: int
    """How many steps stand afterwards. Those beyond it can be redone."""
    step: Step | None = None
    portraits: Mapping[str, bytes] = {}

    @property
    def last_entry(self) -> int:
        return self.entries[-1][0].number


class Saved(NamedTuple):
    """Where a campaign's commits have brought it."""

    state: State
    position: int
    last_entry: int


def write(connection: sqlite3.Connection, commits: Sequence[Commit]) -> None:
    """Within a transaction. A campaign of an earlier format is brought up to date first."""
    head = tables.head_of(connection)
    if not head.id:
        identity = tables.identity_of(connection)
        first = identity or tables.identity_from(log_row(*commits[0].entries[0]))
        head = head._replace(id=first)
    writer = Writer(connection, migrations.upgrade(connection, head))
    for commit in commits:
        _write_one(connection, writer, commit)
    writer.seal(commits[-1].next_id, commits[-1].position)


def begin(connection: sqlite3.Connection, state: State, identity: str = "") -> Writer:
    """Fill an empty database with `state`. It still has to be sealed."""
    migrations.create(connection)
    writer = Writer(connection, Head(state.game.id, 0, 0, identity or os.urandom(4).hex()))
    for key, record in state.records.items():
        writer.add("records", key, encode(record))
    return writer


def log_row(entry: Entry, words: str) -> Row:
    event = entry.event
    about = event.exchange if isinstance(event, Mark) else None
    when = (entry.number, entry.exchange, entry.time, entry.fight, entry.round)
    return (*when, kind_of(event), about, words, encode(event), encode(entry.redaction))


def _write_one(connection: sqlite3.Connection, writer: Writer, commit: Commit) -> None:
    for key, record in commit.writes.items():
        writer.remove("records", "key = ?", key)
        if record is not None:
            writer.add("records", key, encode(record))
    for digest, picture in commit.portraits.items():
        if not connection.execute("SELECT 1 FROM portraits WHERE digest = ?", (digest,)).fetchall():
            writer.add("portraits", digest, picture)
    if step := commit.step:
        writer.remove("steps", "number >= ?", commit.position)
        writer.add("steps", commit.position, *columns_of(step))
    for entry, words in commit.entries:
        writer.add("log", *log_row(entry, words))
