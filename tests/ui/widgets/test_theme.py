from itertools import product

import pytest
from PySide6.QtGui import QColor, QFontInfo

from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.chips import Look


def contrast(one, other):
    def luminance(name):
        parts = (
            each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4
            for each in QColor(name).getRgbF()[:3]
        )
        return sum(
            weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), parts, strict=True)
        )

    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("name", ["dark", "light"])
def test_all_text_has_wcag_aa_contrast(name):
    colours = theme.colours(name)
    pairs = [
        *product(
            ("text", "dim", "faint", "accent", "good", "bad"),
            ("bar", "ground", "panel", "raised", "field", "turn", "selected"),
        ),
        *((look.value[1], look.value[0]) for look in Look if look.value[0]),
        *(("dim", "chip_strong"), ("text", "chip_bad"), ("pip", "die"), ("pip", "die_special")),
        *(("text", "die_unlit"), ("text", "die_special_unlit")),
    ]
    assert [pair for pair in pairs if contrast(colours[pair[0]], colours[pair[1]]) < 4.5] == []
    assert colours.keys() == theme.colours("dark").keys()


def test_names_are_in_the_fonts_own_bold(vault):
    found = QFontInfo(theme.font("name"))
    assert (found.family(), found.styleName()) == ("Arimo", "Bold")
