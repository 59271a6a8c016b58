"""Saying what to install, before Qt would abort for the lack of it."""

import ctypes
import os
import sys
from pathlib import Path

from gm_tracker.text.language import _

DEBIAN_PACKAGES = (
    "libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libxkbcommon-x11-0 libxcb-cursor0 "
    "libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxcb-image0 libxcb-randr0 libxcb-render-util0 "
    "libxcb-xkb1 libx11-xcb1 libwayland-cursor0 fonts-liberation"
)
_FEDORA = (
    "libglvnd-egl libglvnd-glx glib2 dbus-libs fontconfig libxkbcommon-x11 xcb-util-cursor "
    "xcb-util-wm xcb-util-keysyms liberation-sans-fonts"
)


def obstacle(*, needs_screen: bool) -> str | None:
    """Why the window cannot open and what to do about it, or None if it can."""
    try:
        import PySide6.QtWidgets
    except ImportError as error:
        return _missing_library(error)
    if not needs_screen or sys.platform != "linux":
        return None
    chosen = os.environ.get("QT_QPA_PLATFORM", "")
    if chosen not in ("", "xcb") or (not chosen and os.environ.get("WAYLAND_DISPLAY")):
        return None
    if not os.environ.get("DISPLAY"):
        return _no_display()
    plugin = Path(PySide6.__file__).parent / "Qt" / "plugins" / "platforms" / "libqxcb.so"
    try:
        if plugin.exists():
            ctypes.CDLL(str(plugin))
        return None if _display_answers() else _no_display()
    except OSError as error:
        return _missing_library(error)


def _display_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    failed = xcb.xcb_connection_has_error(connection)
    xcb.xcb_disconnect(connection)
    return not failed


def _no_display() -> str:
    return _(
        "There is no display to open the window on. Start GM Tracker from a desktop, or install "
        "xvfb and start it under xvfb-run. The other commands need no display."
    )


def _missing_library(error: Exception) -> str:
    if sys.platform == "linux":
        advice = _(
            "On Debian or Ubuntu, run: sudo apt install {debian}\n"
            "On Fedora, run: sudo dnf install {fedora}"
        ).format(debian=DEBIAN_PACKAGES, fedora=_FEDORA)
    else:
        advice = _(
            "Install it again with: python3 -m pip install --force-reinstall PySide6-Essentials"
        )
    return _("Qt cannot start: {cause}\n{advice}").format(cause=error, advice=advice)


if __name__ == "__main__":
    sys.exit(obstacle(needs_screen=False))
