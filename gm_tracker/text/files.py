"""Backups, versions and salvages in words."""

from datetime import datetime

from gm_tracker.storage.backups import Backup
from gm_tracker.storage.rescue.salvage import Losses
from gm_tracker.storage.rescue.versions import Content
from gm_tracker.text.language import _, ngettext


def backup_title(backup: Backup) -> str:
    template = (
        _("Play that could not be saved, from {time} on")
        if backup.is_unsaved
        else _("Backup of {time}")
    )
    return template.format(time=f"{backup.made:%Y-%m-%d %H:%M}")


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


def describe_version(content: Content, shared: int) -> str:
    """One of two versions whose logs begin with `shared` entries alike."""
    own = content.entries - shared
    if not own or content.last_played is None:
        return _("{content}. It has nothing that the other lacks.").format(
            content=describe(content)
        )
    template = ngettext(
        "{content}. {count} entry is only in this one, from {time}.",
        "{content}. {count} entries are only in this one, up to {time}.",
        own,
    )
    time = f"{datetime.fromisoformat(content.last_played):%Y-%m-%d %H:%M}"
    return template.format(content=describe(content), count=own, time=time)


def describe_losses(losses: Losses) -> str:
    entries, steps, portraits = losses.entries, losses.steps, losses.portraits
    names, unnamed = [name for name in losses.characters if name], losses.characters.count("")
    counted = (
        (ngettext("{count} log entry is lost.", "{count} log entries are lost.", entries), entries),
        (
            ngettext(
                "{count} step, the oldest, can no longer be undone.",
                "{count} steps, the oldest, can no longer be undone.",
                steps,
            ),
            steps,
        ),
        (
            ngettext("{count} portrait is lost.", "{count} portraits are lost.", portraits),
            portraits,
        ),
        (
            ngettext(
                "{count} character whose name is unknown is lost.",
                "{count} characters whose names are unknown are lost.",
                unnamed,
            ),
            unnamed,
        ),
    )
    sentences = [template.format(count=count) for template, count in counted if count]
    if names:
        lost = ngettext(
            "This sheet is lost: {names}.", "These sheets are lost: {names}.", len(names)
        )
        sentences.append(lost.format(names=", ".join(names)))
    if not losses.is_state_sure:
        sentences.append(_("Check the sheets and fights: some may be missing or out of date."))
    return " ".join(sentences) or _("Nothing was lost.")
