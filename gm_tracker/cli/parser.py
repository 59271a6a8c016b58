"""argparse, with one plain line for a mistake."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from typing import Any, NoReturn

from gm_tracker.core.errors import Refusal
from gm_tracker.core.limits import Bounds
from gm_tracker.core.numbers import read_number
from gm_tracker.text.refusals import explain


class BadUsage(Exception):
    pass


class Parser(ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # An abbreviation that works today would break when a flag is added.
        super().__init__(allow_abbrev=False, **options)

    def error(self, message: str) -> NoReturn:
        raise BadUsage(message)


def number(bounds: Bounds) -> Callable[[str], int]:
    def read(text: str) -> int:
        try:
            return read_number(text, bounds)
        except Refusal as refusal:
            raise ArgumentTypeError(explain(refusal)) from None

    return read
