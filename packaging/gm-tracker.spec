# The PyInstaller build for all three systems. packaging/build.py runs it.
import glob
import plistlib
import re
import sys
from pathlib import Path

from gm_tracker import __version__
from gm_tracker.text.language import LANGUAGES
from gm_tracker.ui.widgets.theme import FONT_FILES, font_file

HERE = Path(SPECPATH)
ROOT = HERE.parent
ICON = str(ROOT / "build" / "icon.png")

# The tracker is plain widgets on a desktop: no QML, network, OpenGL or GTK.
UNUSED_QT = re.compile(
    r"Qt6?(Qml|Quick|Network|OpenGL|Pdf|EglF|VirtualKeyboard|WlShell)|opengl32sw"
    r"|plugins/(egldeviceintegrations|generic|networkinformation|tls|xcbglintegrations"
    r"|wayland-graphics-integration-\w+|platformthemes/.*gtk|wayland-shell-integration/(?!.*xdg)"
    r"|platforms/.*(eglfs|linuxfb|minimal|vkkhr|vnc|direct2d)|imageformats/(?!.*(svg|jpeg|gif|webp|tiff)))"
    rf"|translations/(?!qtbase_({'|'.join(LANGUAGES)})\.qm).*\.qm"
)
# On Linux, the desktop's own libraries must be used: ours would not match its drivers and themes.
PYTHONS_OWN = re.compile(r"lib(python|sqlite3|ffi|expat|bz2|lzma|z\.so)")


def is_wanted(destination, source, _kind):
    if UNUSED_QT.search(destination.replace("\\", "/")):
        return False
    is_system = sys.platform == "linux" and re.match(r"(/usr)?/lib(64)?/(?!python)", source)
    return not is_system or bool(PYTHONS_OWN.match(destination))


def as_python_has_it(destination, source, kind):
    """Qt leads PyInstaller to the system's copy, which may be too old for a Python with its own."""
    own = Path(sys.base_prefix, "lib", destination)
    is_own = kind == "BINARY" and PYTHONS_OWN.match(destination) and own.exists()
    return destination, str(own) if is_own else source, kind


modules = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in (ROOT / "gm_tracker").rglob("*.py")
]
resources = [
    (str(path), f"gm_tracker/{package}/{path.parent.relative_to(ROOT / folder).as_posix()}")
    for package, folder, patterns in (
        ("resources", "resources", ("__init__.py", "*/*")),
        ("manual", "docs", ("__init__.py", "**/*.md")),
    )
    for pattern in patterns
    for path in (ROOT / folder).glob(pattern)
    if path.suffix not in (".po", ".pyc")
]
# PyInstaller reads a name as a pattern, and one font's has brackets.
fonts = [(glob.escape(str(font_file(package))), f"{package}/files") for package in FONT_FILES]
analysis = Analysis(
    [str(HERE / "start.py")],
    pathex=[str(ROOT)],
    datas=resources + fonts,
    hiddenimports=[*modules, *FONT_FILES],
    excludes=["tkinter", "ssl", "_ssl", "_hashlib", "readline", "PySide6.QtNetwork", "setuptools"],
)
archive = PYZ(analysis.pure)


def program(name, console):
    icon = None if sys.platform == "linux" else ICON
    return EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon)


# On Windows a program has a console or it has none, so the command line gets its own.
programs = [program("gm-tracker", console=sys.platform == "linux")]
if sys.platform == "win32":
    programs.append(program("gm-tracker-cli", console=True))
folder = COLLECT(
    *programs,
    [as_python_has_it(*each) for each in analysis.binaries if is_wanted(*each)],
    [each for each in analysis.datas if is_wanted(*each)],
    name="gm-tracker",
)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="GM Tracker.app",
        icon=ICON,
        version=__version__,
        bundle_identifier="gm-tracker",
        info_plist=plistlib.loads((HERE / "macos" / "Info.plist").read_bytes()),
    )
