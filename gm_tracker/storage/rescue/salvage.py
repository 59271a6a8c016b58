"""Making a sound campaign of all that can be read from a damaged one."""

import sqlite3
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack
from datetime import datetime
from itertools import count, pairwise, takewhile
from pathlib import Path
from typing import NamedTuple

from gm_tracker.core.fight import pictures
from gm_tracker.core.fight.secrets import mentions
from gm_tracker.core.limits import LONGEST_NAME
from gm_tracker.core.log.events import Lost, Redone, Undone
from gm_tracker.core.log.exchanges import Entry, kind_of
from gm_tracker.core.records import Record, Redaction
from gm_tracker.core.state import State
from gm_tracker.storage.errors import FileFault, FileTrouble, trouble_with
from gm_tracker.storage.file import commits, database
from gm_tracker.storage.file.commits import Saved
from gm_tracker.storage.file.reader import Reader, hangs_together
from gm_tracker.storage.formats import tables
from gm_tracker.storage.formats.codec import Codec, encode
from gm_tracker.storage.formats.steps import step_in
from gm_tracker.storage.formats.tables import Row
from gm_tracker.storage.log_reader import LogReader
from gm_tracker.storage.rescue import mending, versions
from gm_tracker.storage.rescue.pages import leaves_in
from gm_tracker.storage.rescue.surviving_rows import SurvivingRows

_IDS_TO_SKIP = 100_000
"""When the next free id is lost, so that no newcomer gets one that the log knows."""

_LARGEST = 1 << 30
"""Decades of play come to less, and a film that was opened by mistake must not fill the memory."""


class Losses(NamedTuple):
    entries: int = 0
    steps: int = 0
    """That can no longer be undone."""
    portraits: int = 0
    characters: tuple[str, ...] = ()
    """Empty names for those whom the log does not name either."""
    is_state_sure: bool = True
    """Whether the characters, the library and the fights are known to be as last saved."""


def salvage(
    path: Path, rows: SurvivingRows, into: sqlite3.Connection, known: Saved | None = None
) -> Losses:
    """Fill an empty database from the surviving `rows` of `path`. An open campaign is `known`."""
    game = known.state.game if known else rows.game()
    if game is None:
        raise FileTrouble(FileFault.DAMAGED, path)
    codec, head = Codec(game), rows.head
    rows.drop_unreadable(codec)
    position = known.position if known else head.step if head else _position(rows)
    undo = list(takewhile(rows.steps.__contains__, range(position, 0, -1)))
    steps = [*undo[::-1], *takewhile(rows.steps.__contains__, count(position + 1))]
    losses = Losses()
    if known:
        state = known.state
    else:
        records, is_recent = _records(rows, codec, position, len(undo))
        total = sum(tables.checksum(key, encode(each)) for key, each in records.items())
        highest = max((getattr(each, "id", 0) for each in records.values()), default=0)
        next_id = max(head.next_id, highest + 1) if head else highest + _IDS_TO_SKIP
        state = State(game, records, next_id)
        is_sure = head is not None and total == head.records_total
        names = _names(rows, codec, mending.missing_characters(state))
        losses = Losses(characters=names, is_state_sure=is_sure)
        if not (is_sure or (is_recent and hangs_together(state))):
            # Undoing could bring back what points to something that is lost.
            state, undo, steps = mending.mended(state, path.stem[:LONGEST_NAME]), [], []
    kept = [rows.steps[number] for number in steps]
    last = known.last_entry if known else max(head.entries if head else 0, 0, *rows.log)
    stand_ins = list(_stand_ins(rows.log, {row[1] for row in kept}, last))
    first = rows.log.get(1)
    identity = (head and head.id) or (tables.identity_from(first) if first else "")
    with database.transaction(into):
        writer = commits.begin(into, state, identity)
        for table, found in (
            ("steps", kept),
            ("log", sorted([*rows.log.values(), *stand_ins], key=lambda row: int(row[0]))),
            ("portraits", rows.portraits.values()),
        ):
            for row in found:
                writer.add(table, *row)
        writer.seal(state.next_id, position)
    portraits = pictures.in_use(state) - set(rows.portraits)
    return losses._replace(
        entries=max([last, *(row[0] for row in stand_ins)]) - len(rows.log),
        steps=position - len(undo),
        portraits=len(portraits),
    )


def _position(rows: SurvivingRows) -> int:
    """The last step that the log does not show as undone."""
    swaps = (kind_of(Undone), kind_of(Redone))
    latest = {row[6]: row[5] for _number, row in sorted(rows.log.items()) if row[5] in swaps}
    standing = (n for n, row in rows.steps.items() if latest.get(row[1]) != swaps[0])
    return max(standing, default=0)


def _records(
    rows: SurvivingRows, codec: Codec, position: int, unbroken: int
) -> tuple[dict[str, Record], bool]:
    """A record that is lost is taken from the last step that wrote it.

    Also gives whether each came from the latest `unbroken` steps, and so is up to date.
    """
    records, is_recent = rows.records(codec), True
    settled = set(records)
    for number in sorted((n for n in rows.steps if n <= position), reverse=True):
        for key, record in step_in(rows.steps[number], codec).after.items():
            if key not in settled and record is not None:
                records[key] = record
                is_recent = is_recent and number > position - unbroken
            settled.add(key)
    return records, is_recent


def _names(rows: SurvivingRows, codec: Codec, members: Collection[int]) -> tuple[str, ...]:
    names = dict.fromkeys(sorted(members), "")
    for _number, row in sorted(rows.log.items()) if members else ():
        for who in mentions(codec.event.decode(row[-2])):
            if who.id in names:
                names[who.id] = who.name
    return tuple(names.values())


def _stand_ins(log: dict[int, Row], of_steps: set[int], last: int) -> Iterator[Row]:
    """One for each gap in the log, and for each lost exchange that something points to."""
    begun = {row[1] for row in log.values()}
    wanted = {*begun, *of_steps, *(row[6] for row in log.values() if row[6])}
    last = max(last, *wanted, 0)
    starts = {1, last, *wanted, *(number + 1 for number in log)}
    numbers = sorted(number for number in {*starts, *log} if 0 < number <= last)
    now = datetime.now().astimezone().isoformat(timespec="seconds")
    when: Row = log[min(log)][2:5] if log else (now, None, 0)
    for number, following in pairwise([*numbers, last + 1]):
        if number in log:
            when = log[number][2:5]
        else:
            # What was lost may have been what kept the rest of its exchange from the players.
            redaction = Redaction(is_secret=number in begun)
            entry = Entry(
                number, number, when[0], when[1], when[2], Lost(following - number), redaction
            )
            yield commits.log_row(entry, "")


def bytes_of(path: Path) -> bytes:
    database.check_is_file(path)
    with path.open("rb") as file:
        return file.read(_LARGEST)


class Salvaged:
    """What can be made of a damaged file, which is only read. It has no file of its own yet."""

    def __init__(self, path: Path, progress: Callable[[int, int], None] = lambda *_: None) -> None:
        self._connection = database.temporary()
        with ExitStack() as on_failure, trouble_with(path):
            on_failure.callback(self.close)
            rows = SurvivingRows(leaves_in(bytes_of(path), progress))
            self.losses = salvage(path, rows, self._connection)
            reader = Reader(path, self._connection)
            self.content = versions.content(reader.record, LogReader(reader))
            on_failure.pop_all()

    def save(self, path: Path) -> None:
        with database.new_file(path) as copy:
            self._connection.backup(copy)

    def close(self) -> None:
        self._connection.close()
