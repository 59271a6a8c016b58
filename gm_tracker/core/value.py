"""The bases of all stored data."""

from collections.abc import Iterator
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import astuple

T = TypeVar("T")


class Value(Struct, frozen=True):
    """Frozen, and stored as JSON under its fields' names: renaming one changes the file format."""


class Sheet:
    """Marks a game's character sheet. Shared code passes one along and never looks inside."""

    __slots__ = ()


class Settings:
    """Marks a game's switchable readings."""

    __slots__ = ()


def parts_of(value: object, kind: type[T]) -> Iterator[T]:
    """Every `kind` that `value` holds, however deep."""
    if isinstance(value, kind):
        yield value
    elif isinstance(value, Struct | tuple):
        for part in astuple(value) if isinstance(value, Struct) else value:
            yield from parts_of(part, kind)
