"""argparse, with one plain line for a mistake."""

import argparse
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from typing import Any, NoReturn

from gm_tracker.core.errors import Refusal
from gm_tracker.core.limits import Bounds
from gm_tracker.core.typed.numbers import read_number
from gm_tracker.text.language import LANGUAGES, N_, _
from gm_tracker.text.refusals import explain

# argparse passes its own words through this hook. These are the ones that a GM can meet.
vars(argparse)["_"] = lambda message: message and _(message)
_ARGPARSE = (
    N_("usage: "),
    N_("options"),
    N_("positional arguments"),
    N_("show this help message and exit"),
    N_("the following arguments are required: %s"),
    N_("one of the arguments %s is required"),
    N_("unrecognized arguments: %s"),
    N_("not allowed with argument %s"),
    N_("expected one argument"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
    N_("invalid %(type)s value: %(value)r"),
)


class BadUsage(Exception):
    pass


class Parser(ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # An abbreviation that works today would break when a flag is added.
        super().__init__(allow_abbrev=False, **options)
        self.add_argument(
            "--language",
            choices=LANGUAGES,
            default=SUPPRESS,
            help=_("instead of the usual language"),
        )

    def error(self, message: str) -> NoReturn:
        raise BadUsage(message)


def number(bounds: Bounds) -> Callable[[str], int]:
    def read(text: str) -> int:
        try:
            return read_number(text, bounds)
        except Refusal as refusal:
            raise ArgumentTypeError(explain(refusal)) from None

    return read


def add_json_option(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help=_("print JSON"))
