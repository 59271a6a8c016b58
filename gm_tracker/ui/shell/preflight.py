"""Saying what to install, before Qt would abort for the lack of it."""

import ctypes
import os
import sys
from pathlib import Path

from gm_tracker.qt_libraries import install_command, package_manager
from gm_tracker.text.language import _


def obstacle() -> str | None:
    """Why the window cannot open and what to do about it, or None if it can."""
    try:
        import PySide6.QtWidgets
    except ImportError as error:
        return _missing_library(error)
    if sys.platform != "linux":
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
    if sys.platform == "linux" and (manager := package_manager()):
        advice = _("Install its libraries with: {command}").format(
            command=" ".join(install_command(manager))
        )
    elif sys.platform == "linux":
        advice = _("Install that library with this system’s package manager.")
    elif getattr(sys, "frozen", False):
        advice = _("Install GM Tracker again.")
    else:
        # Not `python3`, which is seldom the Python that holds the tracker.
        command = f'"{sys.executable}" -m pip install --force-reinstall PySide6-Essentials'
        advice = _("Install it again with: {command}").format(command=command)
    return _("Qt cannot start: {cause}\n{advice}").format(cause=error, advice=advice)
