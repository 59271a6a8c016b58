"""Dice as they are shown, whoever draws them."""

from typing import NamedTuple


class Die(NamedTuple):
    face: int | None
    """None for one that is still to be typed."""
    sides: int
    lit: bool = True
    special: bool = False
    """Drawn in another colour and shape, as Beast dice are."""
    picked: bool = False


class Shown(NamedTuple):
    dice: tuple[Die, ...]
    working: str
    """The sum and its verdict."""
    verdict: str = ""
    """The same in a word or two, for a line among several."""
