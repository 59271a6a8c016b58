"""A campaign's tables, and the checksums that seal them. docs/format.md describes them."""

import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from datetime import datetime
from types import NoneType
from typing import Any, NamedTuple

Row = Sequence[Any]
_MAYBE_INT = (int, NoneType)
COLUMNS: dict[str, dict[str, type | tuple[type, ...]]] = {
    "records": {"key": str, "record": str},
    "steps": {"number": int, "exchange": int, "before": str, "after": str},
    "log": {
        "number": int,
        "exchange": int,
        "time": str,
        "fight": _MAYBE_INT,
        "round": int,
        "kind": str,
        "about": _MAYBE_INT,
        "words": str,
        "event": str,
        "veil": str,
    },
    "portraits": {"digest": str, "picture": bytes},
}
"""From format 2 on, `checksum` follows these."""
WITNESSES = ("witness_a", "witness_b")
"""Saves take turns to note their version in these, so each leaves one of two pages untouched.
If that page has changed afterwards, something else wrote to the file during the save."""


class Head(NamedTuple):
    """The one row of `campaign`. Format 1 has only the first three."""

    game: str
    next_id: int
    step: int
    id: str = ""
    """The same in every copy of a campaign."""
    entries: int = 0
    records_total: int = 0
    """The sum of the records' checksums."""
    history_total: int = 0
    """The same for the other tables."""


def checksum(*values: object) -> int:
    if isinstance(picture := values[-1], bytes):
        return zlib.crc32(picture, checksum(*values[:-1], ""))
    return zlib.crc32("\x1f".join(map(str, values)).encode())


def is_intact(table: str, row: Row) -> bool:
    """A row of format 1 has no checksum, and can only be plausible."""
    kinds = COLUMNS[table].values()
    if len(row) != len(kinds):
        return len(row) == len(kinds) + 1 and bool(checksum(*row[:-1]) == row[-1])
    try:
        return all(map(isinstance, row, kinds)) and bool(
            table != "log" or datetime.fromisoformat(row[2]).tzinfo
        )
    except ValueError:
        return False


def as_head(row: Row) -> Head | None:
    is_sealed = len(row) == len(Head._fields) + 1 and checksum(*row[:-1]) == row[-1]
    if is_sealed or tuple(map(type, row)) == (str, int, int):
        return Head(*row[: len(Head._fields)])
    return None


def head_of(connection: sqlite3.Connection) -> Head:
    rows = connection.execute("SELECT * FROM campaign").fetchall()
    if len(rows) != 1 or (head := as_head(rows[0])) is None:
        raise sqlite3.DatabaseError("the campaign's own row is damaged")
    return head


def read(
    connection: sqlite3.Connection, table: str, clause: str = "", *values: object
) -> Iterator[Row]:
    for row in connection.execute(f"SELECT * FROM {table} {clause}", values):
        if not is_intact(table, row):
            raise sqlite3.DatabaseError(f"a row of {table} is damaged")
        yield row


def version_of(connection: sqlite3.Connection) -> int:
    """Differs between any two states of a campaign, and is the same for a copy."""
    head = head_of(connection)
    if head.id:
        return checksum(*head)
    # Format 1 has no totals, so its last entry has to do.
    latest = list(read(connection, "log", "ORDER BY number DESC LIMIT 1"))
    return checksum(*head, *(value for row in latest for value in row))


def witnesses_of(connection: sqlite3.Connection) -> list[int]:
    query = " UNION ALL ".join(f"SELECT version FROM {table}" for table in WITNESSES)
    return [version for (version,) in connection.execute(query).fetchall()]


def identity_of(connection: sqlite3.Connection) -> str:
    """A campaign of format 1 is known by its first entry, and has no identity until then."""
    if known := head_of(connection).id:
        return known
    first = list(read(connection, "log", "ORDER BY number LIMIT 1"))
    return identity_from(first[0]) if first else ""


def identity_from(first_entry: Row) -> str:
    return f"{checksum(*first_entry[: len(COLUMNS['log'])]):08x}"


def check_columns(connection: sqlite3.Connection) -> None:
    is_sealed = bool(head_of(connection).id)
    for table, columns in COLUMNS.items():
        if is_sealed or table != "portraits":
            found = connection.execute(f"SELECT * FROM {table} LIMIT 0").description
            if [each[0] for each in found] != [*columns, *["checksum"] * is_sealed]:
                raise sqlite3.DatabaseError(f"the columns of {table} are damaged")


def verify(connection: sqlite3.Connection) -> None:
    """Read every page and row. The totals show a row that is missing or from another version."""
    [(verdict,)] = connection.execute("PRAGMA integrity_check(1)").fetchall()
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict)
    check_columns(connection)
    head = head_of(connection)
    if not head.id:
        for table in ("records", "steps", "log"):
            for _row in read(connection, table):
                pass
        return
    records, *history = (sum(row[-1] for row in read(connection, table)) for table in COLUMNS)
    witnesses = witnesses_of(connection)
    is_witnessed = len(witnesses) == len(WITNESSES) and checksum(*head) in witnesses
    if (records, sum(history)) != (head.records_total, head.history_total) or not is_witnessed:
        raise sqlite3.DatabaseError("rows are missing, or come from another version")


class Writer:
    """Changes rows within a transaction, and keeps the totals in step. `seal` comes last."""

    def __init__(self, connection: sqlite3.Connection, head: Head) -> None:
        self._execute, self._head = connection.execute, head
        self._spare = WITNESSES[witnesses_of(connection)[0] == checksum(*head)]
        self._records, self._history = head.records_total, head.history_total

    def _count(self, table: str, amount: int) -> None:
        if table == "records":
            self._records += amount
        else:
            self._history += amount

    def add(self, table: str, *row: object) -> None:
        seal = checksum(*row)
        self._execute(f"INSERT INTO {table} VALUES ({'?, ' * len(row)}?)", (*row, seal))
        self._count(table, seal)

    def remove(self, table: str, condition: str, value: object) -> None:
        where = f"FROM {table} WHERE {condition}"
        if found := self._execute(f"SELECT checksum {where}", (value,)).fetchall():
            self._execute(f"DELETE {where}", (value,))
            self._count(table, -sum(seal for (seal,) in found))

    def seal(self, next_id: int, step: int) -> None:
        [(entries,)] = self._execute("SELECT coalesce(max(number), 0) FROM log").fetchall()
        game, identity = self._head.game, self._head.id
        head = Head(game, next_id, step, identity, entries, self._records, self._history)
        version = checksum(*head)
        self._execute("DELETE FROM campaign")
        self._execute(f"INSERT INTO campaign VALUES ({'?, ' * len(head)}?)", (*head, version))
        self._execute(f"UPDATE {self._spare} SET version = ?", (version,))
