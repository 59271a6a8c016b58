"""What is worth telling again of an evening, as a sentence each."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from gm_tracker.core.log.events import Deed, Event, Exited, Note
from gm_tracker.core.powers import DeedKind
from gm_tracker.core.records import Exit, Who
from gm_tracker.core.typed.names import stem
from gm_tracker.text.language import _, ngettext
from gm_tracker.text.phrases import MOST_NAMES, name, names, quoted, slot_name
from gm_tracker.text.rich import Rich, fill

_LONGEST_QUOTE = 180


class Weight(IntEnum):
    """When a recap would pass its page, the lightest are left out first."""

    COLOUR = 1
    NOTABLE = 2
    TURNING = 3
    TELLING = 4


class Highlight(NamedTuple):
    weight: Weight
    text: str


def quoted_briefly(text: str) -> str:
    words = " ".join(text.split())
    return quoted(words if len(words) <= _LONGEST_QUOTE else words[:_LONGEST_QUOTE] + "…")


def described(event: Event, attacker: Who, targets: Sequence[Who]) -> Iterator[Highlight]:
    if event.narration:
        template = (
            _("{name} struck {targets}: {words}")
            if event.victims
            else _("{name} went for {targets}, and missed: {words}")
        )
        said = fill(
            template,
            name=name(attacker),
            targets=names(event.victims or targets),
            words=quoted_briefly(event.narration),
        )
        yield Highlight(Weight.TELLING, said)


def highlights(event: Event) -> Iterator[Highlight]:
    """Of the events that every game has."""
    match event:
        case Note(text):
            yield Highlight(
                Weight.TURNING, fill(_("The GM noted: {words}"), words=quoted_briefly(text))
            )
        case Exited(who, Exit.FLED):
            said = ngettext("{names} fled.", "{names} fled.", len(who))
            yield Highlight(Weight.TELLING, fill(said, names=by_kind(who)))
        case Exited(who, Exit.SURRENDERED):
            said = ngettext("{names} surrendered.", "{names} surrendered.", len(who))
            yield Highlight(Weight.TELLING, fill(said, names=by_kind(who)))
        case Deed() if event.succeeded is not False:
            template = {
                DeedKind.SERVITOR: _("{name} evoked {what}."),
                DeedKind.DISCIPLINE: _("{name} used {what}."),
                DeedKind.OTHER: _("{name}: {what}."),
            }[event.sort]
            if event.reached:
                template = _("{name} used {what} on {targets}.")
            said = fill(
                template, name=name(event.who), what=event.what, targets=by_kind(event.reached)
            )
            yield Highlight(Weight.NOTABLE, said)


def by_kind(everyone: Sequence[Who]) -> Rich:
    """`Ash, Wick ×3 and Cultist ×6`."""
    kinds: dict[str, list[Who]] = {}
    for who in everyone:
        kinds.setdefault(stem(who.name), []).append(who)
    *others, last = [Who(0, slot_name(alike)) for alike in kinds.values()] or [Who(0, "")]
    if len(others) >= MOST_NAMES:
        return names([*others, last])
    return (
        fill(_("{names} and {last}"), names=names(others), last=name(last))
        if others
        else name(last)
    )
