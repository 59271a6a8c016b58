"""What a version of a campaign holds, and where two versions parted."""

from bisect import bisect_left
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from gm_tracker.core.records import Campaign, Fight, Order, Turn
from gm_tracker.storage.file.reader import Reader
from gm_tracker.storage.log_reader import LogReader


class Content(NamedTuple):
    campaign: str
    fight: str | None
    """The name of the one on screen, if any."""
    round: int
    combatants: int
    entries: int
    last_played: str | None


class Divergence(NamedTuple):
    ours: Content
    theirs: Content
    shared: int
    """How many entries the two logs begin with alike."""


def content(record: Callable[..., Any], log: LogReader) -> Content:
    """`record` gives one by its kind and ids."""
    campaign, latest = record(Campaign), log.latest()
    entries, time = (latest.number, latest.time) if latest else (0, None)
    if (fight := campaign.fight) is None:
        return Content(campaign.name, None, 0, len(campaign.regulars), entries, time)
    name, round_ = record(Fight, fight).name, record(Turn, fight).round
    combatants = len(record(Order, fight).members)
    return Content(campaign.name, name, round_, combatants, entries, time)


def content_of(path: Path) -> Content:
    with closing(Reader.of(path)) as file:
        return content(file.record, LogReader(file))


def divergence(record: Callable[..., Any], log: LogReader, other: Path) -> Divergence:
    with closing(Reader.of(other)) as file:
        other_log = LogReader(file)
        ours, theirs = content(record, log), content(file.record, other_log)
        numbers = range(1, min(ours.entries, theirs.entries) + 1)
        shared = bisect_left(numbers, True, key=lambda n: log.entry(n) != other_log.entry(n))
        return Divergence(ours, theirs, shared)
