"""What a recap tells of Requiem's events."""

from collections.abc import Iterator

from gm_tracker.core.log.events import Event
from gm_tracker.core.value import parts_of
from gm_tracker.games.requiem.rules.actions import Attack
from gm_tracker.games.requiem.rules.consequences import Accepted, Befell
from gm_tracker.games.requiem.rules.night import BeatsAwarded, DayPassed, Fed
from gm_tracker.games.requiem.text import terms
from gm_tracker.text.highlights import Highlight, Weight, described
from gm_tracker.text.language import _, ngettext
from gm_tracker.text.phrases import name, names
from gm_tracker.text.rich import fill


def highlights(event: Event) -> Iterator[Highlight]:
    match event:
        case Attack():
            yield from described(event, event.attacker, event.targets)
        case Befell(who, banes):
            for bane in banes:
                said = fill(_("{name} suffered a Bane: {bane}."), name=name(who), bane=bane)
                yield Highlight(Weight.TURNING, said)
        case Fed(who, victim) if victim:
            said = fill(_("{name} drank from {victim}."), name=name(who), victim=name(victim))
            yield Highlight(Weight.NOTABLE, said)
        case BeatsAwarded(everyone, beats, reason):
            said = fill(
                ngettext("{names} earned {beats}.", "{names} earned {beats}.", len(everyone)),
                names=names(everyone),
                beats=f"{terms.beats(beats)} ({reason})" if reason else terms.beats(beats),
            )
            yield Highlight(Weight.TURNING, said)
        case DayPassed():
            yield Highlight(Weight.COLOUR, _("A day went by."))
    for each in parts_of(event, Accepted):
        if roller := each.roll.roller:
            for holds, weight, template in (
                (each.roll.is_critical, Weight.NOTABLE, _("{name} pulled off a critical success.")),
                (
                    each.roll.willpower_after and each.roll.successes,
                    Weight.NOTABLE,
                    _("{name} spent Willpower after the throw, and succeeded."),
                ),
                (each.dramatic, Weight.TURNING, _("{name} took a dramatic failure.")),
                (each.loses_control, Weight.TELLING, _("{name} lost control.")),
            ):
                if holds:
                    yield Highlight(weight, fill(template, name=name(roller)))
