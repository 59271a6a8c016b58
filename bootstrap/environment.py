"""The private environment in `.venv`, and the packages in it."""

import hashlib
import os
import re
import subprocess
import sys
from pathlib import Path

from bootstrap.failures import Cause, SetupFailed, say, step

_QT = "PySide6-Essentials"


def _folder_in(root: Path) -> Path:
    """Another Python than the first gets a folder inside the first's, so that both stay ready."""
    first, version = root / ".venv", "{}.{}".format(*sys.version_info)
    try:
        made_by = re.search(rb"(?m)^version\w* = (\d+\.\d+)", (first / "pyvenv.cfg").read_bytes())
    except FileNotFoundError:
        return first
    return first / f"python-{version}" if made_by and made_by[1].decode() != version else first


class Environment:
    def __init__(self, root: Path) -> None:
        self.root, self.folder = root, _folder_in(root)
        self.programs = self.folder / ("Scripts" if os.name == "nt" else "bin")
        self.python = self.programs / ("python.exe" if os.name == "nt" else "python")
        self._pins = root / "packaging" / "constraints.txt"

    def _fingerprint(self) -> str:
        """What an installation depends on. The folder counts: an environment cannot be moved."""
        wanted = (self.root / "pyproject.toml").read_bytes() + self._pins.read_bytes()
        return hashlib.sha256(wanted + os.fsencode(self.root)).hexdigest()

    def is_done(self, part: str) -> bool:
        stamp = self.folder / f"installed-{part}"
        return self.python.exists() and stamp.exists() and stamp.read_text() == self._fingerprint()

    def mark_done(self, part: str) -> None:
        (self.folder / f"installed-{part}").write_text(self._fingerprint())

    def install(self, extra: str = "") -> None:
        """Install what is missing. With nothing missing this makes no use of the network."""
        if self.is_done(extra or "tracker"):
            return
        say("Setting up GM Tracker. This needs the network, once.")
        if not self._has_working_pip():
            step([sys.executable, "-m", "venv", "--clear", self.folder], self.root)
        pins = self._pins.read_text().splitlines()
        try:
            self._pip(extra, pins)
        except SetupFailed as failure:
            if (
                failure.cause is not Cause.NO_WHEEL
                or _QT.lower() not in failure.output.lower().replace("_", "-")
            ):
                raise
            say("The usual version of Qt has no build for this system. Taking the newest that has.")
            self._pip(extra, [each for each in pins if not each.startswith(_QT)])
        for part in {extra or "tracker", "tracker"}:
            self.mark_done(part)

    def _has_working_pip(self) -> bool:
        try:
            return not subprocess.run(
                [self.python, "-m", "pip", "-V"], capture_output=True
            ).returncode
        except OSError:
            return False

    def _pip(self, extra: str, pins: list[str]) -> None:
        chosen = self.folder / "constraints.txt"
        chosen.write_text("\n".join(pins))
        install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        install += [
            "--constraint",
            str(chosen.relative_to(self.root)),
            "--only-binary",
            f"{_QT},shiboken6",
        ]
        step([self.python, *install, "--editable", f".[{extra}]" if extra else "."], self.root)
