"""What a recap tells of Requiem's events."""

from collections.abc import Iterator

from gm_tracker.core.log.events import Event
from gm_tracker.core.value import parts_of
from gm_tracker.games.requiem.rules.actions import Attack, Rolled
from gm_tracker.games.requiem.rules.consequences import Accepted, Befell
from gm_tracker.games.requiem.rules.grappling import Move, Wrestled
from gm_tracker.games.requiem.rules.night import BeatsAwarded, DayPassed, Fed
from gm_tracker.games.requiem.rules.pools import Purpose
from gm_tracker.games.requiem.rules.rolls import margin
from gm_tracker.games.requiem.rules.sheets import Status, Urge
from gm_tracker.games.requiem.text import rolls, terms
from gm_tracker.games.requiem.text.grappling import tell_contest, tell_grab
from gm_tracker.text.counting import aloud, in_words
from gm_tracker.text.highlights import Attempt, Highlight, Weight, described, with_words
from gm_tracker.text.language import _, ngettext
from gm_tracker.text.phrases import name
from gm_tracker.text.rich import fill, join


def highlights(event: Event) -> Iterator[Highlight]:
    match event:
        case Attack(is_grab=True, hits=(_hit,)):
            yield Highlight(
                Weight.NOTABLE, with_words(tell_grab(event).headline, event.description)
            )
        case Wrestled(move=Move.BITE | Move.PIN | Move.BREAK_FREE):
            yield Highlight(Weight.NOTABLE, with_words(tell_contest(event).headline, ""))
        case Attack():
            yield from described(event, event.attacker, event.targets)
            if burnt := [hit.target for hit in event.hits if hit.burnt]:
                said = fill(
                    _("{name} burns {targets}."), name=name(event.attacker), targets=aloud(burnt)
                )
                yield Highlight(Weight.NOTABLE, said)
        case Befell(who, banes):
            for bane in banes:
                said = fill(_("{name} suffers a Bane: {bane}."), name=name(who), bane=bane)
                yield Highlight(Weight.TURNING, said)
        case Fed(who, victim) if victim:
            said = fill(_("{name} drinks from {victim}."), name=name(who), victim=name(victim))
            yield Highlight(Weight.NOTABLE, said)
        case BeatsAwarded(everyone, beats, reason):
            template = ngettext("{names} earns {beats}", "{names} earn {beats}", len(everyone))
            said = fill(template, names=aloud(everyone), beats=terms.beats(beats))
            yield Highlight(Weight.TURNING, with_words(said, reason))
        case DayPassed():
            yield Highlight(Weight.COLOUR, _days(1), _days)
    for each in parts_of(event, Accepted):
        is_bestial = each.roll.bestial_critical or each.roll.bestial_failure
        if roller := each.roll.roller:
            for holds, weight, template in (
                (each.roll.is_critical, Weight.NOTABLE, _("{name} pulls off a critical success.")),
                (
                    each.roll.willpower_after and each.roll.successes,
                    Weight.NOTABLE,
                    _("{name} draws on sheer will."),
                ),
                (
                    is_bestial,
                    Weight.TURNING,
                    _("The Beast rises in {name}.")
                    if each.roll.pool.urge is Urge.BEAST
                    else _("An old trauma rises in {name}."),
                ),
                (each.dramatic, Weight.TURNING, _("{name} takes a dramatic failure.")),
                (each.loses_control, Weight.TELLING, _("{name} loses control.")),
            ):
                if holds:
                    yield Highlight(weight, fill(template, name=name(roller)))


def _days(count: int) -> str:
    return ngettext("A day goes by.", "{count} days go by.", count).format(count=in_words(count))


def attempt(event: Event) -> Attempt | None:
    # What comes of the other rolls is told where it befalls someone.
    if not isinstance(event, Rolled) or event.rolls[0].roll.pool.plan.purpose is not Purpose.ACTION:
        return None
    roll = event.rolls[0].roll
    # An extra's one trait is no name for a roll.
    what = _("a check") if roll.pool.plan.terms == ("pool",) else rolls.what(roll.pool.plan)
    if event.opposing is None:
        return Attempt(roll.roller, what, roll.successes > 0, join(rolls.specials(roll), ", "))
    if rival := event.opposing.roll.roller:
        what = fill(_("{what} against {name}"), what=what, name=name(rival))
    lead = margin(roll, event.opposing.roll)
    return Attempt(roll.roller, what, lead > 0 if lead else None)


def fate(status: str, count: int) -> str:
    return {
        Status.UNCONSCIOUS: ngettext("{names} lies senseless.", "{names} lie senseless.", count),
        Status.BLEEDING_OUT: ngettext(
            "{names} is bleeding out.", "{names} are bleeding out.", count
        ),
        Status.TORPOR: ngettext("{names} lies in torpor.", "{names} lie in torpor.", count),
        Status.DEAD: ngettext("{names} lies dead.", "{names} lie dead.", count),
        Status.DESTROYED: ngettext(
            "{names} has met Final Death.", "{names} have met Final Death.", count
        ),
    }[Status(status)]
