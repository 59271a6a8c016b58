"""A stage for each kind of question that takes no dice."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from PySide6.QtGui import QKeyEvent

from gm_tracker.core.dice.field import pick_dice, read_faces
from gm_tracker.core.errors import Refusal
from gm_tracker.play.exchange.dialogue import Dialogue
from gm_tracker.play.exchange.open_exchange import OpenExchange
from gm_tracker.play.questions.base import NumberQuestion, Question, RethrowQuestion, SheetQuestion
from gm_tracker.play.questions.choices import (
    ChoiceQuestion,
    EffectsQuestion,
    Picked,
    SumQuestion,
    TargetQuestion,
)
from gm_tracker.play.questions.keys import Key
from gm_tracker.play.questions.options import Option
from gm_tracker.play.questions.shown import Die
from gm_tracker.text.language import _
from gm_tracker.text.phrases import faces
from gm_tracker.text.previews import preview
from gm_tracker.text.refusals import explain
from gm_tracker.text.rich import Tone, toned
from gm_tracker.ui.dock.form_stage import FormStage
from gm_tracker.ui.dock.game_forms import forms_for
from gm_tracker.ui.dock.odds_view import OddsView
from gm_tracker.ui.dock.pick import MOST_BUTTONS, PickStage
from gm_tracker.ui.dock.stage import FieldStage, Host, Stage
from gm_tracker.ui.widgets.basic import Label
from gm_tracker.ui.widgets.dice_view import DiceView
from gm_tracker.ui.widgets.fields import DiceEdit
from gm_tracker.ui.widgets.form import Form
from gm_tracker.ui.widgets.keys import Hint
from gm_tracker.ui.widgets.layouts import STRETCH, column, discard, row

T = TypeVar("T")
Answer = Callable[[T], None]


class StageQuestion(Question[T], frozen=True, kw_only=True):
    """Only the window asks this. It brings its own stage, such as a form."""

    build: Callable[[Host, Answer[T]], Stage]

    def accept(self, answer: object) -> object:
        return answer


class Stages:
    """A dialog has one stage for all its choices, and keeps a form until the GM goes back."""

    def __init__(self, panel: Host) -> None:
        self._panel = panel
        self._choice: ChoiceStage | None = None
        self._built: dict[Key[Any], Stage] = {}
        self._latest: tuple[int, Stage] | None = None

    @property
    def forms(self) -> list[Stage]:
        return list(self._built.values())

    def stage_for(self, dialogue: Dialogue, question: Question[Any]) -> tuple[Stage, bool]:
        """Also say whether the question is new."""
        if self._latest and self._latest[0] == question.id:
            return self._latest[1], False
        stage: Stage
        if isinstance(question, ChoiceQuestion):
            stage = self._choice = self._choice or ChoiceStage(self._panel)
            self._choice.ask(dialogue, question)
        elif question.key in self._built and isinstance(question, StageQuestion | SheetQuestion):
            stage = self._built[question.key]
        else:
            self._drop(question.key)
            stage = self._built[question.key] = self._build(dialogue, question)
        self._latest = (question.id, stage)
        return stage, True

    def _build(self, dialogue: Dialogue, question: Question[Any]) -> Stage:
        def answer(value: object) -> None:
            """After going back, the same stage answers a question with a new id."""
            dialogue.answer(next(q.id for q in dialogue.questions if q.key == question.key), value)

        match question:
            case StageQuestion():
                return question.build(self._panel, answer)
            case RethrowQuestion():
                assert isinstance(dialogue, OpenExchange)
                return RethrowStage(self._panel, dialogue, question)
            case SheetQuestion(sheet=sheet, is_new=is_new):
                fill = forms_for(dialogue.state.game).sheet_form
                return FormStage(self._panel, lambda form: fill(form, sheet, is_new), answer)
        numbers = [each for each in dialogue.questions if isinstance(each, NumberQuestion)]
        return _numbers_stage(self._panel, dialogue, numbers)

    def drop_unused(self, dialogue: Dialogue) -> None:
        if self._built:
            used = {each.key for each in dialogue.given} | {each.key for each in dialogue.questions}
            for key in self._built.keys() - used:
                self._drop(key)

    def _drop(self, key: Key[Any]) -> None:
        if stage := self._built.pop(key, None):
            discard(stage)

    def forget(self) -> None:
        for key in list(self._built):
            self._drop(key)
        if self._choice:
            self._choice.hide()
        self._latest = None


class ChoiceStage(PickStage[Picked]):
    def __init__(self, panel: Host) -> None:
        super().__init__(panel, "", (), bool)
        self._question: ChoiceQuestion[Any] | None = None
        self._would_apply = False
        """Working out the outcome of the option in hand has found that it ends the exchange."""
        self._note = Label(font="figure")
        self.show_above(self._note)

    def ask(self, exchange: Dialogue, question: ChoiceQuestion[Any]) -> None:
        offer = question.offer
        buttons = list(offer) if not callable(offer) and len(offer) <= MOST_BUTTONS else []

        def options(text: str) -> list[Option[Picked]]:
            listed = question.options(text)
            found = list(enumerate(listed))
            if buttons:  # They keep their places, whichever is suggested.
                found.sort(key=lambda pair: pair[1] in buttons and buttons.index(pair[1]))
            picked = partial(Picked, text, among=listed)
            return [Option(each.label, picked(at), each.detail) for at, each in found]

        def outcome(picked: Picked) -> str:
            value = picked.among[picked.at].value
            if question.detail:
                return question.detail(value)
            try:
                step = exchange.preview(question.id, value) if question.shows_preview else None
            except Refusal as refusal:
                return "" if self.error.isVisible() else toned(explain(refusal), Tone.BAD)
            self._would_apply = step is not None
            return preview(step, question.no_effect) if step else ""

        self._question = question
        self._ask(
            question.caption,
            options,
            partial(exchange.answer, question.id),
            hint=question.hint,
            text=question.text,
            preview=outcome,
            primary=question.primary,
            rows=question.rows,
            has_default=question.has_default,
            as_buttons=bool(buttons),
        )
        self._note.say_or_hide(question.note)

    def _refill(self) -> None:
        super()._refill()
        if self.list.current == 0 and self.options[0].value.at:
            self.list.highlight([each.value.at for each in self.options].index(0))

    def outcome(self) -> str:
        self._would_apply = False
        return super().outcome()

    def primary(self) -> str:
        """Some of a question's answers may end the exchange, while others lead on."""
        return _("Apply") if self._would_apply and not self._primary else super().primary()

    def option_clicked(self) -> None:
        """A sum is built a term at a time."""
        label = self.options[self.list.current].label
        if isinstance(self._question, SumQuestion) and label != self.field.text().strip(" +"):
            self.field.setText(f"{label} + ")
        elif not self._complete_effect():
            picked = self.options[self.list.current].value._replace(is_click=True)
            self.panel.attempt(partial(self._then, picked))

    def tab(self, forward: bool) -> bool:
        return forward and self._complete_effect()

    def _complete_effect(self) -> bool:
        """Give False if the line that is highlighted has nothing to add to the field."""
        if not (self._is_at_effects and self.options and self.list.current >= 0):
            return False
        label = self.options[self.list.current].label
        if label.strip() == self.field.text().strip():
            return False
        self.field.setText(f"{label} ")
        return True

    @property
    def _is_at_effects(self) -> bool:
        return isinstance(self._question, EffectsQuestion) and ":" in self.field.text()

    def clicked(self, member: int, adding: bool) -> bool:
        if not isinstance(self._question, TargetQuestion):
            return False
        self.panel.context.select([member])
        text, is_whole = self._question.clicked(self.field.text(), member, adding)
        self.field.setText(text)
        if is_whole:
            self.confirm()
        return True

    def hints(self) -> list[Hint]:
        match self._question:
            case SumQuestion():
                return [*super().hints(), Hint(("+",), _("Another trait"))]
            case EffectsQuestion() if self._is_at_effects:
                more = [Hint(("Tab",), _("Complete")), Hint((",",), _("Another effect"))]
                return [*super().hints(), *more]
            case EffectsQuestion():
                return [*super().hints(), Hint((":",), _("Effects"))]
            case TargetQuestion(attackers=attackers):
                key = "," if attackers == 1 else "Space"
                return [*super().hints(), Hint((key,), _("Another target"))]
        return super().hints()


def _numbers_stage(panel: Host, exchange: Dialogue, asked: Sequence[NumberQuestion]) -> Stage:
    by_key = {str(each.key): each for each in asked}

    def read(form: Form, key: str) -> int:
        return form.number(key, by_key[key].bounds)

    def fill(form: Form) -> Callable[[], dict[int, int]]:
        if note := asked[0].note:
            form.add_row(Label(toned(note, Tone.ACCENT)))
        for each in asked:
            form.line(each.key, each.caption)
            form.set_text(each.key, "" if each.default is None else str(each.default))
            form.end_row()
        return lambda: {each.id: read(form, each.key) for each in asked}

    return FormStage(panel, fill, exchange.answer_all, check_field=read)


class RethrowStage(FieldStage):
    """Picking the dice to throw again, by typing their faces or by clicking them."""

    has_commands = True

    def __init__(self, panel: Host, exchange: OpenExchange, question: RethrowQuestion) -> None:
        super().__init__(panel)
        self._exchange, self._question = exchange, question
        self.picked: frozenset[int] = frozenset()
        self.field = DiceEdit(panel.take_key, question.caption)
        self.dice_view, self.odds_view = DiceView(), OddsView(panel.context)
        dice = row(self.field, self.dice_view, STRETCH, spacing=10)
        later = Label(_("Only choose among these. The new faces come next."), "name")
        self.setLayout(column(Label(question.caption), later, dice, self.error, self.odds_view))
        self.field.textEdited.connect(self._typed)
        self.dice_view.die_clicked.connect(
            lambda at: panel.attempt(partial(self._pick, self.picked ^ {at}))
        )
        self._pick(question.best() if panel.context.preferences.odds else question.plain)

    def _pick(self, picked: frozenset[int]) -> None:
        self.field.setText("".join(str(self._question.faces[at]) for at in sorted(picked)))
        self.field.selectAll()
        self._show(picked)

    def _show(self, picked: frozenset[int], refusal: Refusal | None = None) -> None:
        self.picked, question = picked, self._question
        self.dice_view.show_dice(
            [
                Die(face, question.sides, picked=at in picked)
                for at, face in enumerate(question.faces)
            ]
        )
        self.odds_view.show_odds(question.odds(picked))
        self.refuse(refusal)

    def _read(self) -> frozenset[int]:
        text, question = self.field.text(), self._question
        wanted = read_faces(text, question.sides, None) if text.strip() else ()
        return pick_dice(question.faces, wanted)

    def _typed(self) -> None:
        try:
            self._show(self._read())
        except Refusal as refusal:
            self._show(frozenset(), refusal)
        self.panel.refresh()

    def activate(self) -> None:
        super().activate()
        self.field.setFocus()
        self.field.selectAll()

    def confirm(self) -> None:
        self._exchange.answer(self._question.id, self.picked or self._read())

    def key(self, name: str, event: QKeyEvent) -> bool:
        if name == "R":
            self._exchange.answer_and_throw(self._question.id, self.picked or self._read())
        elif name == "K":
            self._exchange.switches.pass_on()
        else:
            return self.odds_view.key(name)
        return True

    def outcome(self) -> str:
        thrown = (face for at, face in enumerate(self._question.faces) if at in self.picked)
        return _("Throws again: {faces}").format(faces=faces(thrown)) if self.picked else ""

    def hints(self) -> list[Hint]:
        return [Hint(("R",), _("Throw these again")), *self.odds_view.hints()]
