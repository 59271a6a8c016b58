"""A flow with its answers so far. Every dialog goes back, and is made secret, through this."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import Any

from msgspec.structs import replace

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.state import Draft, State
from gm_tracker.play.commands.base import Command
from gm_tracker.play.commands.running import Played, run_command
from gm_tracker.play.exchange import answers
from gm_tracker.play.exchange.answers import AnswerKind, GivenAnswer
from gm_tracker.play.flows.asker import Answers, Flow, Inputs, Progress, run
from gm_tracker.play.past import Past
from gm_tracker.play.questions.adjustments import SecondChance
from gm_tracker.play.questions.base import Approval, NumberQuestion, Question
from gm_tracker.play.questions.choices import ChoiceQuestion, Navigation, Picked
from gm_tracker.play.questions.dice import DiceQuestion
from gm_tracker.play.questions.keys import Key

_IDS = count(1)
"""No two questions share an id, so a late answer cannot reach another dialogue."""


class Dialogue:
    """Each method either does all that it says, or raises a `Refusal` and changes nothing."""

    def __init__(self, state: State, past: Past) -> None:
        self.state, self._past = state, past
        self.progress = Progress()
        self.questions: Sequence[Question[Any]] = ()
        self.is_open = True
        self.given: Sequence[GivenAnswer] = ()
        self.taken_back: Answers = {}
        self.remark: Answers = {}
        self._typed: dict[Key[Any], str] = {}
        self._wants_secret: bool | None = None
        self._answered: set[int] = set()

    def progress_with(self, given: Sequence[GivenAnswer]) -> Progress:
        raise NotImplementedError

    def step_with(self, given: Sequence[GivenAnswer]) -> Draft | None:
        """Give the step that these answers would make, if they are all that it needs."""
        raise NotImplementedError

    def advance(self, given: Sequence[GivenAnswer], hold: bool = False) -> None:
        """Go on with these answers. With `hold`, the last one waits for an `Approval`."""
        raise NotImplementedError

    def _inputs(self, given: Sequence[GivenAnswer]) -> Inputs:
        known = {**answers.by_key(given), **self.remark}
        return Inputs(self._past, known, self.taken_back, is_secret=self._wants_secret)

    def start(self) -> None:
        self.advance(self.given)

    def open(self, questions: Sequence[Question[Any]]) -> None:
        """A question that stays open keeps its id."""
        ids = {each.key: each.id for each in self.questions}
        self.questions = [
            replace(self._as_left(each), id=ids.get(each.key) or next(_IDS)) for each in questions
        ]

    def _as_left(self, question: Question[Any]) -> Question[Any]:
        is_typed = isinstance(question, ChoiceQuestion) and self._typed.get(question.key)
        return replace(question, text=self._typed[question.key]) if is_typed else question

    def close(self) -> None:
        self.is_open = False
        self.open(())

    def cancel(self) -> None:
        self.close()

    # Answers.

    @property
    def interruption(self) -> Question[Any] | None:
        """An open question that is not for dice has interrupted them, and comes first."""
        for_dice = (DiceQuestion, Approval, SecondChance)
        return next((each for each in self.questions if not isinstance(each, for_dice)), None)

    def asked(self, questions: Iterable[int]) -> Iterator[Question[Any]]:
        by_id = {each.id: each for each in self.questions}
        for question in questions:
            if question not in by_id:
                is_repeated = question in self._answered
                raise Refusal(Fault.ALREADY_ANSWERED if is_repeated else Fault.NO_LONGER_ASKED)
            yield by_id[question]

    def answer(self, question: int, answer: object) -> None:
        self.answer_all({question: answer})

    def answer_all(self, given: Mapping[int, object], hold: bool = False) -> None:
        new = [self._accepted(each, given[each.id]) for each in self.asked(given)]
        if any(each.value is Navigation.BACK for each in new):
            self.back()
            return
        self.advance([*self.given, *new], hold)
        self._answered.update(given)

    def given_ahead(self, known: Answers) -> list[GivenAnswer]:
        """A form answers the open question first, then later ones. Going back takes them all."""
        first, *later = known.items()
        settings = (GivenAnswer(*each, AnswerKind.SETTING) for each in later)
        return [*self.given, GivenAnswer(*first), *settings]

    def _accepted(self, question: Question[Any], answer: object) -> GivenAnswer:
        typed = answer.text if isinstance(answer, Picked) else ""
        return self._as_given(question, question.accept(answer), typed)

    def _as_given(self, question: Question[Any], value: object, typed: str = "") -> GivenAnswer:
        if isinstance(question, Approval | SecondChance):
            return GivenAnswer(question.key, value, AnswerKind.SETTING)
        kind = AnswerKind.TO_KEEP if isinstance(question, NumberQuestion) else AnswerKind.ANSWER
        return GivenAnswer(question.key, value, kind, typed)

    def given_with(self, question: int, answer: object) -> list[GivenAnswer]:
        return [*self.given, self._accepted(next(self.asked([question])), answer)]

    def preview(self, question: int, value: object) -> Draft | None:
        """Give the step that one of its values would make, if that were the last answer."""
        given = [*self.given, self._as_given(next(self.asked([question])), value)]
        return None if value is Navigation.BACK else self.step_with(given)

    def set_remark(self, text: str) -> None:
        if question := self.progress.remark:
            self.remark = {**self.remark, question.key: question.accept(text)}
            self.progress = self.progress_with(self.given)

    # Secrecy.

    @property
    def is_secret(self) -> bool:
        return self.progress.is_secret

    @property
    def offers_secrecy(self) -> bool:
        return self.progress.offers_secrecy

    def toggle_secrecy(self) -> None:
        self._wants_secret = not self.is_secret
        self.progress = self.progress_with(self.given)

    # Going back.

    @property
    def can_go_back(self) -> bool:
        return answers.last_step(self.given) is not None

    def back(self, line: str | None = None) -> None:
        """Take back the latest answer, or that of one `line`. It becomes the default."""
        if not self.is_open:
            raise Refusal(Fault.NO_LONGER_ASKED)
        given = list(self.given)
        # Without those alone, the flow would come to the same question again.
        while self.interruption and given and given[-1].key in self.progress.unneeded:
            given.pop()
        if (at := answers.last_step(given, line)) is None:
            return
        step, before = self.given[at], self.taken_back
        if step.kind is AnswerKind.ANSWER:
            self.taken_back, self._typed[step.key] = {**before, step.key: step.value}, step.typed
        try:
            self.advance(answers.taken_back(self.given, at, line))
        except Refusal:
            self.taken_back = before
            raise

    @property
    def is_interrupted(self) -> bool:
        """Say whether Esc leaves only what a switch has just opened, and not the whole."""
        return bool(self.given) and self.given[-1].kind is AnswerKind.INTERRUPTION


class PlainDialogue(Dialogue):
    """It rolls no dice and logs nothing. Its flow ends in a command, or in something else to do."""

    def __init__(
        self, state: State, past: Past, flow: Flow[Any], conclude: Callable[[Any], object]
    ) -> None:
        """`conclude` is given the flow's result. If it gives False, the question stays open."""
        super().__init__(state, past)
        self._flow, self._conclude = flow, conclude

    def progress_with(self, given: Sequence[GivenAnswer]) -> Progress:
        return run(self._flow, self.state, self._inputs(given))

    def step_with(self, given: Sequence[GivenAnswer]) -> Draft | None:
        result = self.progress_with(given).result
        if not isinstance(result, Command):
            return None
        return run_command(self.state, Played(result), Inputs(self._past)).draft

    def advance(self, given: Sequence[GivenAnswer], hold: bool = False) -> None:
        progress = self.progress_with(given)
        if progress.result is None:
            self.given, self.progress = given, progress
            self.open(progress.questions)
        elif self._conclude(progress.result) is not False:
            self.progress = progress
            self.close()
