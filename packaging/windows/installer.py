"""Pack a frozen Windows build with NSIS, on any system: `installer.py PROGRAM ICON FOLDER`."""

import runpy
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent


def write_installer(program: Path, icon: Path, folder: Path) -> Path:
    version = runpy.run_path(str(HERE.parents[1] / "gm_tracker" / "__init__.py"))["__version__"]
    installer = folder.resolve() / f"gm-tracker-{version}-setup.exe"
    names = {
        "PROGRAM": program.resolve(),
        "ICON": icon.resolve(),
        "VERSION": version,
        "OUT": installer,
    }
    defined = (f"-D{name}={value}" for name, value in names.items())
    subprocess.run(
        ["makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defined, HERE / "setup.nsi"],
        check=True,
        stdout=sys.stderr,
    )
    return installer


if __name__ == "__main__":
    print(write_installer(*map(Path, sys.argv[1:])))
