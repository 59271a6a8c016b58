"""The bases of all stored data."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import Struct
from msgspec.structs import astuple, replace

T = TypeVar("T")
Cover = Callable[[str], str]
_NESTED = (Struct, tuple)


class Value(Struct, frozen=True):
    """Frozen, and stored as JSON under its fields' names: renaming one changes the file format."""


class Sheet:
    """Marks a game's character sheet. Shared code passes one along and never looks inside."""

    __slots__ = ()


class Settings:
    """Marks a game's switchable readings."""

    __slots__ = ()


def parts_of(value: object, kind: type[T]) -> Iterator[T]:
    """Every `kind` that `value` holds, however deep. A `kind` is a struct or a tuple."""
    waiting = [value]
    while waiting:
        part = waiting.pop()
        if isinstance(part, kind):
            yield part
        elif isinstance(part, _NESTED):
            for each in reversed(astuple(part) if isinstance(part, Struct) else part):
                if each and isinstance(each, _NESTED):
                    waiting.append(each)


class Labelled:
    """Marks what bears a name of the GM's making, in which players must read no secret one."""

    __slots__ = ()

    def relabelled(self: Any, cover: Cover) -> Any:
        """Give a copy with each such name put through `cover`."""
        return replace(self, name=cover(self.name))


class NamedAttack(Labelled):
    """Marks a game's weapon, or other way to attack. Shared code knows only its name."""

    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def name(self) -> str: ...


def with_parts(value: Any, kind: type[T], change: Callable[[T], T]) -> Any:
    """`value`, with `change` made to every `kind` that it holds."""
    if isinstance(value, Struct):
        fields = zip(value.__struct_fields__, astuple(value), strict=True)
        value = replace(value, **{name: with_parts(part, kind, change) for name, part in fields})
    elif isinstance(value, tuple):
        value = tuple(with_parts(part, kind, change) for part in value)
    return change(value) if isinstance(value, kind) else value
