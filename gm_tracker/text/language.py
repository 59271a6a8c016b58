"""The language in use, and marking strings for it.

Each string is a whole sentence with named `{placeholders}`.
"""

import gettext
import io
import locale
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from gm_tracker.bundled import RESOURCES

LANGUAGES = {"en": "English", "fr": "Français"}

_current = "en"


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    compiled = RESOURCES.joinpath(f"translations/{code}.mo")
    return gettext.GNUTranslations(io.BytesIO(compiled.read_bytes()))


def current() -> str:
    return _current


def use(code: str | None) -> None:
    """None, or a language that we lack, follows the system."""
    global _current
    _current = code if code in LANGUAGES else _of_the_system()


@contextmanager
def speaking(code: str) -> Iterator[None]:
    before = _current
    use(code)
    try:
        yield
    finally:
        use(before)


def _of_the_system() -> str:
    variables = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    wanted = next(filter(None, variables), "").split(":")
    if sys.platform == "win32" and not any(wanted):
        import ctypes

        wanted = [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    elif sys.platform == "darwin" and not any(wanted):
        import plistlib

        # A program started from the Dock has no LANG.
        with suppress(OSError, ValueError):
            stored = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
            wanted = plistlib.loads(stored.read_bytes()).get("AppleLanguages", [])
    return next((each[:2] for each in wanted if each[:2] in LANGUAGES), "en")


def _(message: str) -> str:
    return _catalogue(_current).gettext(message)


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue(_current).ngettext(one, many, count)


def pgettext(context: str, message: str) -> str:
    return _catalogue(_current).pgettext(context, message)


def N_(message: str) -> str:
    """Mark a string in a table. Whoever shows it passes it through `_`."""
    return message


def in_every_language(say: Callable[[], str]) -> list[str]:
    said = []
    for code in LANGUAGES:
        with speaking(code):
            said.append(say())
    return said
