"""What the GM has open on the Play page, so that a new text size or language keeps it."""

from msgspec import Struct

from gm_tracker.storage.log_reader import LogFilter


class LogViewpoint(Struct, frozen=True):
    kind: int
    part: LogFilter | None
    search: str
    unfolded: frozenset[int]
    chosen: int | None
    """The exchange that has the keys, if one has."""
    is_searching: bool


class Viewpoint(Struct, frozen=True):
    in_grid: bool
    unfolded: frozenset[int]
    selection: list[int]
    log: LogViewpoint
