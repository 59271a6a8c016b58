"""The records that make up a campaign. A step stores the whole of each one that it changes."""

from enum import StrEnum

from gm_tracker.core.value import Settings, Sheet, Value

Slot = tuple[int, ...]
"""One turn in the order: a combatant, or a group that acts together."""


class Who(Value, frozen=True):
    """A character as the log remembers it, under its name at the time."""

    id: int
    name: str


class Side(StrEnum):
    PARTY = "party"
    ALLY = "ally"
    ENEMY = "enemy"


class Moment(StrEnum):
    START = "start"
    END = "end"


class Expiry(Value, frozen=True):
    """The next start or end of `who`'s turn, and not before `round` if that is given.

    With nobody named, it is the top of that round.
    """

    who: int | None
    moment: Moment = Moment.START
    round: int | None = None


class Condition(Value, frozen=True):
    name: str
    builtin: bool = False
    """Whether `name` is one of the game's own keys rather than the GM's text."""
    expiry: Expiry | None = None
    reminder: str = ""


class Campaign(Value, frozen=True, tag_field="record", tag="campaign"):
    name: str
    settings: Settings
    regulars: tuple[int, ...] = ()
    """The characters who outlast a fight, in seating order."""
    fight: int | None = None
    """The fight on screen."""


class Character(Value, frozen=True, kw_only=True, tag_field="record", tag="character"):
    id: int = 0
    name: str
    side: Side = Side.ENEMY
    sheet: Sheet | None = None
    """None for a hazard, which takes a turn and nothing else."""
    player: str = ""
    notes: str = ""
    conditions: tuple[Condition, ...] = ()
    """Those that last until removed. Timed ones belong to a `Place`."""
    counters: dict[str, int] = {}

    @property
    def who(self) -> Who:
        return Who(self.id, self.name)


class Fight(Value, frozen=True, tag_field="record", tag="fight"):
    id: int
    name: str = ""
    ended: bool = False
    retired_names: tuple[str, ...] = ()
    """Names of those removed, so that the log never has two Ghoul 2."""


class Place(Value, frozen=True, tag_field="record", tag="place"):
    """What is true of a character in one fight only."""

    fight: int
    character: int
    conditions: tuple[Condition, ...] = ()
    last_targets: tuple[int, ...] = ()


class Order(Value, frozen=True, tag_field="record", tag="order"):
    fight: int
    slots: tuple[Slot, ...] = ()
    initiative: dict[int, int] = {}
    """Rolled or set by hand. Everyone else has their sheet's fixed value, or none yet."""

    def slot_of(self, member: int) -> Slot:
        return next(slot for slot in self.slots if member in slot)


class Turn(Value, frozen=True, tag_field="record", tag="turn"):
    """Whose turn it is and what the round has used. Small, because every Next rewrites it."""

    fight: int
    round: int = 0
    """0 until the fight starts."""
    current: int | None = None
    acted: frozenset[int] = frozenset()
    delaying: frozenset[int] = frozenset()
    newcomers: frozenset[int] = frozenset()
    waiting: frozenset[int] = frozenset()
    """Newcomers who first act in the next round."""
    spent: dict[int, dict[str, int]] = {}
    """For each combatant, a tally of what the game gives back every round."""
    initiative_due: bool = False
    """The round began without the initiative that it needs."""
    number: int = 0
    """How many turns have been passed, which is also the number of the latest bookmark."""
    ahead: tuple[Order, ...] = ()
    """Orders of the rounds that Previous stepped back from, the nearest first."""


class Borne(Value, frozen=True):
    who: Who
    condition: Condition


class Bookmark(Value, frozen=True, tag_field="record", tag="bookmark"):
    """What one Next replaced, for Previous to put back."""

    fight: int
    number: int
    turn: Turn
    order: Order | None
    expired: tuple[Borne, ...]


Record = Campaign | Character | Fight | Place | Order | Turn | Bookmark


def key_for(kind: type[Value], *ids: int) -> str:
    return "/".join((str(kind.__struct_config__.tag), *map(str, ids)))


def key_of(record: Record) -> str:
    match record:
        case Campaign():
            return key_for(Campaign)
        case Character() | Fight():
            return key_for(type(record), record.id)
        case Order() | Turn():
            return key_for(type(record), record.fight)
        case Place():
            return key_for(Place, record.fight, record.character)
        case Bookmark():
            return key_for(Bookmark, record.fight, record.number)
