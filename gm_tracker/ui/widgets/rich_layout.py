"""Laying out a `Rich` text for painting in a list."""

from functools import cache

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QFont, QTextCharFormat, QTextLayout, QTextOption

from gm_tracker.text.rich import Tone, cut, join, runs_of
from gm_tracker.ui.widgets import theme

_WRAPPING = QTextOption()
_WRAPPING.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)


@cache
def _style(colour: int, is_bold: bool, is_struck: bool) -> QTextCharFormat:
    style = QTextCharFormat()
    style.setForeground(QColor(colour))
    style.setFontStrikeOut(is_struck)
    if is_bold:
        style.setFontWeight(QFont.Weight.Bold)
    return style


def lay_out(
    text: str,
    font: str,
    colour: str,
    width: int,
    struck: bool = False,
    is_bold: bool = False,
    leading: int = 1,
) -> QTextLayout:
    """Struck text loses its colours too, so that it cannot be read as a result.

    Emphasis is bold in the body font, and with `is_bold` in any.
    """
    is_bold = is_bold or font == "body"
    layout = QTextLayout(text.replace("\n", "\u2028"), theme.font(font))
    layout.setCacheEnabled(True)
    layout.setTextOption(_WRAPPING)
    ranges, start = [], 0
    for run in runs_of(text):
        if struck or run.tone is None or (run.tone is Tone.NAME and not is_bold):
            style = _style(theme.colour("faint" if struck else colour).rgb(), False, struck)
        else:
            is_strong = is_bold and run.tone is not Tone.DIM
            style = _style(theme.tone_colour(run.tone).rgb(), is_strong, False)
        span = QTextLayout.FormatRange()
        # Qt counts in UTF-16 units.
        length = len(run.text.encode("utf-16-le", "surrogatepass")) // 2
        span.start, span.length, span.format = start, length, style
        ranges.append(span)
        start += length
    layout.setFormats(ranges)
    layout.beginLayout()
    height = 0.0
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, height))
        height += line.height() + leading
    layout.endLayout()
    return layout


def elided(text: str, font: str, width: int) -> str:
    """As much of its first line as fits."""
    line = text.partition("\n")[0]
    shown = theme.elide(font, line, width)
    if not shown:
        return ""
    if shown == text:
        return text
    return join([cut(text, len(shown.removesuffix("…"))), "…"], "")
