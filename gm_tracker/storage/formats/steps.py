"""A step, and the columns that hold it."""

from msgspec import Raw

from gm_tracker.core.log.events import Standing
from gm_tracker.core.records import Record
from gm_tracker.core.value import Value
from gm_tracker.storage.formats.codec import Codec, encode
from gm_tracker.storage.formats.tables import Row

_Writes = dict[str, Record | None]


class Step(Value, frozen=True, array_like=True):
    exchange: int
    before: _Writes
    after: _Writes
    command: Raw = Raw()
    """It stays JSON until a replay needs it. Formats 1 and 2 kept none."""
    standing: Standing = Standing.DONE
    """A step that is struck out or dropped writes nothing, but a later replay may bring it back."""
    replayed: "tuple[Step, ...]" = ()
    """A correction holds the new version of each earlier step that it has changed."""


class _Rest(Value, frozen=True, array_like=True, omit_defaults=True):
    """All this shares the column `after`, so that rows have one shape in every format."""

    after: _Writes
    command: Raw
    replayed: tuple[Step, ...] = ()


def columns_of(step: Step) -> Row:
    rest = _Rest(step.after, step.command, step.replayed)
    return step.exchange, encode(step.before), encode(rest)


def step_in(row: Row, codec: Codec) -> Step:
    before, rest = (
        codec.decoder(_Writes).decode(row[2]),
        codec.decoder(_Rest | _Writes).decode(row[3]),
    )
    if isinstance(rest, _Rest):
        return Step(row[1], before, rest.after, rest.command, replayed=rest.replayed)
    return Step(row[1], before, rest)
