"""Chances and averages in words."""

from fractions import Fraction

from gm_tracker.text.language import _, pgettext


def percent(chance: Fraction | float) -> str:
    """Only what is impossible reads 0%, and only what is certain 100%."""
    whole = round(chance * 100)
    number = "<1" if whole == 0 < chance else ">99" if chance < 1 and whole == 100 else whole
    return _("{number}%").format(number=number)


def tenths(value: Fraction | float) -> str:
    return f"{float(value):.1f}".replace(".", pgettext("decimal mark", ".")).replace("-", "−")
