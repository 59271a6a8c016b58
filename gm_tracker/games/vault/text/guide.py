"""The Vault's own words in the guided first fight."""

from gm_tracker.text.games import GuideWords
from gm_tracker.text.language import _


def guide() -> GuideWords:
    return GuideWords(
        high=(5,),
        low=(1, 2, 1, 3),
        second_try=_("A miss is not the end: Karma buys a second try."),
        defence=_("When an enemy attacks, the Stalker rolls to defend."),
    )
