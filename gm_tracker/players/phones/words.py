"""The page's own words. It has none in its files, so that all are translated in one place."""

from collections.abc import Iterable
from functools import cache
from html import escape
from string import Template

from gm_tracker.text.language import LANGUAGES, _, current, pgettext, speaking


@cache
def page_words(language: str) -> dict[str, str]:
    with speaking(language):
        return {
            "title": _("GM Tracker"),
            "lost": _("Looking for the GM’s tracker…"),
            "off": _("The GM has switched phones off. Call your dice aloud."),
            "no_socket": _(
                "This browser cannot keep a connection to the tracker. Try another browser, "
                "or call your dice aloud."
            ),
            "too_old": _("This page cannot start. Try a newer browser, or call your dice aloud."),
            "old_code": _(
                "That code is no longer valid. Scan the new one, or ask for a seat here."
            ),
            "watch": _("Just watch"),
            "sure": _("Leave it? The GM would have to let you in again."),
            "stay": _("Keep my seat"),
            "ok": _("OK"),
            "another": _("The faces that you had tapped are dropped, since another roll is asked."),
            "ask": _("Ask the GM for something…"),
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
            "with": pgettext("an attack or a power", "With"),
            "target": _("Target"),
            "describe": _("Describe it…"),
            "tell": _("Tell the GM"),
            "close": _("Close"),
            "change": _("Change it"),
            "order": pgettext("of initiative", "Order"),
            "party": _("The party"),
            "clues": _("Clues found"),
            "picture": _("The picture that the GM is showing"),
            "log": _("Log"),
            "sheet": _("Sheet"),
            "now": _("now"),
            "next": pgettext("to act", "next"),
        }


def spoken(wanted: Iterable[str], otherwise: str) -> str:
    codes = (each.strip()[:2].lower() for each in wanted)
    return next((each for each in codes if each in LANGUAGES), otherwise)


def worded_pages(template: str) -> dict[str, bytes]:
    """The page carries the sentences that it needs with no socket. The GM's language is first."""
    return {
        code: Template(template.replace('lang="en"', f'lang="{code}"'))
        .substitute({name: escape(text) for name, text in page_words(code).items()})
        .encode()
        for code in (current(), *LANGUAGES)
    }
