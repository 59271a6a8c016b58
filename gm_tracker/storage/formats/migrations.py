"""The tables of each format, and bringing an earlier one up to this release's."""

import sqlite3

from gm_tracker.storage.formats import tables
from gm_tracker.storage.formats.tables import Head

APPLICATION_ID = int.from_bytes(b"GMTr")
FORMAT = 3
_FORMAT_1 = f"""
PRAGMA application_id = {APPLICATION_ID};
CREATE TABLE campaign (game TEXT NOT NULL, next_id INTEGER NOT NULL, step INTEGER NOT NULL);
CREATE TABLE records (key TEXT PRIMARY KEY, record TEXT NOT NULL);
CREATE TABLE steps (
    number INTEGER PRIMARY KEY,
    exchange INTEGER NOT NULL,
    before TEXT NOT NULL,
    after TEXT NOT NULL
);
CREATE TABLE log (
    number INTEGER PRIMARY KEY,
    exchange INTEGER NOT NULL,
    time TEXT NOT NULL,
    fight INTEGER,
    round INTEGER NOT NULL,
    kind TEXT NOT NULL,
    about INTEGER,
    words TEXT NOT NULL,
    event TEXT NOT NULL,
    veil TEXT NOT NULL
);
CREATE INDEX log_by_exchange ON log (exchange);
CREATE INDEX log_by_subject ON log (about) WHERE about IS NOT NULL
"""
_FORMAT_2 = """
ALTER TABLE campaign ADD id TEXT;
ALTER TABLE campaign ADD entries INTEGER;
ALTER TABLE campaign ADD records_total INTEGER;
ALTER TABLE campaign ADD history_total INTEGER;
ALTER TABLE campaign ADD checksum INTEGER;
ALTER TABLE records ADD checksum INTEGER;
ALTER TABLE steps ADD checksum INTEGER;
ALTER TABLE log ADD checksum INTEGER;
CREATE TABLE portraits (digest TEXT PRIMARY KEY, picture BLOB NOT NULL, checksum INTEGER);
CREATE TABLE witness_a (version INTEGER);
CREATE TABLE witness_b (version INTEGER);
INSERT INTO witness_a VALUES (0);
INSERT INTO witness_b VALUES (0)
"""


_FORMAT_3 = "PRAGMA user_version = 3"
"""It has the tables of format 2. Its steps hold their commands, and old steps stay as they are."""


def _run(connection: sqlite3.Connection, script: str) -> None:
    """`executescript` would end the transaction."""
    for statement in script.split(";"):
        connection.execute(statement)


def format_of(connection: sqlite3.Connection) -> int:
    [(version,)] = connection.execute("PRAGMA user_version").fetchall()
    return int(version)


def create(connection: sqlite3.Connection) -> None:
    """The empty tables of this release's format."""
    _run(connection, _FORMAT_1)
    _run(connection, _FORMAT_2)
    _run(connection, _FORMAT_3)


def upgrade(connection: sqlite3.Connection, head: Head) -> Head:
    """Call this within a transaction. It gives `head` with its totals, for the next seal."""
    if format_of(connection) == 1:
        head = _add_checksums(connection, head)
    if format_of(connection) < FORMAT:
        _run(connection, _FORMAT_3)
    return head


def _add_checksums(connection: sqlite3.Connection, head: Head) -> Head:
    _run(connection, _FORMAT_2)
    connection.create_function("checksum", -1, tables.checksum)
    totals = []
    for table, columns in tables.COLUMNS.items():
        connection.execute(f"UPDATE {table} SET checksum = checksum({', '.join(columns)})")
        query = f"SELECT coalesce(sum(checksum), 0) FROM {table}"
        totals += connection.execute(query).fetchall()[0]
    return head._replace(records_total=totals[0], history_total=sum(totals[1:]))
