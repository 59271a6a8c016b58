"""A command: one entry of a menu, with its keys."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple


class Menu(Enum):
    CAMPAIGN = auto()
    EDIT = auto()
    FIGHT = auto()
    DICE = auto()
    LIBRARY = auto()
    VIEW = auto()
    HELP = auto()


class Command(NamedTuple):
    name: str
    menu: Menu
    label: str
    keys: tuple[str, ...]
    run: Callable[..., object]
    """Is given the `Desk`."""
    starts_section: bool = False
