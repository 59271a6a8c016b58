"""Install, open a fight, upgrade and uninstall: `try_installer.py INSTALLER`.

For Wine or a build machine, since it ends by removing any GM Tracker of this user's.
"""

import os
import subprocess
import sys
import time
import winreg
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import smoke

FOLDER = Path(os.environ["LOCALAPPDATA"], "Programs", "GM Tracker")
SHORTCUT = Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs/GM Tracker.lnk")
HOME = Path(os.environ["LOCALAPPDATA"], "gm-tracker")


def require(holds: object, what: str) -> None:
    if not holds:
        sys.exit(f"Not so: {what}.")
    print(f"Checked: {what}.")


def opener() -> str | None:
    """The command that a double click on a campaign runs."""
    try:
        kind = winreg.QueryValue(winreg.HKEY_CURRENT_USER, r"Software\Classes\.gmtracker")
        return winreg.QueryValue(
            winreg.HKEY_CURRENT_USER, rf"Software\Classes\{kind}\shell\open\command"
        )
    except FileNotFoundError:
        return None


def is_open(campaign: Path, window: subprocess.Popen[bytes]) -> bool:
    """The window remembers a campaign once it has built its page for it."""
    remembered = HOME / "preferences.json"
    smoke.wait_for(
        "the window",
        lambda: (
            window.poll() is not None
            or (remembered.exists() and campaign.name in remembered.read_text())
        ),
    )
    return window.poll() is None


def main(installer: str) -> None:
    # The program must find no library of the Python that built it.
    os.environ["PATH"] = str(Path(os.environ["SYSTEMROOT"], "system32"))
    subprocess.run([installer, "/S"], check=True)
    require(SHORTCUT.exists(), "the Start menu has an entry")
    # In a process of its own, since it moves the tracker's home.
    subprocess.run([sys.executable, smoke.__file__, FOLDER / "gm-tracker-cli.exe"], check=True)

    # Beside the program is the worst place that a GM could keep one.
    campaign = FOLDER / f"Kept {time.time_ns()}.gmtracker"
    window = subprocess.Popen([FOLDER / "gm-tracker.exe", "--sample", "vault", campaign])
    try:
        require(is_open(campaign, window), "the program with no console opens a fight")
        require(subprocess.call([installer, "/S"]), "an upgrade waits for it to be closed")
    finally:
        window.terminate()
        window.wait()

    stale = FOLDER / "_internal" / "from-an-earlier-version.dll"
    stale.touch()
    subprocess.run([installer, "/S"], check=True)
    require(not stale.exists(), "an upgrade leaves nothing of the earlier version")
    copy = campaign.rename(campaign.with_stem(f"{campaign.stem} again"))
    window = subprocess.Popen((opener() or "").replace("%1", str(copy)))
    try:
        require(is_open(copy, window), "the campaign file type then opens that fight")
    finally:
        window.terminate()
        window.wait()

    saved = copy.read_bytes()
    subprocess.run([FOLDER / "uninstall.exe", "/S"], check=True)
    smoke.wait_for("the uninstaller", lambda: opener() is None)
    require(
        not (SHORTCUT.exists() or any(FOLDER.glob("*.exe"))), "uninstalling removes the program"
    )
    require(
        copy.read_bytes() == saved and (HOME / "preferences.json").exists(),
        "it leaves campaigns and preferences",
    )
    copy.unlink()


if __name__ == "__main__":
    main(sys.argv[1])
