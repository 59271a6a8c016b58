"""Colours and fonts, for the style sheet and for what is painted by hand."""

from collections.abc import Callable
from functools import cache, lru_cache
from math import ceil
from pathlib import Path
from string import Template
from typing import TypeVar, cast

import msgspec
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetrics, QIcon, QPalette, QPixmap
from PySide6.QtWidgets import QApplication

from gm_tracker.bundled import RESOURCES, folder_of
from gm_tracker.storage.home import Preferences
from gm_tracker.text.rich import Tone

QT_ARGUMENTS = ["gm-tracker", "-style", "fusion"]
"""For the application. `setStyle` would load PySide's largest class, and a launch would wait."""
SCROLL_BAR = 9
FONT_FILES = {
    "fontpkg_arimo": "files/Arimo[wght].ttf",
    "font_source_serif_pro": "files/SourceSerifPro-Bold.ttf",
}
"""By package. With fonts of its own, the layout does not depend on those that are installed."""
# Each has a few signs that the other lacks.
_SANS, _SERIF = ["Arimo", "Source Serif Pro"], ["Source Serif Pro", "Arimo"]

_FONTS = {
    "body": (_SANS, 14, False),
    "strong": (_SANS, 14, True),
    "figure": (_SANS, 15, False),
    "name": (_SANS, 15, True),
    "sheet": (_SANS, 13, False),
    "small": (_SANS, 12, False),
    "small_name": (_SANS, 12, True),
    "chip": (_SANS, 11, False),
    "caption": (_SANS, 11, False),
    "title": (_SERIF, 18, True),
    "verdict": (_SERIF, 21, True),
    "round": (_SERIF, 22, True),
    "banner": (_SERIF, 40, True),
    "aloud": (_SANS, 16, False),
    "faces": (_SANS, 16, False),
}


_look = Preferences()


F = TypeVar("F", bound=Callable[..., object])
_forgetters: list[Callable[[], None]] = []


def remembered(most: int | None = None) -> Callable[[F], F]:
    """Caches what depends on the theme and the text size, until either changes."""

    def cached(work: F) -> F:
        wrapped = lru_cache(most)(work)
        _forgetters.append(wrapped.cache_clear)
        return cast(F, wrapped)

    return cached


def px(size: int) -> int:
    """A size that follows the text zoom."""
    return round(size * _look.zoom / 100)


@cache
def colours(name: str) -> dict[str, str]:
    return msgspec.json.decode(
        (RESOURCES / f"themes/{name}.json").read_bytes(), type=dict[str, str]
    )


@remembered()
def colour(name: str) -> QColor:
    return QColor(colours(_look.theme)[name])


@remembered()
def font(name: str) -> QFont:
    families, size, bold = _FONTS[name]
    chosen = QFont(families)
    chosen.setPixelSize(px(size))
    chosen.setBold(bold)
    if name == "caption":
        chosen.setCapitalization(QFont.Capitalization.AllUppercase)
        chosen.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 0.5)
    elif name == "faces":
        chosen.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 1)
    return chosen


@remembered()
def metrics(name: str) -> QFontMetrics:
    return QFontMetrics(font(name))


@remembered(2048)
def advance(font: str, text: str) -> int:
    """How wide a text is. The same few are measured at every key."""
    return metrics(font).horizontalAdvance(text)


@remembered(1024)
def elide(font: str, text: str, width: int) -> str:
    fits = advance(font, text) <= width and "\n" not in text
    return text if fits else metrics(font).elidedText(text, Qt.TextElideMode.ElideRight, width)


def tone_colour(tone: Tone) -> QColor:
    return colour("text" if tone is Tone.NAME else tone.value)


@remembered()
def tone_styles() -> dict[Tone, str]:
    return {
        tone: f"color:{tone_colour(tone).name()};"
        + ("" if tone is Tone.DIM else "font-weight:bold")
        for tone in Tone
    }


def icon() -> QIcon:
    return QIcon(str(RESOURCES / "icons/gm-tracker.svg"))


def font_file(package: str) -> Path:
    return folder_of(package) / FONT_FILES[package]


@cache
def _load_fonts() -> None:
    for package in FONT_FILES:
        # Given a path, fontconfig hides a variable font's weights, and Qt smears a bold of its own.
        QFontDatabase.addApplicationFontFromData(font_file(package).read_bytes())


def apply(app: QApplication, preferences: Preferences) -> None:
    """Widgets that exist already must be built again."""
    global _look
    _look = preferences
    for forget in _forgetters:
        forget()
    _load_fonts()
    app.setFont(font("body"))
    # On macOS, Tab would otherwise skip lists and ticks.
    app.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)
    role = QPalette.ColorRole
    palette = QPalette(colour("raised"), colour("ground"))
    for roles, name in (
        ((role.WindowText, role.Text, role.ButtonText, role.HighlightedText), "text"),
        ((role.Base,), "ground"),
        ((role.AlternateBase,), "panel"),
        ((role.Highlight,), "chip_strong"),
        ((role.PlaceholderText,), "faint"),
        ((role.Link,), "accent"),
    ):
        for each in roles:
            palette.setColor(each, colour(name))
    app.setPalette(palette)
    sheet = Template((RESOURCES / "themes/window.qss").read_text(encoding="utf-8"))
    app.setStyleSheet(
        sheet.substitute(
            colours(_look.theme),
            sans=", ".join(f'"{family}"' for family in _SANS),
            body=font("body").pixelSize(),
            caption=px(11),
            tick=px(14),
            scroll_bar=SCROLL_BAR,
            icons=(RESOURCES / "icons").as_posix(),
        )
    )


def canvas(width: int, height: int, ratio: float, ground: str | None) -> QPixmap:
    """To paint something once and show it often. `ratio` is the display's pixels to a point."""
    picture = QPixmap(ceil(width * ratio), ceil(height * ratio))
    picture.setDevicePixelRatio(ratio)
    picture.fill(colour(ground) if ground else Qt.GlobalColor.transparent)
    return picture
