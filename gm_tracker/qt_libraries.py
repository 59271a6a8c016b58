"""The system libraries that Qt needs on Linux. `run.py` reads this before anything is installed."""

import shutil

PACKAGES = {
    "apt-get": (
        "libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libxkbcommon-x11-0 libxcb-cursor0 "
        "libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxcb-image0 libxcb-randr0 "
        "libxcb-render-util0 libxcb-xkb1 libx11-xcb1 libwayland-cursor0"
    ),
    "dnf": (
        "libglvnd-egl libglvnd-glx glib2 dbus-libs fontconfig libxkbcommon-x11 xcb-util-cursor "
        "xcb-util-wm xcb-util-keysyms libX11-xcb libwayland-cursor"
    ),
    "zypper": (
        "libglvnd libgthread-2_0-0 libdbus-1-3 fontconfig libxkbcommon-x11-0 libxcb-cursor0 "
        "libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxcb-randr0 libX11-xcb1 libwayland-cursor0"
    ),
    "pacman": (
        "libglvnd glib2 dbus fontconfig libxkbcommon-x11 xcb-util-cursor xcb-util-wm "
        "xcb-util-keysyms wayland"
    ),
}
"""By package manager."""


def package_manager() -> str | None:
    return next(filter(shutil.which, PACKAGES), None)


def install_command(manager: str) -> list[str]:
    verb = ["-S", "--needed"] if manager == "pacman" else ["install"]
    return ["sudo", manager, *verb, *PACKAGES[manager].split()]
