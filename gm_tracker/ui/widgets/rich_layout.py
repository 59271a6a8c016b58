"""Laying out a `Rich` text for painting in a list."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFont, QTextCharFormat, QTextLayout, QTextOption

from gm_tracker.text.rich import Tone, cut, join, runs_of
from gm_tracker.ui.widgets import theme


def lay_out(text: str, font: str, colour: str, width: int, struck: bool = False) -> QTextLayout:
    """Struck text loses its colours too, so that it cannot be read as a result."""
    layout = QTextLayout(text.replace("\n", "\u2028"), theme.font(font))
    layout.setCacheEnabled(True)
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    ranges, start = [], 0
    for run in runs_of(text):
        style = QTextCharFormat()
        style.setFontStrikeOut(struck)
        if struck:
            style.setForeground(theme.colour("faint"))
        elif run.tone is None or (run.tone is Tone.NAME and font != "body"):
            style.setForeground(theme.colour(colour))
        else:
            style.setForeground(theme.tone_colour(run.tone))
            if font == "body" and run.tone is not Tone.DIM:
                style.setFontWeight(QFont.Weight.Bold)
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
        height += line.height() + 1
    layout.endLayout()
    return layout


def elided(text: str, font: str, width: int) -> str:
    """As much of its first line as fits."""
    line = text.partition("\n")[0]
    shown = theme.metrics(font).elidedText(line, Qt.TextElideMode.ElideRight, width)
    if not shown:
        return ""
    if shown == text:
        return text
    return join([cut(text, len(shown.removesuffix("…"))), "…"], "")
