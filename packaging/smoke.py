"""Check an installed or frozen GM Tracker from outside: `python3 packaging/smoke.py PROGRAM`.

It opens each sample in French with the light theme and phones on.
Under X with xdotool, it also rolls initiative.
"""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

PATIENCE = 60
with socket.create_server(("127.0.0.1", 0)) as free:
    PORT = free.getsockname()[1]


def wait_for(what: str, is_so: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not is_so():
        if time.monotonic() > deadline:
            sys.exit(f"Gave up waiting for {what}.")
        time.sleep(0.2)


def check_phones(home: Path) -> None:
    """A Windows program with a window prints nothing, so the address is put together here."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def is_served() -> bool:
        with suppress(OSError):
            secret = json.loads((home / "seats.json").read_text())["secret"]
            with opener.open(f"http://127.0.0.1:{PORT}/{secret}/page.js") as response:
                return b"Link" in response.read()
        return False

    wait_for("the phones' page", is_served)


def check_sample(program: str, game: str, home: Path) -> None:
    campaign, errors = home / f"{game}.gmtracker", home / "errors.txt"

    def exported(part: str) -> str:
        command = [program, "export", os.fspath(campaign), "--format", "json"]
        return json.dumps(json.loads(subprocess.check_output(command))[part], ensure_ascii=False)

    with errors.open("wb") as stream:
        command = [program, "--phones", f"127.0.0.1:{PORT}", "--sample", game, campaign]
        window = subprocess.Popen(command, stderr=stream)
    try:
        # The window remembers a campaign once it has built its page for it.
        wait_for(
            "the window",
            lambda: (
                window.poll() is not None
                or campaign.name in (home / "preferences.json").read_text()
            ),
        )
        if os.environ.get("DISPLAY") and shutil.which("xdotool") and window.poll() is None:
            find = [
                "xdotool",
                "search",
                "--sync",
                "--onlyvisible",
                "--all",
                "--pid",
                str(window.pid),
                "--name",
                "GM Tracker",
                "windowfocus",
                "--sync",
            ]
            subprocess.run(
                [
                    *find,
                    "sleep",
                    "0.5",
                    "key",
                    "i",
                    "sleep",
                    "0.5",
                    "key",
                    "ctrl+Return",
                    "shift+F1",
                ],
                check=True,
                timeout=PATIENCE,
            )
            wait_for("round 1", lambda: "Round 1" in exported("log"))
        check_phones(home)
        time.sleep(1)
        if window.poll() is not None or errors.read_bytes():
            sys.exit(
                f"The {game} sample did not open cleanly:\n{errors.read_text(errors='replace')}"
            )
        if "Exemple" not in exported("campaign"):
            sys.exit(f"The {game} sample is not in French.")
    finally:
        window.terminate()
        window.wait()


def main(program: str) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        home, start = Path(folder), Path.cwd()
        (home / "preferences.json").write_text('{"language": "fr", "theme": "light"}')
        os.environ.update(GM_TRACKER_HOME=folder, XDG_RUNTIME_DIR=folder)
        os.chdir(home)
        for game in ("vault", "requiem"):
            check_sample(program, game, home)
        os.chdir(start)
    print("Both samples open.")


if __name__ == "__main__":
    main(os.fspath(Path(sys.argv[1]).resolve()))
