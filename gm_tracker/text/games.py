"""What shared code needs of each game's words."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from msgspec import Struct

from gm_tracker.core.conditions import Condition
from gm_tracker.core.errors import Refusal
from gm_tracker.core.figures import Figure
from gm_tracker.core.game import Game
from gm_tracker.core.log.events import Event, FieldChange
from gm_tracker.core.powers import Power
from gm_tracker.core.records import Character
from gm_tracker.core.state import State
from gm_tracker.core.value import NamedAttack, Settings, Sheet
from gm_tracker.games.registry import PACKAGES
from gm_tracker.text.highlights import Attempt, Highlight
from gm_tracker.text.language import _
from gm_tracker.text.phrases import Told
from gm_tracker.text.sheets import SheetParts, Statistic


class Recap(Struct, frozen=True):
    """What a stretch of play came to, in the game's own terms."""

    title: str
    table: list[tuple[str, ...]]
    """Its titles, then its rows."""
    totals: list[str]
    """These sentences say as much, to be read aloud."""


class GuideWords(Struct, frozen=True):
    """The guided first fight says these in a game's own way."""

    high: tuple[int, ...]
    low: tuple[int, ...]
    """Repeated as needed, these faces hit and miss."""
    second_try: str
    defence: str


class HuntWords(Struct, frozen=True):
    one: str
    new: str
    last_scene: str
    """The button that ends the last scene says this."""
    parts: tuple[str, ...]
    """A new one is offered these, as empty scenes."""
    check: str
    """It is an example of a clue's."""
    headings: tuple[str, ...] = ()
    """The notes of a new player's character start with these."""


class GameWords(Protocol):
    RECURRING: tuple[str, ...]
    FLAGS: tuple[str, ...]
    """The effects that take no amount."""
    HAS_THRESHOLDS: bool
    """Whether a power's number is one to reach, and not dice to add."""

    def title(self) -> str: ...

    def guide(self) -> GuideWords: ...

    def hunt_words(self) -> HuntWords: ...

    def kind(self, sheet: Sheet) -> str:
        """What the character is, such as Stalker or Ghoul."""

    def status(self, key: str) -> str:
        """How someone stands, or has fallen."""

    def sheet_parts(self, sheet: Sheet, settings: Settings) -> SheetParts: ...

    def rating_now(self, state: State, character: Character, key: str) -> Figure | None:
        """Give one of those ratings as effects leave it."""

    def statistics(self) -> Sequence[Statistic]: ...

    def open_states(
        self, sheet: Sheet, settings: Settings, borne: Iterable[Condition]
    ) -> list[str]:
        """What the whole table knows of a player's character, such as a Mask."""

    def boxes(self, sheet: Sheet) -> list[int]:
        """Give the strokes in each box of its health, or nothing if that is a plain number."""

    def action(self, key: str) -> str: ...

    def spent_title(self) -> str:
        """The summary's column for the points that buy luck."""

    def track_name(self, key: str) -> str: ...

    def condition(self, key: str) -> str: ...

    def numbers(self, sheets: Sequence[Sheet]) -> list[str]:
        """The keys of what an effect can change, with what the GM has named on these sheets."""

    def number(self, key: str) -> str: ...

    def has_number(self, sheet: Sheet, key: str) -> bool:
        """False if an effect on it would do nothing to this sheet."""

    def other_names(self, key: str) -> tuple[str, ...]:
        """What else a GM may type for one of the `numbers`."""

    def attack_text(self, attack: NamedAttack) -> str:
        """Its name and its numbers."""

    def harm_name(self, kind: str) -> str:
        """Name one of the game's `harms`."""

    def changes(self, changes: Sequence[FieldChange]) -> list[str]:
        """Changes to a sheet or to the settings."""

    def tell(self, event: Event) -> Told: ...

    def highlights(self, event: Event) -> Iterable[Highlight]: ...

    def attempt(self, event: Event) -> Attempt | None:
        """Give what one of its checks tried, and how that came out."""

    def fate(self, status: str, count: int) -> str:
        """Give a sentence that says where a fight has left `{names}`."""

    def recap(self, state: State, events: Iterable[Event]) -> Recap | None:
        """Of the events that stand, for the end of a report."""

    def tie(self, reason: str) -> str:
        """One of the game's `tie_reasons`."""

    def explain(self, refusal: Refusal) -> str: ...

    def attacks(self, state: State, character: Character) -> dict[NamedAttack, str]:
        """The usual one comes first."""

    def prefers_range(self, state: State, character: Character) -> bool: ...

    def power_name(self, name: str) -> str:
        """One of the game's own is in the language in use, whichever it was logged in."""

    def powers(self, state: State, sheet: Sheet) -> Sequence[Power]:
        """Those that are saved, and those that the sheet only names."""


def words_for(game: Game) -> GameWords:
    return PACKAGES[game.id].words


def kind_of(game: Game, character: Character) -> str:
    return words_for(game).kind(character.sheet) if character.sheet else _("Hazard")


def usable_powers(state: State, character: Character) -> Sequence[Power]:
    sheet = character.sheet
    return words_for(state.game).powers(state, sheet) if sheet else character.powers
