"""Choosing the language and the command, and turning a refusal into an exit code."""

import builtins
import errno
import gc
import io
import os
import re
import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from gm_tracker import __version__
from gm_tracker.cli.parser import BadUsage, Parser
from gm_tracker.core.errors import Refusal
from gm_tracker.games.registry import GAMES
from gm_tracker.storage.home import Home
from gm_tracker.text import language
from gm_tracker.text.language import _
from gm_tracker.text.refusals import explain

_COMMANDS = ("roll", "odds", "forecast", "import", "export")


def _host_and_port(text: str) -> tuple[str, int]:
    host, _colon, port = text.rpartition(":")
    if not (host and re.fullmatch("[0-9]{1,5}", port) and int(port) < 1 << 16):
        raise BadUsage(_("--phones needs an address and a port, such as 192.168.1.20:8437."))
    return host.strip("[]").lower(), int(port)


def _parser_of(command: str | None) -> Parser:
    """Only the one that is asked for is loaded, so that the window does not wait for the others."""
    match command:
        case "roll":
            from gm_tracker.cli.dice import roll_parser as parser
        case "odds":
            from gm_tracker.cli.dice import odds_parser as parser
        case "forecast":
            from gm_tracker.cli.forecast import parser
        case "import":
            from gm_tracker.cli.importing import parser
        case "export":
            from gm_tracker.cli.export import parser
        case _:
            parser = _window_parser
    return parser()


def _window_parser() -> Parser:
    parser = Parser(
        prog="gm-tracker",
        description=_("Open a campaign in the tracker: this one, else the last one."),
        epilog=_("Other commands, each with its own --help: {commands}.").format(
            commands=", ".join(f"gm-tracker {command}" for command in _COMMANDS)
        ),
    )
    parser.add_argument(
        "campaign", nargs="?", type=Path, metavar="CAMPAIGN", help=_("a campaign file")
    )
    parser.add_argument(
        "--sample", choices=GAMES, help=_("first create CAMPAIGN as this game’s sample")
    )
    parser.add_argument(
        "--phones",
        type=_host_and_port,
        metavar="HOST:PORT",
        help=_("serve the players’ phones there, and print their address"),
    )
    parser.add_argument(
        "--version",
        action="version",
        version=f"gm-tracker {__version__}",
        help=_("show the version and exit"),
    )
    parser.set_defaults(run=_open_window)
    return parser


def _open_window(arguments: Namespace) -> int:
    if arguments.sample and arguments.campaign is None:
        raise BadUsage(_("--sample needs the name of the campaign file to create."))
    from gm_tracker.ui.shell.preflight import obstacle

    if advice := obstacle():
        print(advice, file=sys.stderr)
        return 1
    # PySide hooks every import to read its source, for a feature that we do not use.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
    from gm_tracker.ui.shell import app

    return app.run(arguments.campaign, GAMES.get(arguments.sample), arguments.phones)


def _choose_language(words: list[str]) -> list[str]:
    """Comes first, since help and errors need it. Gives the other words."""
    language.use(Home().preferences().language)
    chosen, others = Parser(add_help=False).parse_known_args(words)
    language.use(getattr(chosen, "language", language.current()))
    return others


def run(argv: Sequence[str] | None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a pipe an old code page, which has no arrows.
            is_old = stream.encoding.startswith("cp") and not stream.isatty()
            stream.reconfigure(encoding="utf-8" if is_old else None, errors="replace")
    try:
        words = _choose_language(words)
        command = words[0] if words and words[0] in _COMMANDS else None
        parser = _parser_of(command)
        arguments = parser.parse_args(words[1:] if command else words)
        if command:
            gc.enable()  # The window collects at times of its own.
        code = int(arguments.run(arguments) or 0)
        if sys.stdout:  # A Windows program with no console has none.
            sys.stdout.flush()
        return code
    except (BadUsage, Refusal) as error:
        message = explain(error) if isinstance(error, Refusal) else str(error)
        print("gm-tracker:", *message.split(), file=sys.stderr)
        return 2
    except OSError as error:
        # On Windows, a pipe that is closed is an invalid argument.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise
        # The reader left, as `head` does. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
