"""Asking for the traits of a pool, and for a Beast count that was never set."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from gm_tracker.core.limits import Bounds
from gm_tracker.core.powers import Terms
from gm_tracker.core.records import Who
from gm_tracker.core.typed.numbers import read_number
from gm_tracker.games.requiem.rules import actions, pools, sheets, thirst
from gm_tracker.games.requiem.rules.pools import Plan
from gm_tracker.games.requiem.rules.settings import settings_of
from gm_tracker.games.requiem.rules.sheets import DOTS, RequiemSheet, Urge, sheet_of
from gm_tracker.games.requiem.text.sums import dots_of, read_sums, sum_name
from gm_tracker.games.requiem.text.traits import trait_name
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.questions.base import NumberQuestion
from gm_tracker.play.questions.choices import ChoiceQuestion, SumQuestion
from gm_tracker.play.questions.keys import Key
from gm_tracker.play.questions.options import Option
from gm_tracker.text.language import _
from gm_tracker.text.phrases import signed
from gm_tracker.text.rich import join

T = TypeVar("T")
_LIKELY_BEAST_DICE = Bounds(0, 10)
"""So that faces typed ahead are not kept as the count. The sheet takes more."""

_USUAL_DOTS = (2, 3, 4, 5, 1, 0)

_BEAST_DICE, _DOTS = Key("beast_dice", int), Key("dots", int)


def ask_traits(ask: Asker, key: Key[Terms], who: Who | None) -> Terms:
    sheet = sheet_of(ask.state.character(who.id)) if who else None
    caption = _("Pool of {name}").format(name=who.name) if who else _("Pool")
    question = traits_question(key, caption, sheet, lambda chosen: chosen)
    return ask(replace(question, option_for=lambda terms: Option(sum_name(terms), terms)))


def traits_question(
    key: Key[T], caption: str, sheet: RequiemSheet | None, value: Callable[[Terms], T]
) -> ChoiceQuestion[T]:
    """A sum such as `dex+fire`. The list completes its last term."""

    def options(text: str) -> list[Option[T]]:
        return [
            Option(sum_name(each), value(each), dots_of(each, sheet))
            for each in read_sums(text, sheet)
        ]

    if sheet is None:
        return ChoiceQuestion(
            key=key, caption=caption, offer=options, hint=_("A number of dice"), rows=6
        )
    return SumQuestion(
        key=key,
        caption=caption,
        offer=options,
        hint=_("Traits such as dex+fire, or a number"),
        text="" if sheet.pool is None else sum_name(["pool"]),
        rows=6,
    )


def require_beast_count(ask: Asker, who: Who | None) -> None:
    """R9: it is asked for, never assumed."""
    sheet, settings = who and sheet_of(ask.state.character(who.id)), settings_of(ask.state)
    if not (who and sheet) or thirst.beast_dice(sheet, settings) is not None:
        return
    if (level := thirst.level_of(sheet, settings)) is None:
        caption = _("How many Beast dice has {name}?").format(name=who.name)
        dice = _ask_count(ask, _BEAST_DICE.of(who.id), caption, _("The sheet keeps your answer."))
        change = partial(replace, beast_dice=dice)
        ask.learn(who.id, partial(actions.edit_each, members=[who.id], change=change))
        return
    caption = (
        _("{name} has {count} Willpower. How many Trauma dice is that?")
        if sheets.urge(sheet) is Urge.TRAUMA
        else _("{name} has {count} Vitae. How many Beast dice is that?")
    ).format(name=who.name, count=level.points)
    kept = _("The table in the campaign’s settings keeps it, and can be filled in all at once.")
    dice = _ask_count(ask, _BEAST_DICE.of(*level), caption, kept)
    ask.keep(partial(thirst.fill_in, level=level, dice=dice))


def _ask_count(ask: Asker, key: Key[int], caption: str, kept: str) -> int:
    note = join([_("The house rules give no figure, so this is for you to say."), kept], " ")
    return ask(NumberQuestion(key=key, caption=caption, bounds=_LIKELY_BEAST_DICE, note=note))


def ask_skill_dots(ask: Asker, plan: Plan) -> dict[str, int]:
    """R7 goes by the skill of the other action, and an extra has none on its sheet."""

    def option(dots: int) -> Option[int]:
        cost = _("{dice} for the action beside it").format(dice=signed(pools.beside(dots)))
        return Option(str(dots), dots, cost)

    def options(text: str) -> list[Option[int]]:
        return [*map(option, [read_number(text, DOTS)] if text.strip() else _USUAL_DOTS)]

    def dots_in(who: Who, skill: str) -> int:
        caption = (
            _("Dots of {name} in {skill}") if skill else _("Dots of {name} in the other skill")
        )
        return ask(
            ChoiceQuestion(
                key=_DOTS.of(who.id, skill),
                caption=caption.format(name=who.name, skill=trait_name(skill)),
                offer=options,
                option_for=option,
                hint=_("A number"),
            )
        )

    if plan.who is None:
        return {}
    return {each: dots_in(plan.who, each) for each in pools.unknown_skills(ask.state, plan)}
