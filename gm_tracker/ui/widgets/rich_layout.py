"""Laying out a text for painting in a list."""

from functools import cache
from itertools import groupby
from math import ceil

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QTextCharFormat, QTextLayout, QTextOption

from gm_tracker.text.rich import Rich, Run, Tone, cut, join, runs_of
from gm_tracker.ui.widgets import theme

_SMALLER = {"name": "small_name", "strong": "small_name", "body": "small"}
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
    unbroken = text.replace(" → ", "\u00a0→\u00a0")  # A change is read as one.
    layout = QTextLayout(unbroken.replace("\n", "\u2028"), theme.font(font))
    layout.setCacheEnabled(True)
    layout.setTextOption(_WRAPPING)
    plain = (theme.colour("faint" if struck else colour).rgb(), False, struck)

    def looks(run: Run) -> tuple[int, bool, bool]:
        if struck or run.tone is None or (run.tone is Tone.NAME and not is_bold):
            return plain
        return theme.tone_colour(run.tone).rgb(), is_bold and run.tone is not Tone.DIM, False

    ranges, start = [], 0
    # Qt shapes and draws each range by itself, so neighbours that look alike share one.
    for style, runs in groupby(runs_of(text), looks):
        span = QTextLayout.FormatRange()
        # Qt counts in UTF-16 units.
        length = len("".join([run.text for run in runs]).encode("utf-16-le", "surrogatepass")) // 2
        span.start, span.length, span.format = start, length, _style(*style)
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


@theme.remembered(64)
def paragraph(runs: tuple[Run, ...], font: str, ink: str, width: int) -> tuple[QTextLayout, int]:
    """With its height. Sheets and prompts come back in every round."""
    layout = lay_out(Rich(runs), font, ink, width, is_bold=True, leading=0)
    return layout, ceil(layout.boundingRect().height())


def elided(text: str, font: str, width: int) -> str:
    """As much of its first line as fits."""
    line = text.partition("\n")[0]
    shown = theme.elide(font, line, width)
    if not shown:
        return ""
    if shown == text:
        return text
    return join([cut(text, len(shown.removesuffix("…"))), "…"], "")


def write_in_row(painter: QPainter, box: QRect, text: str, font: str, ink: str) -> int:
    """On one line, or else smaller on two. Gives the width that it took."""
    width = box.width()
    if (used := theme.advance(font, text)) > width or "\n" in text:
        font = _SMALLER.get(font, font)
        words = text.split()
        count = min(len(words), 1)
        while count < len(words) and theme.advance(font, " ".join(words[: count + 1])) <= width:
            count += 1
        lines = (" ".join(words[:count]), " ".join(words[count:]))
        text, used = "\n".join(theme.elide(font, line, width) for line in lines if line), width
    painter.setFont(theme.font(font))
    painter.setPen(theme.colour(ink))
    painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, text)
    return used
