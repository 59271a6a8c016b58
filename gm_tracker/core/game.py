"""What the shared engine needs to know of a game."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple, Protocol

from msgspec import Struct

from gm_tracker.core.conditions import Condition, Effect
from gm_tracker.core.log.events import Event, FieldChange, Roll
from gm_tracker.core.log.exchanges import SHARED_EVENTS, kind_of
from gm_tracker.core.powers import Power, PowerRoll
from gm_tracker.core.records import Character, Who
from gm_tracker.core.value import NamedAttack, Settings, Sheet

AVERAGE = 1
"""Of the three presets that each game has for improvised enemies, from weak to strong."""


class StepCost(Struct, frozen=True):
    """What one step cost a character."""

    harm: int
    spent: int
    """Karma or Willpower."""
    is_down: bool | None
    """None if that did not change."""


class Track(NamedTuple):
    name: str
    current: int
    full: int


class Game(Hashable, Protocol):
    id: str
    sheet_types: tuple[type[Sheet], ...]
    attack_type: type[NamedAttack]
    settings_type: type[Settings]
    event_types: tuple[type[Event], ...]
    private_events: tuple[type[Event], ...]
    """Those of its events that players are never shown."""
    private_fields: tuple[str, ...]
    """The same for changes to its sheets."""
    actions: tuple[str, str]
    """What a round gives everyone: first the action that an attack spends, then the lesser."""
    conditions: tuple[str, ...]
    """The keys of its own conditions."""
    recurring: tuple[str, ...]
    """The numbers whose effects are a loss or a gain at the start of each turn."""
    track_sizes: tuple[str, ...]
    """The numbers whose effects only lengthen or shorten a track."""
    harms: tuple[str, ...]
    """The kinds of damage that a power can deal."""
    counts_successes: bool
    """Whether a roll has successes, which can be the amount of a power's outcome."""
    has_ranged_harm: bool
    """Whether it matters that a power deals its damage from afar."""
    healings: tuple[str, ...]
    """What a power can give back. One of the `disguises` takes no amount."""
    disguises: tuple[str, ...]
    """The fields of a sheet that everyone sees come off, such as a Mask."""
    tie_reasons: tuple[str, ...]
    """What each figure of `tie_break` stands for."""

    def check_numbers(self, sheet: Sheet) -> None:
        """As `check`, but for its powers."""

    def check(self, sheet: Sheet) -> None:
        """Raise a `Refusal` if no character could have this sheet."""

    def fresh(self, sheet: Sheet) -> Sheet:
        """The same sheet unhurt, with nothing spent."""

    def can_act(self, sheet: Sheet) -> bool: ...

    def status(self, sheet: Sheet) -> str:
        """Give the key for how it stands, or has fallen."""

    def is_gone(self, sheet: Sheet) -> bool:
        """Whether it is dead, or as far past coming back."""

    def usual_conditions(self, sheet: Sheet | None) -> Sequence[Condition]:
        """Those to offer for this sheet, with the effects that they usually have."""

    def innate(self, sheet: Sheet, settings: Settings) -> tuple[Condition, ...]:
        """Effects that the sheet itself gives, which no row shows as a condition."""

    def recur(self, sheet: Sheet, effect: Effect, settings: Settings) -> Sheet:
        """The sheet after one turn of a `recurring` effect."""

    def midway(self, sheet: Sheet, effect: Effect) -> Iterable[Sheet]:
        """The sheets on the way through `recur`, where it marks one box twice."""

    def under(self, sheet: Sheet, effects: Sequence[Effect]) -> Sheet:
        """The sheet with room for what its effects give it, where a track grows or shrinks."""

    def initiative_change(self, sheet: Sheet, effects: Sequence[Effect]) -> int:
        """What these effects add to an initiative, whether it was rolled or is fixed."""

    def regain(self, sheet: Sheet, kind: str, amount: int) -> Sheet:
        """The sheet after one of the `healings`."""

    def prices(self, sheet: Sheet) -> tuple[str, ...]:
        """The tracks that this sheet can pay for a power from."""

    def can_roll(self, roll: PowerRoll) -> bool:
        """Whether its terms make a roll of this game."""

    def powers(self, sheet: Sheet) -> tuple[Power, ...]: ...

    def with_powers(self, sheet: Sheet, powers: Sequence[Power]) -> Sheet: ...

    def attacks(self, sheet: Sheet) -> tuple[NamedAttack, ...]: ...

    def with_attacks(self, sheet: Sheet, attacks: Sequence[NamedAttack]) -> Sheet: ...

    def fixed_initiative(self, sheet: Sheet) -> int | None:
        """None for a sheet that rolls."""

    def tie_break(self, character: Character) -> tuple[int, ...]:
        """Among equal initiatives, the greater goes first."""

    def rolls_every_round(self, settings: Settings) -> bool: ...

    def after_edit(self, before: Sheet, after: Sheet) -> Sheet:
        """Give an edited sheet the status that follows from what was changed."""

    def as_logged(self, sheet: Sheet) -> Sheet:
        """The sheet with any figure that it leaves implicit filled in, for the log to compare."""

    def cost_of(self, changes: Sequence[FieldChange]) -> StepCost:
        """Only losses count."""

    def discreetly(self, event: Event, is_outsider: Callable[[Who], bool]) -> Event | None:
        """Give it without the traits, dice and losses of outsiders, or None if nothing is left."""

    def tracks(self, sheet: Sheet) -> tuple[Track, ...]:
        """For the players' screen, with health first."""


def roll_kinds(game: Game) -> tuple[str, ...]:
    return tuple(
        kind_of(each) for each in SHARED_EVENTS + game.event_types if issubclass(each, Roll)
    )
