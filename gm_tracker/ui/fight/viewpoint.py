"""What the GM has open on the Play page, so that a new text size or language keeps it."""

from typing import NamedTuple

from gm_tracker.storage.log_reader import LogFilter


class LogViewpoint(NamedTuple):
    kind: int
    part: LogFilter | None
    search: str
    unfolded: frozenset[int]
    chosen: int | None
    """The exchange that has the keys, if one has."""
    is_searching: bool


class Viewpoint(NamedTuple):
    in_grid: bool
    unfolded: frozenset[int]
    selection: list[int]
    log: LogViewpoint
