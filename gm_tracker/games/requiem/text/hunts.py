"""Requiem calls a Hunt a chapter."""

from gm_tracker.text.games import HuntWords
from gm_tracker.text.language import _


def hunt_words() -> HuntWords:
    return HuntWords(
        one=_("Chapter"),
        new=_("New chapter"),
        last_scene=_("End the chapter"),
        parts=(_("Waking"), _("The investigation"), _("The confrontation"), _("Before dawn")),
        check=_("wits investigation"),
    )
