"""The names of keys, and the hints that say what they do."""

import sys
from collections.abc import Mapping
from functools import lru_cache

from msgspec import Struct
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from gm_tracker.text.language import _
from gm_tracker.ui.widgets import theme

_SHOWN_MODIFIERS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


def key_name(event: QKeyEvent) -> str:
    """`K`, `Up`, `Ctrl+Enter`: as the key bar has them. Shift counts only on Tab, Up and Down."""
    return _name(event.key(), event.modifiers())


@lru_cache(256)
def _name(code: int, modifiers: Qt.KeyboardModifier) -> str:
    """Each key is asked for its name several times on its way."""
    is_shifted = modifiers & Qt.KeyboardModifier.ShiftModifier
    if code in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
        name = "Enter"
    elif code == Qt.Key.Key_Backtab or (code == Qt.Key.Key_Tab and is_shifted):
        name = "Shift+Tab"
    else:
        name = QKeySequence(code).toString()
        if name in ("Up", "Down") and is_shifted:
            name = f"Shift+{name}"
    held = modifiers & _SHOWN_MODIFIERS
    if held == Qt.KeyboardModifier.ControlModifier:
        return f"Ctrl+{name}"
    return f"Alt+{name}" if held == Qt.KeyboardModifier.AltModifier else name


def is_mac() -> bool:
    return sys.platform == "darwin"


def secret_key() -> str:
    """Cmd+H hides a program on macOS. In a dialog, Shift is not looked at."""
    return "Ctrl+Shift+H" if is_mac() else "Ctrl+H"


def switch_key(key: str) -> str:
    """macOS keeps Cmd+Q for quitting. In a dialog, its Control key is not looked at."""
    return "Meta+Q" if key == "Ctrl+Q" and is_mac() else key


def removal_keys() -> tuple[str, ...]:
    """Hints name the first, and a Mac laptop has no Delete."""
    return ("Ctrl+Backspace", "Del") if is_mac() else ("Del", "Ctrl+Backspace")


def key_text(key: str) -> str:
    """A key as this system writes it."""
    named = {"Up": "↑", "Down": "↓", "Left": "←", "Right": "→", "Enter": _("Enter")}
    named["Backspace"] = _("Backspace")
    held, plus, last = key.rpartition("+")
    if last in named:
        return _native(f"{held}{plus}X").removesuffix("X") + named[last]
    return (_native(key) if key.isascii() and key[:2].isalpha() else "") or key


@theme.remembered()
def _native(key: str) -> str:
    """The theme is applied again with each change of language, which this follows too."""
    return QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)


class Hint(Struct, frozen=True):
    keys: tuple[str, ...]
    does: str


def command_hints(keys: Mapping[str, tuple[str, ...]], /, **labels: str) -> list[Hint]:
    """For those of these commands that have a key."""
    return [Hint(keys[name][:1], label) for name, label in labels.items() if keys[name]]


MODIFIER_KEYS = ("Shift", "Control", "Alt", "Meta", "")
