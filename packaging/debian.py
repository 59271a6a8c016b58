"""A .deb of the frozen program, with its icon, desktop entry and the campaign file type."""

import platform
import shutil
import subprocess
from pathlib import Path

from gm_tracker import __version__
from gm_tracker.qt_libraries import PACKAGES

HERE = Path(__file__).resolve().parent
CONTROL = """\
Package: gm-tracker
Version: {version}
Architecture: {architecture}
Maintainer: The GM Tracker contributors
Section: games
Priority: optional
Installed-Size: {size}
Depends: libc6 (>= {glibc}), {libraries}
Description: Combat tracker for game masters
 Runs fights of The Whispering Vault and Vampire: the Requiem from the
 keyboard, with real dice. An unofficial fan tool.
"""


def write_deb(program: Path, work: Path, out: Path) -> Path:
    root = work / "deb"
    shutil.rmtree(root, ignore_errors=True)
    shutil.copytree(program, root / "opt/gm-tracker", symlinks=True)
    for source, place in (
        (HERE / "linux/gm-tracker.desktop", "applications/gm-tracker.desktop"),
        (HERE / "linux/gm-tracker.xml", "mime/packages/gm-tracker.xml"),
        (
            HERE.parent / "resources/icons/gm-tracker.svg",
            "icons/hicolor/scalable/apps/gm-tracker.svg",
        ),
        (program / "licences/README.txt", "doc/gm-tracker/copyright"),
    ):
        target = root / "usr/share" / place
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, target)
    (root / "usr/bin").mkdir()
    (root / "usr/bin/gm-tracker").symlink_to("/opt/gm-tracker/gm-tracker")
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    (root / "DEBIAN").mkdir()
    (root / "DEBIAN/control").write_text(
        CONTROL.format(
            version=__version__,
            architecture=architecture,
            size=sum(path.lstat().st_size for path in root.rglob("*")) // 1024,
            # The bundled Python may need whatever the building machine has.
            glibc=platform.libc_ver()[1],
            libraries=", ".join(PACKAGES["apt-get"].split()),
        )
    )
    deb = out / f"gm-tracker_{__version__}_{architecture}.deb"
    subprocess.run(["dpkg-deb", "--root-owner-group", "-Zxz", "--build", root, deb], check=True)
    return deb
