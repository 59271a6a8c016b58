"""Backups in words."""

from gm_tracker.storage.backups import Content
from gm_tracker.text.language import _, ngettext


def describe(content: Content) -> str:
    if content.fight is None:
        where = _("No fight is running")
    elif content.round:
        where = _("Round {number}").format(number=content.round)
    else:
        where = _("Before the fight")
    characters = ngettext("{count} character", "{count} characters", content.combatants)
    entries = ngettext("{count} log entry", "{count} log entries", content.entries)
    parts = (
        content.fight or content.campaign,
        where,
        characters.format(count=content.combatants),
        entries.format(count=content.entries),
    )
    return " · ".join(parts)
