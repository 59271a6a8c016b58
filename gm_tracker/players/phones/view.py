"""All that a phone is ever sent. Each message is a whole `View`, already in words."""

import os
from collections.abc import Sequence
from hashlib import blake2b
from typing import Literal

from msgspec import Struct

from gm_tracker.play.questions.shown import Die
from gm_tracker.text.rich import Run

Text = Sequence[Run]
Stage = Literal["off", "closed", "knock", "pick", "waiting", "seated", "screen"]


class Handles:
    """Stand for ids, whose gaps would give away what is hidden. None outlasts the program."""

    def __init__(self) -> None:
        self._key = os.urandom(16)

    def __call__(self, *parts: object) -> str:
        return blake2b(repr(parts).encode(), key=self._key, digest_size=8).hexdigest()


class Choice(Struct):
    key: str
    name: str
    detail: str = ""


class Gauge(Struct):
    name: str
    current: int
    full: int
    boxes: Sequence[int] = ()
    """Each has this many strokes."""


class Card(Struct):
    name: str
    side: str
    portrait: str
    tracks: Sequence[Gauge]
    states: str
    mark: str
    """`now`, `next` or nothing."""
    detail: str


class Toggle(Choice):
    is_on: bool = False


class Asked(Struct, kw_only=True):
    """Dice to enter if there are places for them, or else a second chance."""

    key: str
    heading: Text
    text: Text = ()
    note: str = ""
    dice: Sequence[Die]
    spend: str = ""
    keeping: str = ""
    """The same with `{kept}`, for when some dice are kept."""
    decline: str = ""
    picked: Sequence[int] | None = None
    """The dice to throw again, if the player chooses them."""
    is_waiting: bool = False
    toggles: Sequence[Toggle] = ()


class AbilityChoice(Choice):
    targets: Sequence[str] = ()
    takes_several: bool = False
    lists: Sequence[Sequence[Choice]] = ()


class Turn(Struct):
    """What a player can ask the GM for."""

    heading: str
    """With none, it is not their turn."""
    abilities: Sequence[AbilityChoice]
    targets: Sequence[Choice]
    told: str
    """What the GM has been told, if anything."""
    has_acted: bool
    description: str
    """The player's words in that, or in what the GM has cancelled, to send again."""


class Entry(Struct):
    headline: Text
    detail: Text


class Throw(Struct):
    title: Text
    dice: Sequence[Die]
    result: Text


class Sheet(Struct):
    ratings: Sequence[tuple[str, str]]
    sections: Sequence[tuple[str, Text]]


class View(Struct, kw_only=True):
    stage: Stage
    language: str
    words: dict[str, str]
    token: str
    heard: int
    """How many of this connection's messages have been dealt with."""
    refusal: str = ""
    news: Choice | None = None
    standing: str = ""
    """This holds for as long as it is sent, unlike news."""
    phone: str = ""
    """The GM's list of seats calls it this."""
    address: str = ""
    """Where to go on from the short address, once admitted."""
    seats: Sequence[Choice] = ()
    me: Card | None = None
    asked: Asked | None = None
    turn: Turn | None = None
    offers: Sequence[Choice] = ()
    sheet: Sheet | None = None
    round: str = ""
    order: Sequence[Card] = ()
    more: str = ""
    """It counts those whom `order` leaves out."""
    party: Sequence[Card] = ()
    calls: Sequence[str] = ()
    verdict: Text = ()
    throws: Sequence[Throw] = ()
    log: Sequence[Entry] = ()
    picture: str = ""
    clues: Sequence[str] = ()
