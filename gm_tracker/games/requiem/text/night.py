"""Feeding, the day, Beats and Experience in words, and what an evening's came to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from gm_tracker.core.log.events import Event
from gm_tracker.core.records import Who
from gm_tracker.core.state import State
from gm_tracker.core.value import parts_of
from gm_tracker.games.requiem.rules.beast import MayPanic
from gm_tracker.games.requiem.rules.consequences import Accepted
from gm_tracker.games.requiem.rules.night import (
    BeatsAwarded,
    DayPassed,
    Drained,
    ExperienceSpent,
    Fed,
)
from gm_tracker.games.requiem.rules.sheets import sheet_of
from gm_tracker.games.requiem.text import terms
from gm_tracker.text.games import Recap
from gm_tracker.text.language import _, ngettext
from gm_tracker.text.phrases import Told, name, names
from gm_tracker.text.rich import Tone, fill, toned


def tell_night(event: Event) -> Told | None:
    match event:
        case Fed(who, victim, points):
            template = (
                _("{name} takes {count} Vitae from {victim}")
                if victim
                else _("{name} feeds: {count} Vitae")
            )
            return Told(
                fill(template, name=name(who), count=points, victim=name(victim) if victim else "")
            )
        case Drained(who, victim):
            template = _("{name} has drained {victim}. A death by feeding puts Humanity at stake.")
            return Told(toned(template.format(name=who.name, victim=victim.name), Tone.ACCENT))
        case MayPanic(who):
            template = ngettext(
                "{names} is burning, which calls for a control roll against fear.",
                "{names} are burning, which calls for control rolls against fear.",
                len(who),
            )
            return Told(toned(template.format(names=names(who)), Tone.ACCENT))
        case DayPassed():
            return Told(toned(_("The day passes, and night falls"), Tone.ACCENT))
        case BeatsAwarded(who, beats, reason):
            template = ngettext("{names} earns {beats}", "{names} earn {beats}", len(who))
            return Told(fill(template, names=names(who), beats=terms.beats(beats)), reason)
        case ExperienceSpent(who, points, reason):
            template = _("{name} spends {count} Experience")
            return Told(fill(template, name=name(who), count=points), reason)
    return None


def _earnings(event: Event) -> Iterator[tuple[Who, int, str]]:
    if isinstance(event, BeatsAwarded):
        yield from ((who, event.beats, event.reason) for who in event.who)
    for each in parts_of(event, Accepted):
        if each.roll.roller and (each.beat or each.dramatic):
            yield (
                each.roll.roller,
                1,
                _("a critical success") if each.beat else _("a dramatic failure"),
            )


def recap(state: State, events: Iterable[Event]) -> Recap | None:
    known: dict[int, str] = {}
    earned: dict[int, list[tuple[int, str]]] = defaultdict(list)
    spent: dict[int, list[tuple[int, str]]] = defaultdict(list)
    for event in events:
        for who, beats, reason in _earnings(event):
            known[who.id] = who.name
            earned[who.id].append((beats, reason))
        if isinstance(event, ExperienceSpent):
            known[event.who.id] = event.who.name
            spent[event.who.id].append((event.points, event.reason))

    def cells(items: Sequence[tuple[int, str]]) -> tuple[str, str]:
        reasons = dict.fromkeys(reason for _count, reason in items if reason)
        return str(sum(count for count, _reason in items)), "; ".join(reasons)

    def total(member: int, called: str) -> str:
        template = _("{name} earns {beats} in all, and now has {left} and {points} Experience.")
        sheet, count = sheet_of(state.character(member)), sum(n for n, _why in earned[member])
        return fill(
            template,
            name=toned(called, Tone.NAME),
            beats=terms.beats(count),
            left=terms.beats(sheet.beats),
            points=sheet.experience,
        )

    titles = (_("Name"), terms.field("beats"), _("Earned by"), _("Experience spent"), _("Spent on"))
    rows = [(called, *cells(earned[each]), *cells(spent[each])) for each, called in known.items()]
    totals = [total(each, called) for each, called in known.items() if each in state.party]
    return Recap(_("Beats and Experience"), [titles, *rows], totals) if rows else None
