"""Getting the system libraries that Qt lacks on Linux."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from bootstrap.environment import Environment
from bootstrap.failures import SetupFailed, say, step
from gm_tracker.qt_libraries import PACKAGES, install_command, package_manager

_DATA = {
    "FONTCONFIG_PATH": "etc/fonts",
    "XKB_CONFIG_ROOT": "usr/share/X11/xkb",
    "XLOCALEDIR": "usr/share/X11/locale",
}
"""Where the private libraries find their files, if the system has none."""


def variables(environment: Environment, needs_window: bool) -> dict[str, str]:
    """Those to start Qt with, once whatever it lacks has been fetched."""
    part, private = (
        "window-libraries" if needs_window else "libraries",
        environment.folder / "system",
    )
    if sys.platform == "linux" and not environment.is_done(part):
        if lacking := _missing(environment, needs_window, _using(private)):
            say(f"Qt needs system libraries that are not here: {', '.join(lacking)}.")
            _get(private)
            if lacking := _missing(environment, needs_window, _using(private)):
                sys.exit(f"Qt still lacks {', '.join(lacking)}. Install them, and run this again.")
        environment.mark_done(part)
    return _using(private)


def _missing(environment: Environment, needs_window: bool, variables: dict[str, str]) -> list[str]:
    wanted = ["lib/libQt6Widgets.so.6", "plugins/platforms/libqoffscreen.so"]
    if needs_window:
        wanted.append("plugins/platforms/libqxcb.so")
    files = [
        file
        for each in wanted
        for file in environment.folder.glob(f"lib/*/site-packages/PySide6/Qt/{each}")
    ]
    listed = subprocess.run(
        ["ldd", *files], env={**variables, "LC_ALL": "C"}, capture_output=True, text=True
    )
    return sorted(set(re.findall(r"(\S+) => not found", listed.stdout)))


def _using(private: Path) -> dict[str, str]:
    found = dict(os.environ)
    folders = [*private.glob("usr/lib/*-linux-*"), *private.glob("lib/*-linux-*")]
    if folders:
        found["LD_LIBRARY_PATH"] = os.pathsep.join(
            filter(None, [*map(str, folders), found.get("LD_LIBRARY_PATH")])
        )
    for name, folder in _DATA.items():
        if (private / folder).is_dir() and not Path("/", folder).is_dir():
            found.setdefault(name, str(private / folder))
    return found


def _get(private: Path) -> None:
    manager = package_manager()
    if manager == "apt-get":
        say(f"Fetching them into {private}. This needs no root, and changes nothing else.")
        _unpack_from_apt(private)
    elif manager:
        command = install_command(manager)
        say(f"This would install them: {' '.join(command)}")
        if sys.stdin.isatty():
            say("Run it now? [y/N]")
            if input().strip().lower() in ("y", "yes", "o", "oui"):
                subprocess.call(command if shutil.which("sudo") else command[1:], stdout=sys.stderr)


def _unpack_from_apt(private: Path) -> None:
    """With lists and a cache of our own, which a later run carries on from."""
    work = private.with_name("apt")
    for folder in ("lists/partial", "cache/archives/partial"):
        (work / folder).mkdir(parents=True, exist_ok=True)
    settings = {
        "Dir::State::Lists": work / "lists",
        "Dir::Cache": work / "cache",
        "Debug::NoLocking": "true",
        "APT::Sandbox::User": "root",
    }
    apt = ["apt-get", "-q", *(f"--option={name}={value}" for name, value in settings.items())]
    try:
        updated = step([*apt, "update"], work)
    except SetupFailed as failure:
        updated = failure.output  # One broken source need not be the one that has them.
    download = ["install", "--yes", "--download-only", "--no-install-recommends", "--no-upgrade"]
    try:
        step([*apt, *download, *PACKAGES["apt-get"].split()], work)
    except SetupFailed as failure:
        raise SetupFailed(updated + failure.output) from None
    # Whole or not at all, since half a library would look like one that is there.
    unpacked = work / "unpacked"
    shutil.rmtree(unpacked, ignore_errors=True)
    unpacked.mkdir()
    for package in (work / "cache" / "archives").glob("*.deb"):
        # The C library only works with the loader that it came with.
        if not package.name.startswith("libc6"):
            step(["dpkg-deb", "--extract", package, unpacked], work)
    shutil.rmtree(private, ignore_errors=True)
    unpacked.rename(private)
    shutil.rmtree(work)
