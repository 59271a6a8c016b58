"""A player's own words for what their character does, made part of a sentence."""

import re
from collections.abc import Iterable, Sequence

from gm_tracker.core.log.events import Described, Event, GroupCheck
from gm_tracker.core.records import Who
from gm_tracker.text.counting import aloud
from gm_tracker.text.games import GameWords
from gm_tracker.text.language import _, in_every_language, ngettext
from gm_tracker.text.phrases import labelled, names, quoted
from gm_tracker.text.rich import Rich, Tone, fill, join, toned


def doing(everyone: Sequence[Who], text: str) -> str:
    """“searches the desk” follows the name. What has a subject of its own is quoted."""
    text = " ".join(text.split())
    subjects = " ".join(in_every_language(lambda: _("i we you he she it they the a an my to")))
    first = re.split(r"[\s'’]", text)[0]
    if everyone and first.islower() and first not in subjects.split():
        return join([aloud(everyone), text.rstrip(".")], " ")
    return labelled(aloud(everyone), quoted(text))


def check_described(events: Iterable[Event]) -> str:
    """Give what a step's check was for, if that was said."""
    said = (each for each in events if isinstance(each, Described) and each.who)
    return next((doing(each.who, each.text) for each in said), "")


def narration_of(events: Iterable[Event]) -> str:
    return next(filter(None, (each.narration for each in events)), "")


def outcome_of(words: GameWords, events: Sequence[Event]) -> str:
    """Say how a step's check came out, in a word if one alone made it."""
    made = [each for each in map(words.attempt, events) if each and each.succeeded is not None]
    if len(made) == 1:
        return made[0].outcome or (
            toned(_("success"), Tone.GOOD) if made[0].succeeded else toned(_("failure"), Tone.BAD)
        )
    return join(group_check(each) for each in events if isinstance(each, GroupCheck))


def group_check(check: GroupCheck) -> Rich:
    templates = (
        (check.succeeded, ngettext("{names} succeeds", "{names} succeed", len(check.succeeded))),
        (check.failed, ngettext("{names} fails", "{names} fail", len(check.failed))),
    )
    return join(fill(template, names=names(who)) for who, template in templates if who)
