"""The Vault's part of the forms for a check and a deed."""

from collections.abc import Callable

from gm_tracker.core.limits import AMOUNT
from gm_tracker.core.powers import Power
from gm_tracker.core.records import Character
from gm_tracker.core.state import State
from gm_tracker.core.typed.names import stem
from gm_tracker.core.value import Sheet
from gm_tracker.games.vault.flows.check import WHO, SetUp
from gm_tracker.games.vault.flows.check_line import (
    Outline,
    attribute_options,
    skill_options,
    thresholds_among,
)
from gm_tracker.games.vault.flows.check_stages import AGAINST, ATTRIBUTE, MOVED_BY, SKILL
from gm_tracker.games.vault.rules.checks import CIRCUMSTANCES, Threshold
from gm_tracker.games.vault.rules.sheets import Stalker
from gm_tracker.games.vault.text import terms
from gm_tracker.play.flows.asker import Answers
from gm_tracker.text.language import _
from gm_tracker.text.phrases import signed
from gm_tracker.text.rich import join
from gm_tracker.ui.widgets.form import Form


def throws_dice(sheet: Sheet) -> bool:
    return isinstance(sheet, Stalker)


def check_form(form: Form, state: State, who: Callable[[], tuple[int, ...]]) -> Callable[[], SetUp]:
    read = _outline_form(form, state)
    return lambda: SetUp(who(), _moved(*read()))


def deed_form(
    form: Form,
    state: State,
    doer: Character,
    power: Callable[[], Power],
    is_rolled: Callable[[], bool],
) -> Callable[[], Answers]:
    """Whoever has fixed numbers is rolled for by a Stalker."""
    stalkers = {} if isinstance(doer.sheet, Stalker) else {e.id: e.name for e in _stalkers(state)}
    form.end_row()
    with form.shown_if(is_rolled):
        if stalkers:
            form.choice("who", _("Who rolls"), stalkers, next(iter(stalkers)), stretch=1)
        read_outline = _outline_form(form, state)

    def read() -> Answers:
        if not is_rolled():
            return {}
        outline, moved = read_outline()
        if stalkers:
            return {WHO: SetUp((form.chosen("who"),), _moved(outline, moved))}
        return dict(zip((ATTRIBUTE, SKILL, AGAINST, MOVED_BY), (*outline, moved), strict=True))

    return read


def _stalkers(state: State) -> list[Character]:
    return [each for each in state.characters(state.present) if isinstance(each.sheet, Stalker)]


def _moved(outline: Outline, by: int) -> Outline:
    return outline._replace(threshold=outline.threshold and outline.threshold.moved(by))


def _outline_form(form: Form, state: State) -> Callable[[], tuple[Outline, int]]:
    """Its result also gives the circumstances."""
    attributes = {each.value: each.label for each in attribute_options()}
    form.choice("attribute", _("Attribute"), attributes, next(iter(attributes)), stretch=1)
    skills = {each.value: each.label for each in skill_options(_stalkers(state))}
    form.choice("skill", _("Skill"), {None: _("No skill"), **skills}, None, stretch=1)
    form.end_row()
    kinds = {stem(each.name): each for each in reversed(state.characters(state.present))}
    known = thresholds_among(state, reversed(kinds.values()))
    listed = [join([each.label, each.detail]) for each in known]
    labels = {0: listed[0], -1: _("A number…"), **dict(enumerate(listed))}
    form.choice("against", _("Threshold"), labels, 0, stretch=3)

    def threshold() -> Threshold | None:
        return known[max(form.chosen("against"), 0)].value

    def is_a_characters() -> bool:
        return bool((chosen := threshold()) and chosen.against)

    with form.shown_if(lambda: form.chosen("against") < 0):
        form.line("number", _("Must reach"), stretch=2)
    with form.shown_if(is_a_characters):
        rungs = {by: join([_(terms.RUNGS[name]), signed(by)]) for name, by in CIRCUMSTANCES.items()}
        form.choice("moved", _("Circumstances"), rungs, 0, stretch=2)

    def read() -> tuple[Outline, int]:
        is_typed = form.chosen("against") < 0
        against = Threshold(form.number("number", AMOUNT)) if is_typed else threshold()
        outline = Outline(form.chosen("attribute"), form.chosen("skill"), against)
        return outline, form.chosen("moved") if is_a_characters() else 0

    return read
