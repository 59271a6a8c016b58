"""The page's own words. It has none in its files, so that all are translated in one place."""

from functools import cache

from gm_tracker.text.language import _, pgettext, speaking


@cache
def page_words(language: str) -> dict[str, str]:
    with speaking(language):
        return {
            "title": _("GM Tracker"),
            "lost": _("Looking for the GM’s tracker…"),
            "closed": _("No campaign is open."),
            "knock": _("Ask for a seat"),
            "name": _("Your character’s name, or your own"),
            "pick": _("Who do you play?"),
            "waiting": _("Waiting for the GM to let you in"),
            "leave": _("Leave this seat"),
            "erase": _("Erase"),
            "throw": _("Throw for me"),
            "send": _("Send"),
            "empty": _("A die still to enter"),
            "turn": _("Your turn"),
            "with": pgettext("an attack or a power", "With"),
            "target": _("Target"),
            "describe": _("Describe it…"),
            "tell": _("Tell the GM"),
            "change": _("Change it"),
            "order": pgettext("of initiative", "Order"),
            "party": _("The party"),
            "log": _("Log"),
            "sheet": _("Sheet"),
            "now": _("now"),
            "next": pgettext("to act", "next"),
        }
