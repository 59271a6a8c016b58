"""Text with emphasis. The emphasis is kept beside the text, so a GM's words are never markup."""

import html
from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import lru_cache
from operator import attrgetter
from string import Formatter
from typing import Self

from msgspec import Struct


class Tone(StrEnum):
    NAME = "name"
    GOOD = "good"
    BAD = "bad"
    ACCENT = "accent"
    DIM = "dim"


class Run(Struct, frozen=True, array_like=True, gc=False):
    text: str
    tone: Tone | None = None


_text_of = attrgetter("text")


class Rich(str):
    """Also a plain string, for whoever has no use for the emphasis."""

    __slots__ = ("runs",)
    runs: tuple[Run, ...]

    def __new__(cls, runs: Iterable[Run]) -> Self:
        kept = tuple(filter(_text_of, runs))
        rich = str.__new__(cls, "".join(map(_text_of, kept)))
        rich.runs = kept
        return rich


def runs_of(text: object) -> tuple[Run, ...]:
    return text.runs if isinstance(text, Rich) else (Run(str(text)),)


def toned(text: object, tone: Tone) -> Rich:
    return Rich([Run(str(text), tone)])


@lru_cache(maxsize=1024)
def _pieces(template: str) -> list[tuple[Run, str | None]]:
    return [(Run(literal), name) for literal, name, _, _ in Formatter().parse(template)]


def fill(template: str, **parts: object) -> Rich:
    """`str.format` that keeps the emphasis of its parts."""
    runs: list[Run] = []
    for literal, name in _pieces(template):
        runs.append(literal)
        if name:
            runs += runs_of(parts[name])
    return Rich(runs)


def join(parts: Iterable[str], separator: str = " · ") -> Rich:
    runs: list[Run] = []
    for part in filter(None, parts):
        runs += (Run(separator), *runs_of(part)) if runs else runs_of(part)
    return Rich(runs)


def cut(text: str, length: int) -> Rich:
    """Its first `length` characters."""
    runs = []
    for run in runs_of(text):
        runs.append(Run(run.text[: max(length, 0)], run.tone))
        length -= len(run.text)
    return Rich(runs)


def to_html(text: str, styles: Mapping[Tone, str]) -> str:
    def span(run: Run) -> str:
        escaped = html.escape(run.text).replace("\n", "<br>")
        return f'<span style="{styles[run.tone]}">{escaped}</span>' if run.tone else escaped

    return "".join(map(span, runs_of(text)))


def sentence(text: str) -> Rich:
    """Give it a capital, whatever its first words are."""
    first, *others = runs_of(text) or runs_of("")
    return Rich([Run(first.text[:1].upper() + first.text[1:], first.tone), *others])
