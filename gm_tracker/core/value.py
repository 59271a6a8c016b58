"""The bases of all stored data."""

from msgspec import Struct


class Value(Struct, frozen=True):
    """Frozen, and stored as JSON under its fields' names: renaming one changes the file format."""


class Sheet:
    """Marks a game's character sheet. Shared code passes one along and never looks inside."""

    __slots__ = ()


class Settings:
    """Marks a game's switchable readings."""

    __slots__ = ()
