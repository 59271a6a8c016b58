"""Check an installed or frozen GM Tracker from outside: `python3 packaging/smoke.py PROGRAM`.

It opens each sample in French with the light theme. Under X with xdotool, it also rolls initiative.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

PATIENCE = 60


def wait_for(what: str, is_so: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not is_so():
        if time.monotonic() > deadline:
            sys.exit(f"Gave up waiting for {what}.")
        time.sleep(0.2)


def check_sample(program: str, game: str, home: Path) -> None:
    campaign, errors = home / f"{game}.gmtracker", home / "errors.txt"

    def exported(part: str) -> str:
        command = [program, "export", os.fspath(campaign), "--format", "json"]
        return json.dumps(json.loads(subprocess.check_output(command))[part], ensure_ascii=False)

    with errors.open("wb") as stream:
        window = subprocess.Popen([program, "--sample", game, campaign], stderr=stream)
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
