#!/usr/bin/env python3
"""Set up a private environment on first use, then start GM Tracker.

python3 run.py [ARGUMENTS]        open the tracker; the arguments go to gm-tracker
python3 run.py test [ARGUMENTS]   run the tests; the arguments go to pytest
python3 run.py check              run ruff, mypy and import-linter
python3 run.py package            build a self-contained program into dist/
"""

# This file must still parse on an old Python, to be able to say that it is too old.
from __future__ import annotations

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")
CONSTRAINTS = Path("packaging", "constraints.txt")
OLDEST_PYTHON = (3, 11)
CHECKS = (
    ["ruff", "check"],
    ["ruff", "format", "--check"],
    *(["mypy", "--platform", platform] for platform in ("linux", "darwin", "win32")),
    ["lint-imports"],
)


def fingerprint() -> str:
    """What an installation depends on. The folder counts: an environment cannot be moved."""
    wanted = (ROOT / "pyproject.toml").read_bytes() + (ROOT / CONSTRAINTS).read_bytes()
    return hashlib.sha256(wanted + os.fsencode(ROOT)).hexdigest()


def create_environment() -> None:
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(ENVIRONMENT)]):
        sys.exit(
            f"Could not create {ENVIRONMENT}. Check that the folder can be written to. "
            "On Debian or Ubuntu, also run: sudo apt install python3-venv"
        )


def has_working_pip() -> bool:
    try:
        return not subprocess.run([PYTHON, "-m", "pip", "-V"], capture_output=True).returncode
    except OSError:
        return False


def install(extra: str = "") -> None:
    """Install what is missing. With nothing missing this makes no use of the network."""
    stamp = ENVIRONMENT / f"installed-{extra or 'tracker'}"
    has_python = any(python.exists() for python in PROGRAMS.glob("python*"))
    if has_python and stamp.exists() and stamp.read_text() == fingerprint():
        return
    print("Setting up GM Tracker. This needs the network, once.", file=sys.stderr)
    if not has_working_pip():
        create_environment()
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    pip += ["--constraint", str(CONSTRAINTS), "--editable", f".[{extra}]" if extra else "."]
    # Standard output stays clean for commands that print JSON.
    if subprocess.call(pip, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The set-up failed: pip gives the cause above. Check the network and try again.")
    for done in (stamp, ENVIRONMENT / "installed-tracker"):
        done.write_text(fingerprint())


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"GM Tracker needs Python 3.11 or newer. This is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        install("test")
        # pytest-qt would meet a missing system library with a traceback.
        if subprocess.call([PYTHON, "-m", "gm_tracker.ui.shell.preflight"], cwd=ROOT):
            return 1
        return subprocess.call([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT)
    if arguments == ["check"]:
        install("check")
        codes = [subprocess.call([str(PROGRAMS / tool), *rest], cwd=ROOT) for tool, *rest in CHECKS]
        return int(any(codes))
    if arguments == ["package"]:
        install("package")
        return subprocess.call([PYTHON, str(ROOT / "packaging" / "build.py")], cwd=ROOT)
    install()
    return subprocess.call([PYTHON, "-m", "gm_tracker", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
