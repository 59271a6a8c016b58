"""Counters that the GM names: bullets, or the progress of a ritual."""

from functools import partial

from gm_tracker.core.characters import counters
from gm_tracker.core.state import State
from gm_tracker.core.typed.matching import best_matches
from gm_tracker.core.typed.names import clean_name, fold
from gm_tracker.core.typed.numbers import is_number, read_number
from gm_tracker.play.commands.base import Command
from gm_tracker.play.commands.cast import SetCounter, StepCounter
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.questions.choices import ChoiceQuestion
from gm_tracker.play.questions.options import Option
from gm_tracker.text.language import _
from gm_tracker.text.phrases import names, signed
from gm_tracker.ui.dock.asking import open_dialog, unstored
from gm_tracker.ui.dock.context import CommandContext


def open_counters(context: CommandContext) -> None:
    open_dialog(context, partial(ask_counter, members=context.selected()))


def ask_counter(ask: Asker, members: tuple[int, ...], text: str = "") -> Command:
    ask.set_title(_("Counters of {names}").format(names=names(ask.state.who(members))))
    question: ChoiceQuestion[Command] = ChoiceQuestion(
        key=unstored("counter"),
        caption=_("Counter"),
        offer=partial(_options, ask.state, members),
        text=text,
        hint=_("A name and a number, such as Bullets 6"),
        primary=_("Apply"),
    )
    return ask(question)


def _options(state: State, members: tuple[int, ...], text: str) -> list[Option[Command]]:
    name, _space, last = text.strip().rpartition(" ")
    value = read_number(last, counters.COUNTER) if is_number(last, signed=True) else None
    name = text.strip() if value is None else name
    held = {counter: None for each in state.characters(members) for counter in each.counters}
    put, step = partial(SetCounter, members), partial(StepCounter, members)
    options: list[Option[Command]] = []
    for counter in best_matches(name, held, str):
        if value is None:
            options += [
                Option(f"{counter} −1", step(counter, -1)),
                Option(f"{counter} +1", step(counter, 1)),
                Option(counter, put(counter, None), _("remove it")),
            ]
        else:
            if len(last) > 1 and last[0] in "+-−":
                options.append(
                    Option(f"{counter} {signed(value)}", step(counter, value), _("for each"))
                )
            options.append(Option(f"{counter} {value}", put(counter, value), _("set it to this")))
    if name and fold(name) not in map(fold, held):
        name = clean_name(name)
        options.append(Option(f"{name} {value or 0}", put(name, value or 0), _("a new counter")))
    return options
