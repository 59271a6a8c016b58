"""Colours and fonts, for the style sheet and for what is painted by hand."""

from functools import cache
from importlib.resources import files
from pathlib import Path
from string import Template

import msgspec
from PySide6.QtGui import QColor, QFont, QFontMetrics, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from gm_tracker.storage.home import Preferences
from gm_tracker.text.rich import Tone

_RESOURCES = Path(str(files("gm_tracker.resources")))
_SANS = ["Segoe UI", "Helvetica Neue", "Liberation Sans", "Arial", "Noto Sans"]
_SERIF = ["Georgia", "Liberation Serif", "Noto Serif", "DejaVu Serif"]
_MONO = ["Consolas", "Menlo", "Liberation Mono", "DejaVu Sans Mono"]
_FONTS = {
    "body": (_SANS, 14, False),
    "strong": (_SANS, 14, True),
    "figure": (_SANS, 15, False),
    "name": (_SANS, 15, True),
    "sheet": (_SANS, 13, False),
    "small": (_SANS, 12, False),
    "chip": (_SANS, 11, False),
    "caption": (_SANS, 11, False),
    "title": (_SERIF, 18, True),
    "verdict": (_SERIF, 21, True),
    "round": (_SERIF, 22, True),
    "banner": (_SERIF, 40, True),
    "faces": (_MONO, 16, False),
}


_look = Preferences()


def px(size: int) -> int:
    """A size that follows the text zoom."""
    return round(size * _look.zoom / 100)


@cache
def colours(name: str) -> dict[str, str]:
    return msgspec.json.decode(
        (_RESOURCES / f"themes/{name}.json").read_bytes(), type=dict[str, str]
    )


@cache
def colour(name: str) -> QColor:
    return QColor(colours(_look.theme)[name])


@cache
def font(name: str) -> QFont:
    families, size, bold = _FONTS[name]
    chosen = QFont(families)
    chosen.setPixelSize(px(size))
    chosen.setBold(bold)
    if name == "caption":
        chosen.setCapitalization(QFont.Capitalization.AllUppercase)
        chosen.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 0.5)
    return chosen


@cache
def metrics(name: str) -> QFontMetrics:
    return QFontMetrics(font(name))


def tone_colour(tone: Tone) -> QColor:
    return colour("text" if tone is Tone.NAME else tone.value)


def tone_styles() -> dict[Tone, str]:
    return {
        tone: f"color:{tone_colour(tone).name()};"
        + ("" if tone is Tone.DIM else "font-weight:bold")
        for tone in Tone
    }


def icon() -> QIcon:
    return QIcon(str(_RESOURCES / "icons/gm-tracker.svg"))


def apply(app: QApplication, preferences: Preferences) -> None:
    """Widgets that exist already must be built again."""
    global _look
    _look = preferences
    for remembered in (colour, font, metrics):
        remembered.cache_clear()
    app.setStyle("Fusion")
    app.setFont(font("body"))
    role = QPalette.ColorRole
    palette = QPalette(colour("raised"), colour("ground"))
    for roles, name in (
        ((role.WindowText, role.Text, role.ButtonText, role.HighlightedText), "text"),
        ((role.Base,), "ground"),
        ((role.AlternateBase,), "panel"),
        ((role.Highlight,), "chip_strong"),
        ((role.PlaceholderText,), "faint"),
    ):
        for each in roles:
            palette.setColor(each, colour(name))
    app.setPalette(palette)
    sheet = Template((_RESOURCES / "themes/window.qss").read_text(encoding="utf-8"))
    app.setStyleSheet(
        sheet.substitute(
            colours(_look.theme),
            caption=px(11),
            tick=px(14),
            icons=(_RESOURCES / "icons").as_posix(),
        )
    )
    app.setWindowIcon(icon())
