"""The Vault's words for a Hunt."""

from gm_tracker.text.games import HuntWords
from gm_tracker.text.language import _, pgettext


def hunt_words() -> HuntWords:
    return HuntWords(
        one=_("Hunt"),
        new=_("New Hunt"),
        last_scene=_("End the Hunt"),
        parts=(
            _("The Call"),
            _("The journey"),
            _("The investigation"),
            _("Mending the Enigma"),
            _("The Binding"),
        ),
        check=_("awareness 10"),
        headings=(pgettext("of a Stalker", "Keys"), _("Domain")),
    )
