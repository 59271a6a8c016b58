"""A character's sheet in words, for the window and for paper."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from gm_tracker.core.value import Sheet
from gm_tracker.text import phrases

MOST_DOTS, USUAL_DOTS, IN_A_COLUMN = 10, 5, 3


class Rating(Struct, frozen=True):
    name: str
    short: str
    text: str
    dots: int | None = None
    """For one that a sheet shows as dots."""
    key: str = ""
    is_changed: bool = False
    """Whether effects have changed it."""


class SheetParts(Struct, frozen=True):
    """What a game shows of a sheet, apart from its tracks, attacks and powers."""

    ratings: Sequence[Rating] = ()
    """In a row of tiles, or if they have dots, in columns of three."""
    sections: Sequence[tuple[str, str]] = ()
    """Each a title and its text. Empty ones are not shown."""


class Statistic(Struct, frozen=True):
    """A column for comparing sheets."""

    name: str
    short: str
    key: str
    read: Callable[[Sheet], tuple[int | None, str]]
    """The number to sort by, and how it is written."""


def plain(number: int | None) -> tuple[int | None, str]:
    return number, phrases.value(number)


def dots(count: int, least: int = 0) -> str:
    """With empty ones up to `least`. Too many to count at a glance are a number."""
    return str(count) if max(count, least) > MOST_DOTS else "●" * count + "○" * (least - count)


def track_text(current: int | None, full: int | None) -> str:
    if full is None:
        return ""
    return str(full) if current == full else f"{current}/{full}"
