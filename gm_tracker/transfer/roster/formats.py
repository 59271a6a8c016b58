"""What an import or an export needs of each game's columns."""

from collections.abc import Collection, Mapping
from enum import Enum, auto
from typing import NamedTuple, Protocol

from gm_tracker.core.game import Game
from gm_tracker.core.value import Sheet
from gm_tracker.games.registry import PACKAGES
from gm_tracker.transfer.roster.row import Row


class Holds(Enum):
    """What a field's value is like, which tells where it ends in prose."""

    NUMBER = auto()
    SKILL = auto()
    """A number that may have specialties or powers in brackets."""
    WORDS = auto()
    RATINGS = auto()
    """A list of names with numbers."""
    LINES = auto()


class Field(NamedTuple):
    """A column that a roster can have."""

    key: str
    title: str
    """In English, as an export writes it. It is marked for translation where it is defined."""
    spellings: str = ""
    """Other titles, with `|` between them."""
    holds: Holds = Holds.NUMBER
    telling: Collection[str] = ()
    """The values that need no title in prose, such as a kind, as `word_key` gives them."""
    usual: Collection[str] = ()
    """In the same way, those that are known to be a whole value, such as the clans."""
    items: Mapping[str, str] = {}
    """For a list, the titles that name one item of it, each with that item's name."""

    @property
    def is_list(self) -> bool:
        return self.holds in (Holds.RATINGS, Holds.LINES)


def track_fields(
    key: str, title: str, full_title: str, current_title: str, spellings: str
) -> list[Field]:
    def around(words: str) -> str:
        names = (title, *spellings.split("|"))
        return "|".join(f"{word} {name}|{name} {word}" for name in names for word in words.split())

    return [
        Field(key, title, spellings),
        Field(f"full_{key}", full_title, around("full max maximum maximale total totale")),
        Field(f"current_{key}", current_title, around("current now left actuelle actuel restante")),
    ]


class RosterFormat(Protocol):
    """A game's columns."""

    def fields(self) -> list[Field]: ...

    def read_sheet(self, row: Row) -> Sheet | None:
        """None, or anything at all, if `row` then has faults."""

    def write_sheet(self, sheet: Sheet) -> dict[str, str]: ...

    def is_player(self, sheet: Sheet) -> bool | None:
        """None if the sheet alone does not tell."""

    def figures(self, sheet: Sheet) -> dict[str, object]:
        """The sheet's fields with the derived ones worked out, for JSON."""


def roster_for(game: Game) -> RosterFormat:
    return PACKAGES[game.id].roster
