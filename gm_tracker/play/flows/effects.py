"""Switching an effect off for one roll, in every game."""

from collections.abc import Iterable
from functools import partial

from gm_tracker.core.figures import Figure, Ignored, Influence, influences
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.questions.adjustments import Switch
from gm_tracker.play.questions.choices import ChoiceQuestion
from gm_tracker.play.questions.keys import Key
from gm_tracker.play.questions.options import Option
from gm_tracker.text.figures import influence_name
from gm_tracker.text.games import words_for
from gm_tracker.text.language import _

_IGNORED = Key("ignored", Ignored)


def ignored(ask: Asker, line: str) -> Ignored:
    return ask.setting(_IGNORED.of(line), Ignored())


def effect_switches(ask: Asker, line: str, figures: Iterable[Figure]) -> list[Switch]:
    """One key, which asks which condition is meant only if there are several."""
    state, off, every = ask.state, ignored(ask, line), influences(figures)

    def name(influence: Influence) -> str:
        return influence_name(words_for(state.game), influence)

    def switched(influence: Influence) -> Ignored:
        others = tuple(each for each in off if each != influence)
        return others if influence in off else (*others, influence)

    def option(influence: Influence) -> Option[Ignored]:
        template = (
            _("on {name}: count it again") if influence in off else _("on {name}: leave it out")
        )
        detail = template.format(name=state.character(influence.bearer).name)
        return Option(name(influence), switched(influence), detail)

    switch = partial(Switch, key=_IGNORED.of(line), hotkey="F", is_on=not set(every) <= set(off))
    if len(every) <= 1:
        return [switch(label=name(each), value=switched(each)) for each in every]
    choice = ChoiceQuestion(
        key=_IGNORED.of(line), caption=_("For this roll"), offer=[*map(option, every)]
    )
    return [switch(label=_("Effects"), choice=choice)]
