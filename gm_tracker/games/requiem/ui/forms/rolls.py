"""Requiem's part of the forms for a check and a deed."""

from collections.abc import Callable, Sequence

from gm_tracker.core.fight import turns
from gm_tracker.core.powers import DeedKind, Power, Terms
from gm_tracker.core.records import Character
from gm_tracker.core.state import State
from gm_tracker.core.typed.names import fold
from gm_tracker.core.value import Sheet
from gm_tracker.games.requiem.flows.check import TRAITS, SetUp, fainting, line_of
from gm_tracker.games.requiem.flows.powers import PAID
from gm_tracker.games.requiem.flows.waves import DIFFICULTY
from gm_tracker.games.requiem.rules.pools import Plan, Purpose
from gm_tracker.games.requiem.rules.sheets import ATTRIBUTES, DOTS, MODIFIER, SKILLS, sheet_of
from gm_tracker.games.requiem.text.traits import trait_name
from gm_tracker.play.flows.asker import Answers
from gm_tracker.text.language import _
from gm_tracker.ui.widgets.form import Form


def throws_dice(sheet: Sheet) -> bool:
    return True


def check_form(form: Form, state: State, who: Callable[[], tuple[int, ...]]) -> Callable[[], SetUp]:
    purposes = {Purpose.ACTION: _("An action"), Purpose.CONTROL: _("Control roll")}
    if fainting(state, state.present):
        purposes[Purpose.CONSCIOUSNESS] = _("Stamina, to stay conscious")
    is_due = fainting(state, [each for each in who() if each in turns.acting(state)])
    usual = Purpose.CONSCIOUSNESS if is_due else Purpose.ACTION
    form.choice("purpose", _("What"), purposes, usual, stretch=1)
    everyone = state.characters(state.present)
    read = _pool_form(
        form, state, lambda: who() * (form.chosen("purpose") is Purpose.ACTION), everyone
    )

    def set_up() -> SetUp:
        (terms, difficulty), purpose = read(), form.chosen("purpose")
        return SetUp(who(), terms * (purpose is Purpose.ACTION), difficulty, purpose)

    return set_up


def deed_form(
    form: Form,
    state: State,
    doer: Character,
    power: Callable[[], Power],
    is_rolled: Callable[[], bool],
) -> Callable[[], Answers]:
    with form.shown_if(lambda: power().sort is not DeedKind.OTHER):
        form.line("paid", _("Vitae spent"), hint="0")
    form.end_row()
    with form.shown_if(is_rolled):
        read_pool = _pool_form(form, state, lambda: (doer.id,) if doer.sheet else (), [doer])

    def suggest_discipline() -> None:
        own = sheet_of(doer).disciplines if doer.sheet else {}
        form.choose("third", next((each for each in own if trait_name(each) == power().name), ""))

    form.on_change("what", suggest_discipline)
    suggest_discipline()

    def read() -> Answers:
        paid: Answers = {PAID: form.optional("paid", DOTS) or 0}
        if not is_rolled():
            return paid
        terms, difficulty = read_pool()
        line = line_of(Plan(who=doer.who, terms=terms))
        return {**paid, TRAITS: terms, DIFFICULTY.of(line): difficulty}

    return read


def _pool_form(
    form: Form, state: State, who: Callable[[], tuple[int, ...]], able: Sequence[Character]
) -> Callable[[], tuple[Terms, int]]:
    def has_traits() -> bool:
        return any(sheet_of(each).pool is None for each in state.characters(who()))

    def choice(key: str, label: str, traits: list[str]) -> None:
        named = {each: trait_name(each) if each else _("Nothing") for each in traits}
        form.choice(key, label, named, traits[0], stretch=1)

    sheets = [sheet_of(each) for each in able if each.sheet]
    skills = {*SKILLS, *(name for each in sheets for name in each.skills)}
    form.line("difficulty", _("Dice to add or take away"), hint="0")
    form.end_row()
    with form.shown_if(has_traits):
        choice("first", _("Attribute"), list(ATTRIBUTES))
        by_name = sorted(skills, key=lambda each: fold(trait_name(each)))
        choice("second", _("Skill or attribute"), ["", *by_name, *ATTRIBUTES])
        choice("third", _("Discipline"), ["", *{n: 0 for each in sheets for n in each.disciplines}])

    def read() -> tuple[Terms, int]:
        chosen = filter(None, map(form.chosen, ("first", "second", "third")))
        return tuple(chosen) if has_traits() else ("pool",), form.optional(
            "difficulty", MODIFIER
        ) or 0

    return read
