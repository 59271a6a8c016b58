"""A condition as it is stored: its effects, and how long it lasts."""

from enum import StrEnum

from msgspec.structs import replace

from gm_tracker.core.value import Cover, Labelled, NamedAttack, Value


class Moment(StrEnum):
    START = "start"
    END = "end"


class Expiry(Value, frozen=True):
    """The next start or end of `who`'s turn, and not before `round` if that is given.

    With nobody named, it is the top of that round, or with no round either, the end of the fight.
    """

    who: int | None
    moment: Moment = Moment.START
    round: int | None = None
    waits_for_bearer: bool = False
    """Whether it must also cover its bearer's turn in that round."""
    not_before: int = 0
    """`who`'s turn counts only from this round on, so the present one can be left out."""

    @property
    def is_end_of_round(self) -> bool:
        """Say whether it lasts just until `round` begins, however few turns that leaves."""
        return self.who is None and self.moment is Moment.END


UNTIL_FIGHT_ENDS, UNTIL_FIGHT_BEGINS = Expiry(None), Expiry(None, round=1)


class Effect(Value, frozen=True):
    """What a condition does to one of its bearer's numbers, which the game names."""

    number: str
    amount: int = 0
    """0 for one that only holds or does not, such as having no turn."""


NO_TURN, INITIATIVE = "no_turn", "initiative"
"""The effects that mean the same in every game."""


class Condition(Value, Labelled, frozen=True):
    name: str
    builtin: bool = False
    """Whether `name` is one of the game's own keys rather than the GM's text."""
    expiry: Expiry | None = None
    reminder: str = ""
    effects: tuple[Effect, ...] = ()
    attack: NamedAttack | None = None
    """One that its bearer has for as long as it lasts."""
    is_secret: bool = False
    is_for_one_roll: bool = False
    partner: int | None = None
    """It lasts only while both are in the fight and share a condition that names the other."""

    def relabelled(self, cover: Cover) -> "Condition":
        return self if self.builtin else replace(self, name=cover(self.name))
