"""Check an installed or frozen GM Tracker from outside: `python3 packaging/smoke.py PROGRAM`.

It opens each sample in French with the light theme and phones on.
On Windows, and under X with xdotool, it plays an attack in each.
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
KEYS = {
    "vault": "i6666 5555 =18 =15 ac3 6666 33221 ",
    "requiem": "i0 0 0 9 8 1 1 1 1 sd1  88922 ",
}
"""Each rolls initiative, and plays an attack."""
with socket.create_server(("127.0.0.1", 0)) as free:
    PORT = free.getsockname()[1]


def wait_for(what: str, is_so: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not is_so():
        if time.monotonic() > deadline:
            sys.exit(f"Gave up waiting for {what}.")
        time.sleep(0.2)


def type_into(process: int, keys: str) -> bool:
    """A space is Enter. Say whether this system can be sent keys."""
    keys = keys.replace(" ", "\r")
    if sys.platform == "win32":
        import ctypes

        time.sleep(5)  # Until the window is in front.
        user = ctypes.windll.user32
        for key in keys:
            for is_up in (0, 2):
                user.keybd_event(user.VkKeyScanW(ord(key)) & 0xFF, 0, is_up, 0)
            time.sleep(0.3)
    elif os.environ.get("DISPLAY") and shutil.which("xdotool"):
        find = f"search --sync --onlyvisible --all --pid {process} --name GM.Tracker"
        command = ["xdotool", *f"{find} windowfocus --sync sleep 1".split()]
        subprocess.run(command, check=True, timeout=PATIENCE)
        subprocess.run(["xdotool", "type", "--delay", "300", keys], check=True)
    else:
        return False
    return True


def check_libraries(program: str, game: str, campaign: Path) -> None:
    """These load on first use, so a build could lack them and still open."""
    workbook, text = campaign.with_suffix(".xlsx"), campaign.with_suffix(".csv")
    text.write_bytes("Nom;Dextérité\nHélène la Désespérée;3\n".encode("cp1252"))
    for arguments, expected in (
        (["export", campaign, "--format", "roster-xlsx", "--output", workbook], b""),
        (["import", workbook, "--game", game, "--dry-run", "--json"], b'"party"'),
        (["import", text, "--game", game, "--dry-run", "--json"], rb"H\u00e9l\u00e8ne"),
        (["forecast", campaign, "--json"], b'"win"'),
    ):
        if expected not in subprocess.check_output([program, *map(str, arguments)]):
            sys.exit(f"{arguments[0]} gave the wrong answer.")


def check_phones(home: Path) -> None:
    """A Windows program with a window prints nothing, so the address is put together here."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def is_served() -> bool:
        with suppress(OSError):
            secret = json.loads((home / "seats.json").read_text())["secret"]
            with opener.open(f"http://127.0.0.1:{PORT}/{secret}/page.js") as response:
                return b"import" in response.read()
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
        if window.poll() is None and type_into(window.pid, KEYS[game]):
            wait_for("the attack", lambda: '"kind": "attack"' in exported("log"))
        check_libraries(program, game, campaign)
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
    print("Both samples work.")


if __name__ == "__main__":
    main(os.fspath(Path(sys.argv[1]).resolve()))
