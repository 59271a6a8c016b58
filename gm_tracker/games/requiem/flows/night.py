"""Feeding, the day's sleep, Beats and Experience (B7, B9)."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.limits import Bounds
from gm_tracker.core.records import Character
from gm_tracker.core.state import Action, rehearse
from gm_tracker.core.typed.numbers import is_number, read_number
from gm_tracker.games.requiem.rules import holds, night, sheets
from gm_tracker.games.requiem.rules.errors import RequiemFault
from gm_tracker.games.requiem.rules.night import (
    BeatsAwarded,
    DayPassed,
    ExperienceSpent,
    Fed,
    Taken,
)
from gm_tracker.games.requiem.rules.sheets import Harm, sheet_of
from gm_tracker.games.requiem.text import terms
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.flows.harm import with_sheets
from gm_tracker.play.flows.overrule import overrule
from gm_tracker.play.flows.targets import TARGETS, Targets, aim_at, names_of_everyone, singly
from gm_tracker.play.questions.choices import ChoiceQuestion, TargetQuestion
from gm_tracker.play.questions.keys import Key
from gm_tracker.play.questions.options import Option, named
from gm_tracker.text import phrases
from gm_tracker.text.language import _, ngettext

_USUAL_DRAUGHTS = (1, 2, 3)
_AWARD = Bounds(1, 99)

_DRAUGHT, _TAKES_ALL = Key("draught", tuple[int, Taken]), Key("takes_all", bool)
_DRAWS_ALL = Key("draws_all", bool)
_DAY, _TORPOR = Key("day", tuple[int, int]), Key("torpor", bool)
_HOW_MANY, _SHORT = Key("how_many", tuple[int, str]), Key("short", bool)


def feed(ask: Asker, drinker: int) -> Action:
    state, character = ask.state, ask.state.character(drinker)
    sheet = sheet_of(character)
    if not sheets.has_vitae(sheet):
        raise Refusal(RequiemFault.NO_THIRST, name=character.name)
    ask.set_title(_("{name} feeds").format(name=character.name))
    ask.involve(drinker)
    others = (each for each in state.characters(state.present) if each.sheet and each.id != drinker)
    nobody: list[Option[Targets]] = [Option(_("Nobody in particular"), ())]
    held = (holds.partner_of(state, drinker),)
    options = sorted(nobody + singly(state, others), key=lambda each: each.value != held)
    question = TargetQuestion(
        key=TARGETS,
        caption=_("From whom"),
        offer=lambda text: named(text, options),
        names=names_of_everyone(state),
    )
    victims = tuple(ask.still_there(ask(question)))
    aim_at(ask, victims)
    victim = next(iter(state.characters(victims)), None)
    fed = _ask_how_much(ask, character, victim)
    rehearse(state, partial(night.feed, fed=fed))
    if state.round and fed.points > (most := _most_now(character, victim, fed.taken)):
        why = _("In a fight, {name} can draw {count} Vitae at most from this victim in a turn.")
        why = why.format(name=character.name, count=most)
        fed = replace(fed, points=_overrule_draught(ask, _DRAWS_ALL, why, fed.points, most))
    if fed.points > (room := sheets.vitae_room(sheet)):
        why = _("{name} has {has} Vitae, and Blood Potency {potency} holds {most}.").format(
            name=character.name,
            has=sheet.vitae,
            potency=sheet.blood_potency,
            most=sheets.most_vitae(sheet),
        )
        fed = replace(fed, points=_overrule_draught(ask, _TAKES_ALL, why, fed.points, room))
    return partial(night.feed_as_action, fed=fed)


def _most_now(drinker: Character, victim: Character | None, taken: Taken) -> int:
    return night.most_in_a_turn(sheet_of(drinker), sheet_of(victim) if victim else None, taken)


def _overrule_draught(ask: Asker, key: Key[bool], why: str, wanted: int, most: int) -> int:
    ways = [Option(_("Overrule, and take all {count}").format(count=wanted), True)]
    if most:
        ways.insert(0, Option(_("Take only {count}").format(count=most), False))
    return wanted if overrule(ask, key, why, ways) else most


def _ask_how_much(ask: Asker, drinker: Character, victim: Character | None) -> Fed:
    ways = night.ways_to_take(sheet_of(victim)) if victim else [Taken.NOTHING]

    def option(draught: tuple[int, Taken]) -> Option[tuple[int, Taken]]:
        points, taken = draught
        detail = {
            Taken.LETHAL: terms.harm(Harm.LETHAL, points),
            Taken.VITAE: _("from the victim’s own Vitae"),
            Taken.NOTHING: _("with no harm done") if victim else "",
        }[taken]
        return Option(_("{count} Vitae").format(count=points), draught, detail)

    def options(text: str) -> list[Option[tuple[int, Taken]]]:
        if text.strip():
            return [option((read_number(text, _AWARD), each)) for each in ways]
        most = max(_most_now(drinker, victim, ways[0]), 1)
        usual = range(most, 0, -1) if ask.state.round else _USUAL_DRAUGHTS
        return [option((points, ways[0])) for points in usual]

    points, taken = ask(
        ChoiceQuestion(
            key=_DRAUGHT,
            option_for=option,
            caption=_("How much"),
            offer=options,
            hint=_("A number"),
            primary=_("Apply"),
        )
    )
    return Fed(drinker.who, victim.who if victim else None, points, taken)


def pass_day(ask: Asker) -> Action:
    everyone = night.sleepers(ask.state)
    if not everyone:
        raise Refusal(RequiemFault.NOBODY_SLEEPS)
    ask.set_title(_("From dawn to dusk"))
    if ask.state.round:
        ask.warn(_("The fight is still on."))
    options = [
        Option(_("The day passes"), (1, 1), _("1 Vitae to wake, 1 Willpower back")),
        Option(_("With no Willpower back"), (1, 0)),
        Option(_("With no Vitae spent"), (0, 1)),
        Option(_("With neither"), (0, 0)),
    ]
    vitae, willpower = ask(
        ChoiceQuestion(
            key=_DAY,
            caption=_("The party sleeps"),
            offer=options,
            primary=_("Apply"),
            no_effect=_("No sheet changes."),
            has_default=not ask.state.round,
        )
    )
    who = tuple(each.who for each in everyone)
    day = DayPassed(who=who, waking_costs=vitae, willpower_gained=willpower)
    dry = tuple(
        each.who
        for each in everyone
        if night.pays_to_wake(sheet_of(each)) and sheet_of(each).vitae < day.waking_costs
    )
    if dry:
        why = ngettext(
            "{names} has no Vitae to wake on.", "{names} have no Vitae to wake on.", len(dry)
        )
        ways = [
            Option(_("Overrule: waking all the same"), False),
            Option(_("Torpor"), True, _("instead of waking")),
        ]
        if overrule(ask, _TORPOR, why.format(names=phrases.names(dry)), ways):
            day = replace(day, unwoken=dry)
    return partial(night.pass_day, day=day)


def _number_and_reason(text: str) -> tuple[int, str]:
    """`2 for the feud`, or `2: the feud`. With no number it is 1."""
    first, _space, rest = text.strip().partition(" ")
    # On a French keyboard these are also a 0 and a 6, but before words they are what they seem.
    if is_number(number := first.rstrip(",:.")) and not (rest and first in ("à", "-")):
        return read_number(number, _AWARD), rest.strip()
    return 1, text.strip(" -")


def _ask_how_many(
    ask: Asker, caption: str, hint: str, name: Callable[[int], str]
) -> tuple[int, str]:
    def option(answer: tuple[int, str]) -> Option[tuple[int, str]]:
        return Option(name(answer[0]), answer, answer[1])

    return ask(
        ChoiceQuestion(
            key=_HOW_MANY,
            caption=caption,
            offer=lambda text: [option(_number_and_reason(text))],
            option_for=option,
            hint=hint,
            rows=1,
            primary=_("Apply"),
        )
    )


def award_beats(ask: Asker, members: Sequence[int]) -> Action:
    who = ask.state.who(with_sheets(ask.state, members))
    ask.set_title(_("Beats for {names}").format(names=phrases.names(who)))
    hint = _("A reason, after a number if it is more than 1")
    count, reason = _ask_how_many(ask, _("How many, and why"), hint, terms.beats)
    return partial(night.award, awarded=BeatsAwarded(who, count, reason))


def spend_experience(ask: Asker, member: int) -> Action:
    character = ask.state.character(member)
    held = sheet_of(character).experience
    ask.set_title(_("{name} spends Experience").format(name=character.name))
    hint = _("A number and what it buys, such as 3 Vigor")
    points, reason = _ask_how_many(ask, _("How much, and on what"), hint, terms.experience)
    spent = ExperienceSpent(character.who, points, reason)
    if spent.points > held:
        why = _("{name} has {has} Experience, and this needs {needs}.").format(
            name=character.name, has=held, needs=spent.points
        )
        ways = [Option(_("Overrule, and leave none"), True)]
        overrule(ask, _SHORT, why, ways, forbids=Refusal(Fault.WOULD_BE_OUT, name=character.name))
    return partial(night.spend_experience, spent=spent)
