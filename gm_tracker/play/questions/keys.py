"""The keys under which answers are kept. They are stored, so renaming one changes the format."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Generic, TypeVar

if TYPE_CHECKING:
    from typing_extensions import TypeForm

T = TypeVar("T")


class Key(str, Generic[T]):
    """Names an answer, and has the type that it is read back as."""

    kind: Any

    def __new__(cls, name: str, kind: "TypeForm[T]") -> "Key[T]":
        key = super().__new__(cls, name)
        key.kind = kind
        return key

    def of(self, *parts: object) -> "Key[T]":
        """Give the key of this answer for one line, or for one character."""
        return Key(path(*parts, self), self.kind)


def path(*parts: object) -> str:
    """Name a line of dice. Its own keys start with that name."""
    return "/".join(map(str, parts))


def is_of_line(key: str, line: str) -> bool:
    return key.startswith(f"{line}/")


def lines_of(key: str) -> Iterator[str]:
    """Give every line that it could be of."""
    while key := key.rpartition("/")[0]:
        yield key
