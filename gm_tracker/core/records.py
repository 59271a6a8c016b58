"""The records that make up a campaign. A step stores the whole of each one that it changes."""

from collections.abc import Callable, Mapping
from enum import Enum, StrEnum, auto
from functools import cached_property, lru_cache
from itertools import chain
from zlib import crc32

from msgspec.structs import replace

from gm_tracker.core.conditions import Condition
from gm_tracker.core.powers import Power
from gm_tracker.core.value import NamedAttack, Settings, Sheet, Value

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
    NEUTRAL = "neutral"


class Hiding(StrEnum):
    ALWAYS = "always"
    UNTIL_TURN = "until_turn"


class Exit(StrEnum):
    """How one who is still standing came to be out of the fight."""

    FLED = "fled"
    SURRENDERED = "surrendered"


class Redaction(Value, frozen=True, omit_defaults=True):
    """What players may not learn from a log entry, as of when it was made."""

    is_secret: bool = False
    hidden: frozenset[int] = frozenset()
    outsiders: frozenset[int] = frozenset()
    """Those it mentions who are not of the party, and whose numbers players do not see."""
    aliases: dict[int, str] = {}
    players_words: str = ""
    """The player sent these, before any change that the GM made to the entry's description."""


class Disclosure(Enum):
    """This says how much players learn from a public roll in which others take part."""

    VERDICTS = auto()
    """They see their own dice and losses, and how it came out."""
    OWN_ROLLS = auto()
    """They also see the number that their own roll needs."""
    EVERYTHING = auto()


class Campaign(Value, frozen=True, tag_field="record", tag="campaign"):
    name: str
    settings: Settings
    regulars: tuple[int, ...] = ()
    """The characters who outlast a fight, in seating order."""
    fight: int | None = None
    """The fight on screen."""
    throws_for_enemies: bool = False
    hides_enemy_numbers: bool = False
    shows_enemy_numbers: bool = False
    """These two hold the campaign's `disclosure`."""
    former_aliases: dict[int, str] = {}
    """Of those who are gone, so that the players' log goes on using them."""
    concealed: tuple[tuple[int, str], ...] = ()
    unseen_until: dict[int, int] = {}
    """The players' log leaves out what was made secret late: conditions, by bearer and name, and
    newcomers, up to an entry."""
    known_conditions: tuple[Condition, ...] = ()
    """Those that the GM has typed, the latest first, to be offered again."""

    @property
    def disclosure(self) -> Disclosure:
        if self.hides_enemy_numbers:
            return Disclosure.VERDICTS
        return Disclosure.EVERYTHING if self.shows_enemy_numbers else Disclosure.OWN_ROLLS

    def disclosing(self, disclosure: Disclosure) -> "Campaign":
        return replace(
            self,
            hides_enemy_numbers=disclosure is Disclosure.VERDICTS,
            shows_enemy_numbers=disclosure is Disclosure.EVERYTHING,
        )


class Character(Value, frozen=True, kw_only=True, tag_field="record", tag="character"):
    id: int = 0
    name: str
    side: Side = Side.ENEMY
    sheet: Sheet | None = None
    """None for a hazard, which takes a turn and nothing else."""
    player: str = ""
    alias: str = ""
    """What players know it as."""
    notes: str = ""
    conditions: tuple[Condition, ...] = ()
    """Those that outlast a fight, or were set outside one. The others belong to a `Place`."""
    counters: dict[str, int] = {}
    tags: tuple[str, ...] = ()
    absent: bool = False
    """A player's character who is left out of fights for now."""
    portrait: str = ""
    """The digest of a picture, which is stored apart so that copies and steps share it."""
    powers: tuple[Power, ...] = ()
    """These are a hazard's. Anyone else has theirs on the sheet."""

    @property
    def who(self) -> Who:
        return Who(self.id, self.name)


class Creature(Value, frozen=True, tag_field="record", tag="creature"):
    """An entry of the library. A fight only ever holds copies of its model."""

    id: int
    model: Character


class FormerName(Value, frozen=True, tag_field="record", tag="former_name"):
    """A name that was secret. Nobody bears it now, but what the GM typed may hold it."""

    name: str
    alias: str


class Tally(Value, frozen=True):
    """One line of a fight's summary."""

    who: Who
    dealt: int = 0
    taken: int = 0
    spent: int = 0
    fell: bool = False
    status: str = ""
    """The game's key for how it fell. Format 1 did not keep it."""
    exit: Exit | None = None


class Picture(Value, frozen=True):
    digest: str
    """The picture is stored apart, as a portrait is."""
    caption: str = ""
    """Only the GM reads it."""


class Hunt(Value, frozen=True, tag_field="record", tag="hunt"):
    """Scenes and fights in order. Requiem calls it a chapter."""

    id: int
    name: str
    notes: str = ""
    title: str = ""
    """Players know it by this, and never by its name."""
    scenes: tuple[int, ...] = ()


class Fight(Value, frozen=True, tag_field="record", tag="fight"):
    id: int
    name: str = ""
    ended: bool = False
    retired_names: tuple[str, ...] = ()
    """Names of those removed, so that the log never has two Ghoul 2."""
    left_out: tuple[int, ...] = ()
    """Members of the party whom the GM took out before it started."""
    summary: tuple[Tally, ...] = ()
    notes: str = ""
    is_scene: bool = False
    """A cast with no rounds, until initiative makes a fight of it."""
    public_names: dict[int, str] = {}
    """Players know these by this name, whoever has been hidden or revealed since."""
    hunt: int | None = None
    title: str = ""
    """Players know it by this, and never by its name."""
    found: tuple[str, ...] = ()
    """The clues that were ticked here, in the words that they had then."""
    pictures: tuple[Picture, ...] = ()
    showing: str = ""
    """The digest of the picture that players are looking at."""


class Place(Value, frozen=True, tag_field="record", tag="place"):
    """What is true of a character in one fight only."""

    fight: int
    character: int
    conditions: tuple[Condition, ...] = ()
    last_targets: tuple[int, ...] = ()
    evoker: int | None = None
    """This one called it into the fight."""
    hiding: Hiding | None = None
    exit: Exit | None = None
    last_attacks: tuple[NamedAttack, ...] = ()
    """The latest first."""
    recurred_in: int = 0
    """The last round in which its recurring effects fell due, so that none does twice."""


class Order(Value, frozen=True, dict=True, tag_field="record", tag="order"):
    fight: int
    slots: tuple[Slot, ...] = ()
    initiative: dict[int, int] = {}
    """Rolled or set by hand. Everyone else has their sheet's fixed value, or none yet."""

    @cached_property
    def members(self) -> tuple[int, ...]:
        return tuple(chain.from_iterable(self.slots))

    @cached_property
    def slots_by_member(self) -> Mapping[int, Slot]:
        """A volley asks this for each attacker, so searching the order would be quadratic."""
        return {member: slot for slot in self.slots for member in slot}

    def slot_of(self, member: int) -> Slot:
        return self.slots_by_member[member]


class Turn(Value, frozen=True, tag_field="record", tag="turn"):
    """Whose turn it is and what the round has used. Small, because every Next rewrites it."""

    fight: int
    round: int = 0
    """0 until the fight starts."""
    current: int | None = None
    acted: frozenset[int] = frozenset()
    delaying: frozenset[int] = frozenset()
    interrupted: frozenset[int] = frozenset()
    """Those whose turn began and was put off. It does not begin a second time."""
    newcomers: frozenset[int] = frozenset()
    waiting: frozenset[int] = frozenset()
    """Newcomers who first act in the next round."""
    spent: dict[int, dict[str, int]] = {}
    """For each combatant, a tally of what the game gives back every round."""
    initiative_due: bool = False
    """The round began without the initiative that it needs."""
    number: int = 0
    """How many turns have been passed, which is also the number of the latest bookmark."""
    ahead: dict[int, Order] = {}
    """By round, the rolled orders that Previous stepped back from."""


class Passing(Value, frozen=True, omit_defaults=True):
    """Where a step passed the turn."""

    to: int
    opens_round: bool = False
    over: frozenset[int] = frozenset()
    """Those who were passed over on the way, in the round of that turn."""


class Borne(Value, frozen=True):
    who: Who
    condition: Condition


class Resized(Value, frozen=True):
    """A sheet on either side of the end of an effect that had changed its tracks."""

    character: int
    before: Sheet
    after: Sheet


class Bookmark(Value, frozen=True, tag_field="record", tag="bookmark"):
    """What one Next replaced, for Previous to put back."""

    fight: int
    number: int
    turn: Turn
    order: Order | None
    expired: tuple[Borne, ...]
    passed_over: tuple[Borne, ...] = ()
    """Those whom it gave no turn, and why."""
    refits: tuple[Resized, ...] = ()
    revealed: tuple[int, ...] = ()
    """Those who were hidden until the turn that it began."""


Record = (
    Campaign | Character | Creature | FormerName | Hunt | Fight | Place | Order | Turn | Bookmark
)


def _key_for(kind: type[Value], *ids: int) -> str:
    return "/".join((str(kind.__struct_config__.tag), *map(str, ids)))


# A repaint asks for the same few keys thousands of times.
key_for: Callable[[type[Value], *tuple[int, ...]], str] = lru_cache(maxsize=8192)(_key_for)


def key_of(record: Record) -> str:
    match record:
        case Campaign():
            return key_for(Campaign)
        case Character() | Creature() | Hunt() | Fight():
            return key_for(type(record), record.id)
        case FormerName():
            return key_for(FormerName, crc32(record.name.encode()))
        case Order() | Turn():
            return key_for(type(record), record.fight)
        case Place():
            return key_for(Place, record.fight, record.character)
        case Bookmark():
            return key_for(Bookmark, record.fight, record.number)


def names_of(record: Record | None) -> tuple[str, str]:
    """Give the true name that it holds and its alias, or two empty strings."""
    bearer = record.model if isinstance(record, Creature) else record
    return (bearer.name, bearer.alias) if isinstance(bearer, Character | FormerName) else ("", "")
