"""Each game's words, and the one table that finds them."""

from collections.abc import Sequence
from typing import Protocol

from gm_tracker.core.errors import Refusal
from gm_tracker.core.events import Event, FieldChange
from gm_tracker.core.game import Game
from gm_tracker.core.value import Sheet
from gm_tracker.games.requiem import text as requiem
from gm_tracker.games.vault import text as vault
from gm_tracker.text.phrases import Told


class GameWords(Protocol):
    def title(self) -> str: ...

    def kind(self, sheet: Sheet) -> str:
        """What the character is, such as Stalker or Ghoul."""

    def action(self, key: str) -> str: ...

    def spent_title(self) -> str:
        """The summary's column for the points that buy luck."""

    def track_name(self, key: str) -> str: ...

    def condition(self, key: str) -> str: ...

    def changes(self, changes: Sequence[FieldChange]) -> list[str]:
        """Changes to a sheet or to the settings."""

    def tell(self, event: Event) -> Told: ...

    def explain(self, refusal: Refusal) -> str | None:
        """None for a refusal that is not this game's."""


WORDS: dict[str, GameWords] = {"vault": vault, "requiem": requiem}


def words_for(game: Game) -> GameWords:
    return WORDS[game.id]
