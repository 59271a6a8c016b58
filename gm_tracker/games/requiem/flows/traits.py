"""Asking for the traits of a pool, and for a Beast count that was never set."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from gm_tracker.core.limits import Bounds
from gm_tracker.core.powers import Terms
from gm_tracker.core.records import Who
from gm_tracker.games.requiem.rules import actions, sheets
from gm_tracker.games.requiem.rules.settings import settings_of
from gm_tracker.games.requiem.rules.sheets import RequiemSheet, Urge, sheet_of
from gm_tracker.games.requiem.text.sums import dots_of, read_sums, sum_name
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.questions.base import NumberQuestion
from gm_tracker.play.questions.choices import ChoiceQuestion, SumQuestion
from gm_tracker.play.questions.keys import Key
from gm_tracker.play.questions.options import Option
from gm_tracker.text.language import _

T = TypeVar("T")
_LIKELY_BEAST_DICE = Bounds(0, 10)
"""So that faces typed ahead are not kept as the count. The sheet takes more."""

_BEAST_DICE = Key("beast_dice", int)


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
    sheet = sheet_of(ask.state.character(who.id)) if who else None
    if not (who and sheet) or sheets.beast_dice(sheet, settings_of(ask.state)) is not None:
        return
    label = _("Beast dice of {name} (asked once, then kept)")
    if sheets.urge(sheet) is Urge.TRAUMA:
        label = _("Trauma dice of {name} (asked once, then kept)")
    dice = ask(
        NumberQuestion(
            key=_BEAST_DICE.of(who.id),
            caption=label.format(name=who.name),
            bounds=_LIKELY_BEAST_DICE,
            note=_("Type how many there are, not the faces."),
        )
    )
    ask.learn(
        who.id,
        partial(actions.edit_each, members=[who.id], change=partial(replace, beast_dice=dice)),
    )
