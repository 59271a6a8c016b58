"""Feeding, the day's sleep, Beats and Experience (B7, B9)."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from gm_tracker.core.errors import Refusal
from gm_tracker.core.limits import Bounds
from gm_tracker.core.records import Character, Who
from gm_tracker.core.state import Action, rehearse
from gm_tracker.core.typed.numbers import is_number, read_number
from gm_tracker.games.requiem.rules import night, sheets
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
from gm_tracker.play.questions.options import Option, named
from gm_tracker.text import phrases
from gm_tracker.text.language import _, ngettext

_USUAL_DRAUGHTS = (1, 2, 3)
_AWARD = Bounds(1, 99)


def feed(ask: Asker, drinker: int) -> Action:
    state, character = ask.state, ask.state.character(drinker)
    sheet = sheet_of(character)
    if not sheets.has_vitae(sheet):
        raise Refusal(RequiemFault.NO_THIRST, name=character.name)
    ask.set_title(_("{name} feeds").format(name=character.name))
    ask.involve(drinker)
    others = (each for each in state.characters(state.present) if each.sheet and each.id != drinker)
    nobody: list[Option[Targets]] = [Option(_("Nobody in particular"), ())]
    options = nobody + singly(state, others)
    question = TargetQuestion(
        key=TARGETS,
        caption=_("From whom"),
        offer=lambda text: named(text, options),
        names=names_of_everyone(state),
    )
    victims = ask(question)
    aim_at(ask, victims)
    fed = _ask_how_much(ask, character, next(iter(state.characters(victims)), None))
    rehearse(state, partial(night.feed, fed=fed))
    if fed.points > (room := sheets.vitae_room(sheet)):
        why = _("{name} has {has} Vitae, and Blood Potency {potency} holds {most}.").format(
            name=character.name,
            has=sheet.vitae,
            potency=sheet.blood_potency,
            most=sheets.most_vitae(sheet),
        )
        ways = [Option(_("Overrule, and take all {count}").format(count=fed.points), fed.points)]
        if room:
            ways.insert(0, Option(_("Take only {count}").format(count=room), room))
        fed = replace(fed, points=overrule(ask, "overfed", why, ways))
    return partial(night.feed, fed=fed)


def _ask_how_much(ask: Asker, drinker: Character, victim: Character | None) -> Fed:
    ways = night.ways_to_take(sheet_of(victim)) if victim else [Taken.NOTHING]

    def option(points: int, taken: Taken) -> Option[Fed]:
        detail = {
            Taken.LETHAL: terms.harm(Harm.LETHAL, points),
            Taken.VITAE: _("from the victim’s own Vitae"),
            Taken.NOTHING: _("with no harm done") if victim else "",
        }[taken]
        fed = Fed(drinker.who, victim.who if victim else None, points, taken)
        return Option(_("{count} Vitae").format(count=points), fed, detail)

    def options(text: str) -> list[Option[Fed]]:
        if text.strip():
            return [option(read_number(text, _AWARD), each) for each in ways]
        return [option(points, ways[0]) for points in _USUAL_DRAUGHTS]

    return ask(
        ChoiceQuestion(
            key="points",
            caption=_("How much"),
            offer=options,
            hint=_("A number"),
            primary=_("Apply"),
        )
    )


def pass_day(ask: Asker) -> Action:
    everyone = night.sleepers(ask.state)
    if not everyone:
        raise Refusal(RequiemFault.NOBODY_SLEEPS)
    ask.set_title(_("From dawn to dusk"))
    usual = DayPassed(who=tuple(each.who for each in everyone))
    options = [
        Option(_("The day passes"), usual, _("1 Vitae to wake, 1 Willpower back")),
        Option(_("With no Willpower back"), replace(usual, willpower_gained=0)),
        Option(_("With no Vitae spent"), replace(usual, waking_costs=0)),
        Option(_("With neither"), replace(usual, waking_costs=0, willpower_gained=0)),
    ]
    day = ask(
        ChoiceQuestion(
            key="day",
            caption=_("The party sleeps"),
            offer=options,
            primary=_("Apply"),
            no_effect=_("No sheet changes."),
        )
    )
    dry = tuple(
        each.who
        for each in everyone
        if night.pays_to_wake(sheet_of(each)) and sheet_of(each).vitae < day.waking_costs
    )
    if dry:
        why = ngettext(
            "{names} has no Vitae to wake on.", "{names} have no Vitae to wake on.", len(dry)
        )
        ways: list[Option[tuple[Who, ...]]] = [
            Option(_("Overrule: waking all the same"), ()),
            Option(_("Torpor"), dry, _("instead of waking")),
        ]
        day = replace(day, unwoken=overrule(ask, "dry", why.format(names=phrases.names(dry)), ways))
    return partial(night.pass_day, day=day)


def _number_and_reason(text: str) -> tuple[int, str]:
    """`2 for the feud`, or `2: the feud`. With no number it is 1."""
    first, _space, rest = text.strip().partition(" ")
    # On a French keyboard these are also a 0 and a 6, but before words they are what they seem.
    if is_number(number := first.rstrip(",:.")) and not (rest and first in ("à", "-")):
        return read_number(number, _AWARD), rest.strip()
    return 1, text.strip(" -")


def award_beats(ask: Asker, members: Sequence[int]) -> Action:
    who = ask.state.who(with_sheets(ask.state, members))
    ask.set_title(_("Beats for {names}").format(names=phrases.names(who)))

    def options(text: str) -> list[Option[BeatsAwarded]]:
        count, reason = _number_and_reason(text)
        return [Option(terms.beats(count), BeatsAwarded(who, count, reason), reason)]

    hint = _("A reason, after a number if it is more than 1")
    question = ChoiceQuestion(
        key="beats",
        caption=_("How many, and why"),
        offer=options,
        hint=hint,
        rows=1,
        primary=_("Apply"),
    )
    return partial(night.award, awarded=ask(question))


def spend_experience(ask: Asker, member: int) -> Action:
    character = ask.state.character(member)
    held = sheet_of(character).experience
    ask.set_title(_("{name} spends Experience").format(name=character.name))

    def options(text: str) -> list[Option[ExperienceSpent]]:
        points, reason = _number_and_reason(text)
        return [
            Option(terms.experience(points), ExperienceSpent(character.who, points, reason), reason)
        ]

    hint = _("A number and what it buys, such as 3 Vigor")
    spent = ask(
        ChoiceQuestion(
            key="experience",
            caption=_("How much, and on what"),
            offer=options,
            hint=hint,
            rows=1,
            primary=_("Apply"),
        )
    )
    if spent.points > held:
        why = _("{name} has {has} Experience, and this needs {needs}.").format(
            name=character.name, has=held, needs=spent.points
        )
        overrule(ask, "short", why, [Option(_("Overrule, and leave none"), True)])
    return partial(night.spend_experience, spent=spent)
