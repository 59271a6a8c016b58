"""Requiem's own words in the guided first fight."""

from gm_tracker.text.games import GuideWords
from gm_tracker.text.language import _


def guide() -> GuideWords:
    return GuideWords(
        high=(8, 4),
        low=(2, 3, 4, 5),
        second_try=_("A miss is not the end: Willpower adds three dice."),
        defence=_("When an enemy attacks, Defense comes off its pool."),
    )
