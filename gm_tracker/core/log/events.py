"""What the log records, for every game. An event is data, put into words only when shown."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any

from msgspec.structs import replace

from gm_tracker.core.conditions import Effect
from gm_tracker.core.dice.throws import Faces, Source
from gm_tracker.core.figures import Figure, Influence
from gm_tracker.core.powers import DeedKind, Power
from gm_tracker.core.records import Borne, Character, Exit, Hiding, Tally, Who
from gm_tracker.core.value import Cover, Labelled, Value


class Event(Value, frozen=True, tag_field="kind"):
    @property
    def dealer(self) -> Who | None:
        """Who dealt the damage of this event's step."""
        return None

    @property
    def victims(self) -> tuple[Who, ...]:
        """Who was struck in this event's step, even to no effect."""
        return ()

    @property
    def narration(self) -> str:
        """What the player described."""
        return ""


class OfTheSheet(Event, frozen=True):
    """Players see it only for the party, as with a change to a sheet."""


class Roll(Event, frozen=True, kw_only=True):
    """Dice that landed. `faces` is empty when a total was called."""

    faces: Faces
    source: Source

    @property
    def roller(self) -> Who | None:
        return None

    @property
    def stands_alone(self) -> bool:
        """Whether it has nothing to do with the other rolls of its exchange, as in initiative."""
        return False

    def is_part_of(self, later: Event) -> bool:
        """Whether this is only the first dice of a `later` roll, which then stands for both."""
        return False

    @property
    def tries(self) -> int:
        """How many times its roller has spent something on it since the first throw."""
        return 0

    @property
    def attempt(self) -> object:
        """This is the same for every try of one roll."""
        return None


def as_they_ended(events: Sequence[Event]) -> list[Roll]:
    """Give the rolls, less those that a second try has replaced."""
    rolls = [each for each in events if isinstance(each, Roll)]
    again = [each for each in rolls if each.tries]
    return [
        roll
        for roll in rolls
        if not any(each.tries > roll.tries and each.attempt == roll.attempt for each in again)
    ]


class FieldChange(Value, frozen=True):
    field: str
    before: Any
    after: Any
    item: str | None = None
    """Which entry changed, in a field such as the skills."""


class Changed(Event, frozen=True, tag="changed"):
    """What a step did to one character. Every step adds these by itself."""

    who: Who
    changes: tuple[FieldChange, ...]


class Edited(Event, frozen=True, tag="edited"):
    who: tuple[Who, ...]
    ability: str = ""
    """It names the power or the attack that was saved, if that was all."""


class Joined(Event, frozen=True, tag="joined"):
    who: tuple[Who, ...]


class Removed(Event, frozen=True, tag="removed"):
    who: tuple[Who, ...]


class Healed(Event, frozen=True, tag="healed"):
    who: tuple[Who, ...]


class Volley(Event, frozen=True, tag="volley"):
    """Attacks made together. Each one that was made follows as an event of its own."""

    attackers: tuple[Who, ...]
    targets: tuple[Who, ...]
    """One for each attacker."""
    hit: tuple[Who, ...] = ()
    hitters: tuple[Who, ...] = ()
    idle: tuple[Who, ...] = ()
    """The attackers whose target had fallen by their turn, and who keep their action."""


class GroupCheck(Event, frozen=True, tag="group_check"):
    """The same check by several. Each one's own follows as an event."""

    succeeded: tuple[Who, ...]
    failed: tuple[Who, ...]


class RoundBegan(Event, frozen=True, tag="round_began"):
    round: int


class TurnBegan(Event, frozen=True, tag="turn_began"):
    who: tuple[Who, ...]


class SteppedBack(Event, frozen=True, tag="stepped_back"):
    who: tuple[Who, ...]
    round: int


class Delayed(Event, frozen=True, tag="delayed"):
    who: tuple[Who, ...]


class SteppedIn(Event, frozen=True, tag="stepped_in"):
    who: tuple[Who, ...]


class Moved(Event, frozen=True, tag="moved"):
    who: tuple[Who, ...]
    position: int


class Tie(Value, frozen=True):
    first: Who
    second: Who
    reason: str | None
    """One of the game's `tie_reasons`, or None where the GM's order stood."""


class InitiativeTaken(Event, frozen=True, tag="initiative_taken"):
    results: tuple[tuple[Who, int], ...]
    """Empty when the last order was kept."""
    ties: tuple[Tie, ...] = ()
    figures: tuple[Figure, ...] = ()
    """The results that effects then changed."""


class InitiativeSet(Event, frozen=True, tag="initiative_set"):
    who: tuple[Who, ...]
    before: int | None
    after: int | None


class EntrySet(Event, frozen=True, tag="entry_set"):
    who: tuple[Who, ...]
    this_round: bool


class ActionMarked(Event, frozen=True, tag="action_marked"):
    who: tuple[Who, ...]
    action: str
    spent: bool


class Caution(Event, frozen=True):
    """A limit was passed. The GM is warned, and has the last word."""


class ActionOverspent(Caution, frozen=True, tag="action_overspent"):
    who: Who
    action: str


class Grouped(Event, frozen=True, tag="grouped"):
    who: tuple[Who, ...]
    together: bool


class ConditionSet(Event, frozen=True, tag="condition_set"):
    borne: tuple[Borne, ...]
    until: Who | None = None
    replaced: tuple[Effect, ...] = ()
    """What a condition of the same name did until then."""
    cut_short: tuple[Who, ...] = ()
    """Those who had it for longer."""


class ConditionEnded(Event, frozen=True, tag="condition_ended"):
    borne: tuple[Borne, ...]


class Recurred(Event, frozen=True, tag="recurred"):
    """A loss or a gain at the start of a turn."""

    who: Who
    cause: Influence
    effect: Effect


class Concealed(Event, frozen=True, tag="concealed"):
    """These conditions were given openly, and are secret from now on."""

    borne: tuple[Borne, ...]


class TurnLost(Event, frozen=True, tag="turn_lost"):
    borne: tuple[Borne, ...]


class FightEnded(Event, frozen=True, tag="fight_ended"):
    rounds: int
    summary: tuple[Tally, ...] = ()
    was_scene: bool = False


class FightChange(StrEnum):
    PREPARED = "prepared"
    SHOWN = "shown"
    PAUSED = "paused"
    RENAMED = "renamed"
    NOTED = "noted"
    MOVED = "moved"
    DELETED = "deleted"


class FightChanged(Event, frozen=True, tag="fight_changed"):
    name: str
    change: FightChange


class Found(Event, frozen=True, tag="found"):
    clue: str
    is_found: bool = True
    """False where the GM has taken the tick back."""


class PictureChange(StrEnum):
    KEPT = "kept"
    SHOWN = "shown"
    TAKEN_AWAY = "taken_away"
    DELETED = "deleted"


class PictureChanged(Event, frozen=True, tag="picture_changed"):
    caption: str
    change: PictureChange


class EveningEnded(Event, frozen=True, tag="evening_ended"):
    pass


class Described(Event, frozen=True, tag="described"):
    """What was being done, for a step whose own event has no place for that."""

    text: str
    who: tuple[Who, ...] = ()
    """Those who made the check, if it was one."""

    @property
    def narration(self) -> str:
        return self.text


class Hid(Event, frozen=True, tag="hid"):
    who: tuple[Who, ...]
    hiding: Hiding | None


class Exited(Event, frozen=True, tag="exited"):
    who: tuple[Who, ...]
    exit: Exit | None
    """None when they fight on after all."""


class Recurs(Event, frozen=True, tag="recurs"):
    who: tuple[Who, ...]
    recurs: bool


class Shelved(Event, frozen=True, tag="shelved"):
    names: tuple[str, ...]
    kept: bool


class Consulted(Event, frozen=True, tag="consulted"):
    """Creatures of the library took part in a check."""

    guests: tuple[Character, ...]


class Imported(Event, frozen=True, tag="imported"):
    regulars: int
    creatures: int
    updated: int


class CampaignChanged(Event, frozen=True, tag="campaign_changed"):
    changes: tuple[FieldChange, ...]


class Note(Event, frozen=True, tag="note"):
    text: str


class Lost(Event, frozen=True, tag="lost"):
    """Stands in for entries that a salvage could not read."""

    count: int


class Withdrawn(Event, frozen=True, tag="withdrawn"):
    """The GM went back on `entry`: a roll, or an outcome that a second try has replaced."""

    entry: int


class KeptSecret(Event, frozen=True, tag="kept_secret"):
    """The GM made an exchange secret after some of it was logged."""


class Standing(StrEnum):
    DONE = "done"
    UNFINISHED = "unfinished"
    CANCELLED = "cancelled"
    UNDONE = "undone"
    CORRECTED = "corrected"
    """A later version of the exchange stands in place of this one."""
    STRUCK_OUT = "struck_out"
    DROPPED = "dropped"
    """Once an earlier step was corrected, this one could no longer happen."""


class Replayed(Event, frozen=True, tag="replayed"):
    """Begins a new version of its exchange, which counts while the correction `by` stands."""

    by: int
    standing: Standing = Standing.DONE


class Mark(Event, frozen=True):
    """A later word on an exchange. The log never rewrites the exchange itself."""

    exchange: int


class Cancelled(Mark, frozen=True, tag="cancelled"):
    pass


class Undone(Mark, frozen=True, tag="undone"):
    pass


class Redone(Mark, frozen=True, tag="redone"):
    pass


class Corrected(Mark, frozen=True, tag="corrected"):
    """This step corrects `exchange`. What follows it is what that does to the present."""

    is_replay: bool = False
    """Formats 1 and 2 logged an estimate of the difference instead."""


class StruckOut(Corrected, frozen=True, tag="struck_out"):
    """This step strikes out `exchange`."""


class Deed(Event, Labelled, frozen=True, tag="deed"):
    who: Who
    what: str
    sort: DeedKind
    cost: str | None
    """One of the game's actions, or nothing."""
    power: Power | None = None
    """As it was used. Format 1 did not log it."""
    targets: tuple[Who, ...] = ()
    spared: tuple[Who, ...] = ()
    """The targets on whom it failed."""
    succeeded: bool | None = None
    """None unless the power has a roll of its own."""
    hurt: tuple[Who, ...] = ()
    kept: Power | None = None
    """What the GM saved on the sheet with this step."""
    description: str = ""

    def relabelled(self, cover: Cover) -> "Deed":
        return replace(self, what=cover(self.what))

    @property
    def reached(self) -> list[Who]:
        """The targets on whom it worked."""
        return [who for who in self.targets if who not in self.spared]

    @property
    def narration(self) -> str:
        return self.description

    @property
    def dealer(self) -> Who | None:
        return self.who if self.hurt else None

    @property
    def victims(self) -> tuple[Who, ...]:
        return self.hurt
