"""The licence notices of all that a frozen build holds, gathered from what is installed."""

import os
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parent.parent
SUMMARY = """\
GM Tracker is under the MIT licence: see GM-Tracker.txt.

It uses Qt {qt} and Qt for Python, copyright The Qt Company Ltd. and other contributors, under the
GNU Lesser General Public License version 3: see LGPL-3.txt, and GPL-3.txt on which that builds.
They are unmodified shared libraries, which you may replace with your own builds. Their source is at
https://download.qt.io/official_releases/ in the folders qt and QtForPython. The .spdx files list
their components. https://doc.qt.io/qt-6/licenses-used-in-qt.html has the notices of the third-party
code in Qt, which includes ICU on Linux.

The other files here are the notices of Python, of the fonts, and of each other bundled part.
"""


def _needed_by(name: str) -> Iterator[str]:
    """With what those need in turn, which depends on the Python and the system."""
    for each in map(Requirement, distribution(name).requires or ()):
        if each.marker is None or each.marker.evaluate({"extra": ""}):
            yield distribution(each.name).name
            yield from _needed_by(each.name)


def write_notices(program: Path, folder: Path) -> None:
    folder.mkdir(parents=True)
    (folder / "README.txt").write_text(
        SUMMARY.format(qt=distribution("PySide6-Essentials").version)
    )
    shutil.copy(ROOT / "LICENSE", folder / "GM-Tracker.txt")
    # Qt's wheels hold no licence text. Debian and Ubuntu have it; elsewhere, name a folder.
    texts = Path(os.environ.get("GM_TRACKER_LICENCES", "/usr/share/common-licenses"))
    for name in ("LGPL-3", "GPL-3"):
        if not (texts / name).is_file():
            sys.exit(f"Set GM_TRACKER_LICENCES to a folder that holds the licence text {name}.")
        shutil.copy(texts / name, folder / f"{name}.txt")
    for name in sorted({"pyinstaller", *_needed_by("gm-tracker")}):
        for file in distribution(name).files or ():
            if "licenses" in file.parts or file.stem == "LICENSE" or file.suffix == ".spdx":
                shutil.copy(str(file.locate()), folder / f"{name}-{file.name}")
    homes = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    # The second name is conda's.
    places = (home / name for home in homes for name in ("LICENSE.txt", "LICENSE_PYTHON.txt"))
    python = next(filter(Path.exists, places), None)
    if python is None:
        sys.exit(f"Python's licence text is in neither {homes[0]} nor {homes[1]}.")
    shutil.copy(python, folder / "Python.txt")
    if shutil.which("dpkg"):
        _system_notices(program, folder)


def _system_notices(program: Path, folder: Path) -> None:
    for library in (program / "_internal").glob("lib*.so*"):
        if not library.is_symlink() and not library.name.startswith("libpython"):
            owner = subprocess.run(
                ["dpkg", "-S", f"*/{library.name}"], capture_output=True, text=True
            )
            package = owner.stdout.partition(":")[0]
            if (notice := Path("/usr/share/doc", package, "copyright")).exists():
                shutil.copy(notice, folder / f"{package}.txt")
