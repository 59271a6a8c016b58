"""Build the self-contained program for this system into dist/: `python3 run.py package`."""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from debian import write_deb
from notices import write_notices
from PySide6.QtGui import QGuiApplication
from windows.installer import write_installer

from gm_tracker import __version__
from gm_tracker.ui.widgets import theme

HERE = Path(__file__).resolve().parent
WORK, OUT = HERE.parent / "build", HERE.parent / "dist"


def write_icon() -> None:
    """PyInstaller converts it for the programs. The Windows installer needs its own."""
    app = QGuiApplication(["icon", "-platform", "offscreen"])
    WORK.mkdir(exist_ok=True)
    theme.icon().pixmap(512, 512).save(os.fspath(WORK / "icon.png"))
    app.shutdown()
    if platform.system() == "Windows":
        from PIL import Image

        Image.open(WORK / "icon.png").save(WORK / "icon.ico")


def main() -> None:
    write_icon()
    shutil.rmtree(OUT, ignore_errors=True)
    freeze = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN"]
    subprocess.run(
        [*freeze, "--workpath", WORK, "--distpath", OUT, HERE / "gm-tracker.spec"], check=True
    )
    program = OUT / "gm-tracker"
    if platform.system() == "Darwin":
        shutil.rmtree(program)
        program.mkdir()
        (OUT / "GM Tracker.app").rename(program / "GM Tracker.app")
    write_notices(program, program / "licences")
    name = f"gm-tracker-{__version__}-{platform.system()}-{platform.machine()}".lower()
    form = "zip" if platform.system() == "Windows" else "xztar"
    built = [Path(shutil.make_archive(os.fspath(OUT / name), form, OUT, program.name))]
    if shutil.which("dpkg-deb") and platform.system() == "Linux":
        built.append(write_deb(program, WORK, OUT))
    if shutil.which("makensis") and platform.system() == "Windows":
        built.append(write_installer(program, WORK / "icon.ico", OUT))
    for path in built:
        print(f"{path.name}: {path.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
