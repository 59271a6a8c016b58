"""What a phone can send. Anything else ends its connection."""

from typing import Annotated

import msgspec
from msgspec import Meta

from gm_tracker.core.limits import LONGEST_NAME, MOST_DICE

LARGEST_MESSAGE = 4096
LONGEST_DESCRIPTION, MOST_TARGETS = 300, 50
Key = Annotated[str, Meta(max_length=64)]


class _Message(
    msgspec.Struct, frozen=True, tag_field="says", tag=str.lower, forbid_unknown_fields=True
):
    pass


class Hello(_Message, frozen=True):
    """The first of each connection."""

    token: Key = ""
    languages: Annotated[tuple[Key, ...], Meta(max_length=8)] = ()
    had_seat: bool = False
    """Whether it had one before it slept, so that it can be told that it has lost it."""
    had_asked: bool = False
    """The same for a request, which does not outlast the program."""


class Knock(_Message, frozen=True):
    """Asks for a seat from the short address, where no names are shown. With none, it watches."""

    name: Annotated[str, Meta(max_length=LONGEST_NAME)]


class Sit(_Message, frozen=True):
    seat: Key


class Leave(_Message, frozen=True):
    pass


class Faces(_Message, frozen=True):
    question: Key
    faces: Annotated[tuple[int, ...], Meta(max_length=MOST_DICE)]


class Throw(_Message, frozen=True):
    question: Key


class Spend(_Message, frozen=True):
    question: Key
    picked: Annotated[frozenset[int], Meta(max_length=MOST_DICE)] = frozenset()


class Stand(_Message, frozen=True):
    question: Key


class Use(_Message, frozen=True):
    question: Key
    toggle: Key


class Declare(_Message, frozen=True):
    ability: Key
    targets: Annotated[tuple[Key, ...], Meta(max_length=MOST_TARGETS)] = ()
    description: Annotated[str, Meta(max_length=LONGEST_DESCRIPTION)] = ""
    chosen: Annotated[tuple[Key, ...], Meta(max_length=4)] = ()


class Retract(_Message, frozen=True):
    pass


Answer = Faces | Throw | Spend | Stand | Use
Play = Answer | Declare | Retract
Message = Hello | Knock | Sit | Leave | Play
_DECODER: msgspec.json.Decoder[Message] = msgspec.json.Decoder(Message)


def read_message(data: str) -> Message | None:
    try:
        return _DECODER.decode(data)
    except (ValueError, RecursionError, msgspec.DecodeError):
        return None
