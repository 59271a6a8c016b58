"""Counters that the GM names: bullets, or the progress of a ritual."""

from collections.abc import Sequence
from functools import partial

from gm_tracker.core.characters import counters
from gm_tracker.core.state import Action
from gm_tracker.core.typed.matching import best_matches
from gm_tracker.core.typed.names import clean_name, fold
from gm_tracker.core.typed.numbers import is_number, read_number
from gm_tracker.play.questions.options import Option
from gm_tracker.text.language import _
from gm_tracker.text.phrases import names
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.dock.pick import PickStage


def open_counters(context: CommandContext) -> None:
    members, panel = context.selected(), Panel.on(context)
    panel.set_title(_("Counters of {names}").format(names=names(context.state.who(members))))
    panel.ask(
        PickStage[Action](
            panel,
            _("Counter"),
            partial(_options, panel, members),
            panel.finish,
            hint=_("A name and a number, such as Bullets 6"),
            preview=panel.preview,
            primary=_("Apply"),
        )
    )


def _options(panel: Panel, members: Sequence[int], text: str) -> list[Option[Action]]:
    name, _space, last = text.strip().rpartition(" ")
    value = read_number(last, counters.COUNTER) if is_number(last, signed=True) else None
    name = text.strip() if value is None else name
    held = {counter: None for each in panel.state.characters(members) for counter in each.counters}

    def put(counter: str, number: int | None) -> Action:
        return partial(counters.set_counter, members=members, name=counter, value=number)

    def step(counter: str, by: int) -> Action:
        return partial(counters.step_counter, members=members, name=counter, by=by)

    options: list[Option[Action]] = []
    for counter in best_matches(name, held, str):
        if value is None:
            options += [
                Option(f"{counter} −1", step(counter, -1)),
                Option(f"{counter} +1", step(counter, 1)),
                Option(counter, put(counter, None), _("remove it")),
            ]
        else:
            options.append(Option(f"{counter} {value}", put(counter, value)))
    if name and fold(name) not in map(fold, held):
        name = clean_name(name)
        options.append(Option(f"{name} {value or 0}", put(name, value or 0), _("a new counter")))
    return options
