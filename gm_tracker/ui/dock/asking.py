"""Dialogs that roll no dice. Each is a flow, which ends in a command or in something else to do."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from gm_tracker.play.commands.base import Command
from gm_tracker.play.exchange.dialogue import PlainDialogue
from gm_tracker.play.flows.asker import Asker, Flow
from gm_tracker.play.questions.choices import ChoiceQuestion
from gm_tracker.play.questions.keys import Key
from gm_tracker.play.questions.options import Option
from gm_tracker.text.language import _
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.form_stage import FormStage
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.dock.pick import Go
from gm_tracker.ui.dock.question_stages import Answer, StageQuestion
from gm_tracker.ui.dock.stage import Host, Stage
from gm_tracker.ui.widgets.form import Form

T = TypeVar("T")


class WhileOpen(NamedTuple):
    """The dialog stays if this is refused or gives False, as when no file was chosen."""

    go: Go


Ending = Command | WhileOpen | Go
"""A plain function is called once the dialog has closed."""


def open_dialog(context: CommandContext, flow: Flow[Ending], then: Go | None = None) -> None:
    """`then` follows, unless the GM cancels."""
    afterwards = [then] if then else []

    def conclude(ending: Ending) -> object:
        if isinstance(ending, WhileOpen):
            return ending.go()
        if isinstance(ending, Command):
            context.make_step(ending)
        else:
            afterwards.append(ending)
        return True

    def finish() -> None:
        for go in afterwards:
            go()

    dialogue = PlainDialogue(context.state, context.session, flow, conclude)
    dialogue.start()
    Panel.on(context).draw(dialogue, finish) if dialogue.is_open else finish()


def unstored(name: str) -> Key[Any]:
    """Only the command that such a dialog ends in is stored, so its answers need no type."""
    return Key(name, object)


def pick(
    ask: Asker,
    caption: str,
    options: Sequence[Option[T]] | Callable[[str], Sequence[Option[T]]],
    hint: str = "",
    rows: int = 5,
    primary: str = "",
    detail: Callable[[T], str] | None = None,
    has_default: bool = True,
) -> T:
    question: ChoiceQuestion[T] = ChoiceQuestion(
        key=unstored(caption),
        caption=caption,
        offer=options,
        hint=hint,
        rows=rows,
        primary=primary,
        detail=detail,
        has_default=has_default,
        shows_preview=False,
    )
    return ask(question)


def ask_stage(ask: Asker, name: str, build: Callable[[Host, Answer[T]], Stage]) -> T:
    return ask(StageQuestion[T](key=unstored(name), build=build))


def ask_form(
    ask: Asker,
    name: str,
    fill: Callable[[Form], Callable[[], T]],
    primary: str = "",
    is_kept_on_leaving: bool = False,
) -> T:
    def build(panel: Host, answer: Answer[T]) -> Stage:
        stage = FormStage(panel, fill, answer, primary or _("Save"))
        stage.is_kept_on_leaving = is_kept_on_leaving
        return stage

    return ask_stage(ask, name, build)
