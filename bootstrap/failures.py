"""Running one step of the set-up, and naming the cause if it fails."""

import os
import re
import subprocess
import sys
from collections.abc import Sequence
from enum import Enum
from pathlib import Path


class Cause(Enum):
    """Looked for in this order, since with no network pip also says that it found no wheel."""

    NO_ROOM = "No space left|not enough space|enough free space|Disk quota|Errno 28"
    NO_NETWORK = (
        "NewConnectionError|ConnectTimeout|ReadTimeout|ProxyError|SSLError|Connection broken"
        "|Connection reset|Network is unreachable|Temporary failure|Could not resolve"
        "|Could not connect|Unable to connect|Failed to fetch"
    )
    NO_PERMISSION = "Permission denied|Read-only file system|Access is denied"
    NO_VENV = "ensurepip is not available|No module named (ensurepip|venv)"
    NO_WHEEL = "No matching distribution|ResolutionImpossible"


_ADVICE = {
    Cause.NO_ROOM: "there is no room left, here or in the temporary folder. It needs 1 GB.",
    Cause.NO_NETWORK: "the network cannot be reached. It is needed only this once.",
    Cause.NO_PERMISSION: "this folder cannot be written to. Move it somewhere of your own.",
    Cause.NO_VENV: "this Python lacks its venv module. On Debian or Ubuntu, install python3-venv.",
    Cause.NO_WHEEL: "the package named above has no build for this system and this Python.",
    None: "the cause is given above.",
}


class SetupFailed(Exception):
    def __init__(self, output: str) -> None:
        self.output = output
        self.cause = next((each for each in Cause if re.search(each.value, output)), None)
        super().__init__(f"The set-up stopped: {_ADVICE[self.cause]}\nRun this again to carry on.")


def say(news: str) -> None:
    """Standard output stays clean for the commands that print JSON."""
    print(news, file=sys.stderr, flush=True)


def step(command: Sequence[str | Path], folder: Path) -> str:
    """Gives what it printed, in English so that a failure can be read."""
    done = subprocess.run(
        command,
        cwd=folder,
        env={**os.environ, "LC_ALL": "", "LC_MESSAGES": "C", "LANGUAGE": "en"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    if done.returncode:
        raise SetupFailed(done.stdout)
    return done.stdout
