"""The answers of an open dialogue in the order given, and taking some of them back."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Any

from msgspec import Struct

from gm_tracker.play.flows.asker import Answers
from gm_tracker.play.questions.keys import Key, is_of_line, lines_of


class AnswerKind(Enum):
    ANSWER = auto()
    SETTING = auto()
    INTERRUPTION = auto()
    """A switch that led to more questions."""
    TO_KEEP = auto()
    """A number that goes on a sheet."""


class GivenAnswer(Struct, frozen=True):
    key: Key[Any]
    value: Any
    kind: AnswerKind = AnswerKind.ANSWER
    typed: str = ""
    """Going back puts this in the field again."""


def by_key(given: Sequence[GivenAnswer]) -> Answers:
    return {each.key: each.value for each in given}


def last_step(given: Sequence[GivenAnswer], line: str | None = None) -> int | None:
    """Where going back goes to: the latest answer or interruption, of one `line` if given."""
    return last_steps(given).get(line)


def last_steps(given: Sequence[GivenAnswer]) -> dict[str | None, int]:
    """The same for every line at once, and under None for all."""
    steps: dict[str | None, int] = {}
    for at, answer in enumerate(given):
        if answer.kind is not AnswerKind.SETTING:
            steps |= dict.fromkeys((None, *lines_of(answer.key)), at)
    return steps


def taken_back(given: Sequence[GivenAnswer], at: int, line: str | None) -> list[GivenAnswer]:
    """Without the step `at` and what came after it. Other lines than `line` stay."""
    later = (each for each in given[at:] if line is not None and not is_of_line(each.key, line))
    return [*given[:at], *later]
