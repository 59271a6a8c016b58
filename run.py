#!/usr/bin/env python3
"""Set up a private environment on first use, then start GM Tracker.

python3 run.py [ARGUMENTS]        open the tracker; the arguments go to gm-tracker
python3 run.py test [ARGUMENTS]   run the tests; the arguments go to pytest
python3 run.py check              run ruff, mypy and import-linter
python3 run.py package            build a self-contained program into dist/
"""

# This file must still parse on an old Python, to be able to say that it is too old.
from __future__ import annotations

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
OLDEST_PYTHON = (3, 11)
CHECKS = (
    ["ruff", "check"],
    ["ruff", "format", "--check"],
    *(["mypy", "--platform", platform] for platform in ("linux", "darwin", "win32")),
    ["lint-imports"],
)
WITHOUT_WINDOW = ("roll", "odds", "forecast", "import", "export", "--version", "--help", "-h")


def start(arguments: list[str]) -> int:
    from bootstrap import libraries
    from bootstrap.environment import Environment

    environment = Environment(ROOT)
    python, command = environment.python, arguments[0] if arguments else ""
    if arguments == ["check"]:
        environment.install("check")
        tools = ([str(environment.programs / tool), *rest] for tool, *rest in CHECKS)
        return max(bool(subprocess.call(each, cwd=ROOT)) for each in tools)
    if command == "test" or arguments == ["package"]:
        environment.install(command)
        job = ["-m", "pytest", *arguments[1:]] if command == "test" else ["packaging/build.py"]
        variables = libraries.variables(environment, needs_window=False)
        return subprocess.call([python, *job], cwd=ROOT, env=variables)
    environment.install()
    for_qt = (
        None if command in WITHOUT_WINDOW else libraries.variables(environment, needs_window=True)
    )
    return subprocess.call([python, "-m", "gm_tracker", *arguments], env=for_qt)


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"GM Tracker needs Python 3.11 or newer. This is {sys.version.split()[0]}.")
    from bootstrap.failures import SetupFailed

    try:
        try:
            return int(start(arguments))
        except OSError as error:
            raise SetupFailed(str(error)) from None
    except SetupFailed as failure:
        sys.exit(f"{failure.output.strip()}\n\n{failure}")


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
