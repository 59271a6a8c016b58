"""The open exchange: a command that is being answered. Its dice are logged as they land."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from gm_tracker.core.dice.throws import Source
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.progress import Reporter, unwatched
from gm_tracker.core.state import Draft
from gm_tracker.play.commands.base import Command
from gm_tracker.play.commands.edits import learning
from gm_tracker.play.commands.running import Played, Run, run_command
from gm_tracker.play.exchange.answers import AnswerKind, GivenAnswer, by_key
from gm_tracker.play.exchange.dialogue import Dialogue
from gm_tracker.play.exchange.roll_log import RollLog
from gm_tracker.play.exchange.second_chances import SecondChances
from gm_tracker.play.exchange.switches import Switches, setting
from gm_tracker.play.flows.asker import Inputs, Progress, Suggestions
from gm_tracker.play.history import History
from gm_tracker.play.questions.base import Approval, Question
from gm_tracker.play.questions.dice import DiceQuestion, Landed
from gm_tracker.play.questions.keys import Key

_APPROVAL = Key("approval", bool)


class OpenExchange(Dialogue):
    """Its step is made as soon as the command has all its answers."""

    def __init__(self, history: History, played: Played[Command]) -> None:
        super().__init__(history.state, history)
        self._history, self.played = history, played
        self.suggestions = Suggestions()
        self.portraits: Mapping[str, bytes] = {}
        """The step brings these pictures, by digest."""
        self.switches, self.chances = Switches(self), SecondChances(self)
        self.rolls = RollLog(history)
        self.step: Draft | None = None
        """It came to this, once it has been applied."""
        self.id: int | None = None
        """The log has its step under this number."""
        self.has_logged = False
        """Whether it has put a roll in the log, or a trait on a sheet."""
        self.stays_secret = False
        self._has_unseen = False
        """Until dice land, going back from someone hidden makes it public again."""

    def _inputs(self, given: Sequence[GivenAnswer]) -> Inputs:
        inputs = super()._inputs(given)
        return replace(inputs, is_secret=self.must_be_secret or inputs.is_secret)

    # A second try and a correction change these.

    def _run(self, given: Sequence[GivenAnswer], report: Reporter = unwatched) -> Run:
        inputs = replace(self._inputs(given), suggestions=self.suggestions, report=report)
        return run_command(self.state, self.played, inputs)

    def _keep_learnt(self, run: Run) -> bool:
        """What a sheet lacked is a step of its own, so it outlasts a cancelled exchange."""
        learnt = Draft(self.state)
        for learn in run.progress.learnt:
            learn(learnt)
        aside = run_command(self.state, Played(learning(learnt)), Inputs(self._history))
        self._history.perform_aside(aside)
        self.state, self.has_logged = self._history.state, True
        return True

    def _log_rolls(self, report: Reporter = unwatched) -> None:
        pending = by_key(self.given).keys() if self.is_open else ()
        self.has_logged |= self.rolls.follow(self.progress.rolls, pending, self.is_secret, report)

    def _conclude(self, run: Run) -> None:
        self.step, self.id = run.draft, self._history.conclude(run, self.is_secret, self.portraits)

    def _abandon(self) -> None:
        self._history.cancel()

    # Answers.

    def progress_with(self, given: Sequence[GivenAnswer]) -> Progress:
        return self._run(given).progress

    def run_with(self, question: int, answer: object) -> Run:
        return self._run(self.given_with(question, answer))

    def step_with(self, given: Sequence[GivenAnswer]) -> Draft | None:
        run = self._run(given)
        return run.draft if run.is_done else None

    def _as_given(self, question: Question[Any], value: object, typed: str = "") -> GivenAnswer:
        given = super()._as_given(question, value, typed)
        return setting(self.switches.asking, given.value) if self.switches.asking else given

    def open(self, questions: Sequence[Question[Any]]) -> None:
        super().open(questions)
        self.switches.follow()

    def throw(
        self,
        questions: Sequence[int],
        hold: bool = True,
        for_phone: bool = False,
        report: Reporter = unwatched,
    ) -> None:
        """The tracker throws these dice, with any that their faces call for.

        `report` is only called while nothing has changed, so the throw can still be cancelled.
        """
        asked = list(self.asked(questions))
        if not all(isinstance(each, DiceQuestion) for each in asked):
            raise Refusal(Fault.WRONG_KIND_OF_ANSWER)
        lines = {each.line: for_phone for each in asked if isinstance(each, DiceQuestion)}
        self.advance(self.given, hold, lines, report)
        self._answered.update(questions)

    def answer_and_throw(self, question: int, answer: object) -> None:
        """The tracker throws the dice that this answer calls for."""
        before = {each.key for each in self.questions}
        self.answer(question, answer)
        asked = (each for each in self.questions if isinstance(each, DiceQuestion))
        if due := [each.id for each in asked if each.key not in before][:1]:
            self.throw(due)

    def advance(
        self,
        given: Sequence[GivenAnswer],
        hold: bool = False,
        thrown: Mapping[str, bool] = {},
        report: Reporter = unwatched,
    ) -> None:
        """`thrown` are the lines that the tracker throws, and whether a phone asked it to."""
        given, run = self._settled(given, thrown, report)
        is_ready = run.is_ready  # A refusal must come before any logging.
        if run.has_unseen and (run.progress.rolls or self._history.open_exchange):
            self._keep_secret()
        self._has_unseen = run.has_unseen
        before = (self.given, self.progress, self.switches.asking, self.questions)
        self.given, self.progress, self.switches.asking = given, run.progress, None
        if not is_ready or hold or _leaves_choices(given, run.progress):
            self._log_rolls()
            self.open([Approval(key=_APPROVAL)] if is_ready else run.progress.questions)
            return
        with self._history.in_one_save():
            try:
                self.is_open = False
                self._log_rolls(report)
            except BaseException:  # The GM can cancel a long throw until its first roll is logged.
                self.given, self.progress, self.switches.asking, self.questions = before
                self.is_open = True
                raise
            self.close()
            self._conclude(run)

    def _settled(
        self, given: Sequence[GivenAnswer], lines: Mapping[str, bool], report: Reporter
    ) -> tuple[Sequence[GivenAnswer], Run]:
        """Go on until sheets have what they lacked, and the tracker has thrown what it throws."""
        while True:
            run = self._run(given, report)
            if run.progress.learnt and self._keep_learnt(run):
                given = [each for each in given if each.kind is not AnswerKind.TO_KEEP]
                continue
            due = [
                GivenAnswer(each.key, self._thrown(each, lines.get(each.line, False)))
                for each in run.progress.questions
                if isinstance(each, DiceQuestion) and (each.line in lines or self._is_ours(each))
            ]
            if not due:
                return given, run
            given = [*given, *due]

    def _is_ours(self, question: DiceQuestion[Any]) -> bool:
        is_free = question.is_enemys and not (question.default or question.needs_total)
        return is_free and self._history.state.campaign.throws_for_enemies

    def _thrown(self, question: DiceQuestion[Any], for_phone: bool) -> Landed:
        landed = question.thrown(self._history.dice)
        return question.accept(
            Landed(landed.faces, Source.PHONE_THROWN, is_players=True) if for_phone else landed
        )

    # Secrecy.

    @property
    def must_be_secret(self) -> bool:
        return self.stays_secret or self._has_unseen

    @property
    def is_secret(self) -> bool:
        return self.must_be_secret or super().is_secret

    @property
    def offers_secrecy(self) -> bool:
        return True

    def toggle_secrecy(self) -> None:
        """The log is never rewritten, so once dice have landed, secrecy can only be added."""
        if self.must_be_secret:
            raise Refusal(Fault.STAYS_SECRET)
        if self._history.open_exchange:
            self._keep_secret()
        else:
            super().toggle_secrecy()

    def _keep_secret(self) -> None:
        if not self.is_secret and (logged := self._history.open_exchange):
            self._history.keep_secret(logged)
        self.stays_secret = True

    # Going back.

    @property
    def can_go_back(self) -> bool:
        return bool(self.switches.asking) or super().can_go_back

    @property
    def is_interrupted(self) -> bool:
        return bool(self.switches.asking) or super().is_interrupted

    def back(self, line: str | None = None) -> None:
        if self.switches.asking and self.is_open:
            self.advance(self.given)
        else:
            super().back(line)

    def cancel(self) -> None:
        """The rolls stay in the log, and nothing is spent."""
        if self.is_open:
            self.switches.asking = None
            self.close()
            self._abandon()


def _leaves_choices(given: Sequence[GivenAnswer], progress: Progress) -> bool:
    """Dice from a phone must not end an exchange whose last choices are the GM's."""
    if given and given[-1].key == _APPROVAL:
        return False
    landed = next((each.value for each in reversed(given) if isinstance(each.value, Landed)), None)
    choices = (each.line and each.is_shown and not each.outlasts_step for each in progress.offers)
    return progress.wants_approval or (bool(landed and landed.is_players) and any(choices))
