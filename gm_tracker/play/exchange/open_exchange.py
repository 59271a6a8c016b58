"""The open exchange: a flow with its answers so far, which ends in one step."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import is_
from typing import Any

from msgspec.structs import replace

from gm_tracker.core.dice.throws import Source
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight.secrets import is_hidden
from gm_tracker.core.progress import Reporter, unwatched
from gm_tracker.core.state import Action, Draft, State, rehearse
from gm_tracker.play.exchange import answers
from gm_tracker.play.exchange.answers import AnswerKind, GivenAnswer, is_of_line
from gm_tracker.play.exchange.offers import Offers
from gm_tracker.play.exchange.roll_log import RollLog
from gm_tracker.play.flows.asker import Answers, Flow, Progress, run
from gm_tracker.play.history import History, Secrecy
from gm_tracker.play.questions.adjustments import Dial, Switch
from gm_tracker.play.questions.base import Approval, NumberQuestion, Question, RethrowQuestion
from gm_tracker.play.questions.choices import Navigation
from gm_tracker.play.questions.dice import DiceQuestion, Landed
from gm_tracker.play.questions.second_chance import SecondChance


class OpenExchange:
    """Each method either does all that it says, or raises a `Refusal` and changes nothing.

    The step is made as soon as the flow has all its answers.
    """

    def __init__(self, history: History, ids: Iterator[int], flow: Flow, earlier: Answers) -> None:
        self.progress = Progress()
        self.questions: Sequence[Question[Any]] = ()
        self.is_open = True
        self.is_secret = False
        self.step: Draft | None = None
        """What it came to, once it has been applied."""
        self.has_logged = False
        """Whether it has put a roll in the log, or a trait on a sheet."""
        self.given: Sequence[GivenAnswer] = ()
        self.rolls = RollLog(history)
        self._history, self._ids, self.flow = history, ids, flow
        self.earlier = dict(earlier)
        self.remark: dict[str, str] = {}
        self._aside: Switch | None = None
        self._answered: set[int] = set()
        self._offered: tuple[Sequence[object], Offers] = ([None], Offers((), ()))
        """With what they were worked out from."""
        self._played_on: State | None = None
        self.wishes: dict[int, frozenset[int]] = {}
        """The second chances that wait for the GM's consent, with the dice to throw again."""

    # What the ways of replaying an exchange change.

    @property
    def state(self) -> State:
        """What the flow is played on."""
        return self._history.state

    @property
    def _secrecy(self) -> Secrecy:
        return Secrecy(self.is_secret)

    def _keep(self, action: Action) -> None:
        self._history.perform_aside(action)

    def _rehearse(self, action: Action) -> Draft:
        return rehearse(self._history.state, action)

    def _apply(self, action: Action) -> Draft:
        return self._history.conclude(action, self._secrecy)

    def _abandon(self) -> None:
        self._history.cancel()

    # Answers.

    def start(self) -> None:
        self._advance(self.given)

    @property
    def interruption(self) -> Question[Any] | None:
        """An open question that is not for dice. It has interrupted them, and comes first."""
        others = (
            each
            for each in self.questions
            if not isinstance(each, DiceQuestion | Approval | SecondChance)
        )
        return next(others, None)

    def question(self, question: int) -> Question[Any]:
        return next(self._asked([question]))

    def _asked(self, questions: Iterable[int]) -> Iterator[Question[Any]]:
        by_id = {each.id: each for each in self.questions}
        for question in questions:
            if question not in by_id:
                is_repeated = question in self._answered
                raise Refusal(Fault.ALREADY_ANSWERED if is_repeated else Fault.NO_LONGER_ASKED)
            yield by_id[question]

    def answer(self, question: int, answer: object) -> None:
        self.answer_all({question: answer})

    def answer_all(self, given: Mapping[int, object], hold: bool = False) -> None:
        """With `hold`, the last answer waits for an `Approval`, so that an offer can be used."""
        new = [self._given(each, given[each.id]) for each in self._asked(given)]
        if any(each.value is Navigation.BACK for each in new):
            self.back()
            return
        self._advance([*self.given, *new], hold=hold)
        self._answered.update(given)

    def _given(self, question: Question[Any], answer: object) -> GivenAnswer:
        value = question.accept(answer)
        if self._aside:
            return _setting(self._aside, value)
        if isinstance(question, Approval | SecondChance):
            return GivenAnswer(question.key, value, AnswerKind.SETTING)
        kind = AnswerKind.TO_KEEP if isinstance(question, NumberQuestion) else AnswerKind.ANSWER
        return GivenAnswer(question.key, value, kind)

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
        asked = list(self._asked(questions))
        if not all(isinstance(each, DiceQuestion) for each in asked):
            raise Refusal(Fault.WRONG_KIND_OF_ANSWER)
        lines = {each.line: for_phone for each in asked if isinstance(each, DiceQuestion)}
        self._advance(self.given, hold=hold, thrown=lines, report=report)
        self._answered.update(questions)

    def answer_and_throw(self, question: int, answer: object) -> None:
        """The tracker throws the dice that this answer calls for."""
        before = {each.key for each in self.questions}
        self.answer(question, answer)
        asked = (each for each in self.questions if isinstance(each, DiceQuestion))
        self.throw([each.id for each in asked if each.key not in before][:1])

    def set_remark(self, text: str) -> None:
        if question := self.progress.remark:
            self.remark = {question.key: question.accept(text)}
            self.progress = self._run(self.given)

    def preview(self, question: int, answer: object) -> Draft | None:
        """The step that this answer would make, if it would be the last."""
        given = self._given(self.question(question), answer)
        action = None if given.value is Navigation.BACK else self._run([*self.given, given]).action
        return action and self._rehearse(action)

    # Adjustments.

    @property
    def offers(self) -> list[Switch]:
        """What can still be done about the rolls that have landed, the latest roll first."""
        return self._offers.latest_first

    @property
    def _offers(self) -> Offers:
        source = (self.progress, self.given, self.is_open, self._aside)
        if not all(map(is_, source, self._offered[0])):
            every = () if self._aside and self.is_open else self.progress.offers
            standing = (each for each in every if self.is_open or each.outlasts_step)
            self._offered = (source, Offers(standing, self.given))
        return self._offered[1]

    def offers_after(self, question: int, answer: object) -> Sequence[Switch]:
        return self._run([*self.given, self._given(self.question(question), answer)]).offers

    def offer_for(self, hotkey: str, line: str | None = None) -> Switch | None:
        return self._offers.reached_by(hotkey, line)

    def use(self, switch: Switch) -> None:
        own = (each.switches for each in self.questions if isinstance(each, DiceQuestion))
        if not self.is_open or not any(switch in some for some in (self.offers, *own)):
            raise Refusal(Fault.NO_LONGER_ASKED)
        if switch.refusal:
            raise switch.refusal
        if switch.choice:
            self._aside = switch
            self._open([switch.choice])
        else:
            self._advance([*self.given, _setting(switch, switch.value)])

    def pass_on(self) -> None:
        """Take the switch that has just been used to the roll before, such as an earlier miss."""
        before = self.given[:-1]
        offers = Offers(self._run(before).offers, self.given).latest_first
        used = next((each for each in offers if each.key == self.given[-1].key), None)
        alike = [
            each for each in offers if used and each.hotkey == used.hotkey and not each.refusal
        ]
        if used and len(alike) > 1:
            other = alike[(alike.index(used) + 1) % len(alike)]
            self._advance([*before, _setting(other, other.value)])

    def turn(self, dial: Dial, value: int) -> None:
        own = (each for each in self.questions if isinstance(each, DiceQuestion))
        if not any(dial in (each.dial, each.extra) for each in own):
            raise Refusal(Fault.NO_LONGER_ASKED)
        self._advance(
            [*self.given, GivenAnswer(dial.key, dial.bounds.check(value), AnswerKind.SETTING)]
        )

    def keep_secret(self) -> None:
        """Secrecy can only be added, and covers the dice that have landed."""
        if not self.is_secret and (logged := self._history.open_exchange):
            self._history.keep_secret(logged)
        self.is_secret = True

    # A player's second chance.

    @property
    def chances(self) -> list[SecondChance]:
        return [each for each in self.questions if isinstance(each, SecondChance)]

    def rethrow_for(self, chance: SecondChance) -> RethrowQuestion | None:
        """What taking it would ask, where the player chooses which dice."""
        asked = self._run([*self.given, _setting(chance.offer, chance.offer.value)]).questions
        own = (each for each in asked if is_of_line(each.key, chance.offer.line))
        return next((each for each in own if isinstance(each, RethrowQuestion)), None)

    def wish(self, chance: SecondChance, picked: frozenset[int]) -> None:
        """The player takes it, at once or when the GM has agreed."""
        if chance.id in self.wishes:
            raise Refusal(Fault.ALREADY_ANSWERED)
        if rethrow := self.rethrow_for(chance):
            rethrow.accept(picked)
        if chance.needs_gm:
            self.wishes[chance.id] = picked
        else:
            self.grant(chance, picked)

    def grant(self, chance: SecondChance, picked: frozenset[int]) -> None:
        given = [*self.given, _setting(chance.offer, chance.offer.value)]
        if rethrow := self.rethrow_for(chance):
            given.append(GivenAnswer(rethrow.key, picked))
        self._advance(given)
        self._answered.add(chance.id)

    def progress_anew(self) -> Progress:
        """The same, worded in the language that is now in use."""
        return self._run(self.given)

    def reword(self) -> None:
        """What it still offers after its step, once the language has changed."""
        if self._played_on:
            self.progress = self._run(self.given, on=self._played_on)

    # Going back.

    @property
    def can_go_back(self) -> bool:
        return bool(self._aside) or answers.last_step(self.given) is not None

    def back(self, line: str | None = None) -> None:
        """Take back the latest answer, or that of one `line`. It becomes the default."""
        given = list(self.given)
        # Without those alone, the flow would come to the same question again.
        while self.interruption and given and given[-1].key in self.progress.unneeded:
            given.pop()
        at = answers.last_step(given, line)
        if not self.is_open:
            raise Refusal(Fault.NO_LONGER_ASKED)
        if self._aside:
            self._advance(self.given)
        elif at is not None:
            step, earlier = self.given[at], self.earlier
            if step.kind is AnswerKind.ANSWER:
                self.earlier = {**earlier, step.key: step.value}
            try:
                self._advance(answers.taken_back(self.given, at, line))
            except Refusal:
                self.earlier = earlier
                raise

    def escape(self) -> None:
        """Leave what a switch has just opened, or else the whole exchange."""
        if self._aside or (self.given and self.given[-1].kind is AnswerKind.INTERRUPTION):
            self.back()
        else:
            self.cancel()

    def cancel(self) -> None:
        """The rolls stay in the log, and nothing is spent."""
        if self.is_open:
            self.is_open, self.questions = False, ()
            self._abandon()

    # Moving on.

    def _run(
        self, given: Sequence[GivenAnswer], report: Reporter = unwatched, on: State | None = None
    ) -> Progress:
        known = {**answers.by_key(given), **self.remark}
        return run(self.flow, on or self.state, known, self.earlier, report)

    def _is_thrown(self, question: DiceQuestion[Any], lines: Mapping[str, bool]) -> bool:
        is_free = question.is_enemys and not (question.default or question.needs_total)
        return question.line in lines or (
            is_free and self._history.state.campaign.throws_for_enemies
        )

    def _advance(
        self,
        given: Sequence[GivenAnswer],
        hold: bool = False,
        thrown: Mapping[str, bool] = {},
        report: Reporter = unwatched,
    ) -> None:
        """`thrown` are the lines that the tracker throws, and whether a phone asked it to."""
        given, progress = self._settled(given, thrown, report)
        if progress.action:
            self._rehearse(progress.action)  # It may refuse, which must come before any logging.
        if any(self._is_hidden(member) for member in progress.involved):
            self.keep_secret()
        if progress.action is not None and not hold:
            with self._history.in_one_save():
                self.has_logged |= self.rolls.follow(progress.rolls, (), self._secrecy, report)
                self.given, self.progress, self._aside = given, progress, None
                self.is_open, self.questions = False, ()
                self._played_on = self.state
                self.step = self._apply(progress.action)
            return
        self.given, self.progress, self._aside = given, progress, None
        pending = answers.by_key(given).keys()
        self.has_logged |= self.rolls.follow(progress.rolls, pending, self._secrecy)
        self._open([Approval(key="approval")] if progress.action else progress.questions)

    def _settled(
        self, given: Sequence[GivenAnswer], lines: Mapping[str, bool], report: Reporter
    ) -> tuple[Sequence[GivenAnswer], Progress]:
        """Once sheets have what they lacked, and the tracker has thrown the dice that it throws."""
        while True:
            progress = self._run(given, report)
            if progress.to_keep:
                self.has_logged = True
                self._keep(progress.to_keep)
                given = [each for each in given if each.kind is not AnswerKind.TO_KEEP]
                continue
            due = [
                GivenAnswer(each.key, self._thrown(each, lines.get(each.line, False)))
                for each in progress.questions
                if isinstance(each, DiceQuestion) and self._is_thrown(each, lines)
            ]
            if not due:
                return given, progress
            given = [*given, *due]

    def _thrown(self, question: DiceQuestion[Any], for_phone: bool) -> Landed:
        landed = question.thrown(self._history.dice)
        return question.accept(
            Landed(landed.faces, Source.PHONE_THROWN, is_players=True) if for_phone else landed
        )

    def _is_hidden(self, member: int) -> bool:
        return is_hidden(self.state, member) or is_hidden(self._history.state, member)

    def _open(self, questions: Sequence[Question[Any]]) -> None:
        ids = {each.key: each.id for each in self.questions}
        self.questions = [
            replace(each, id=ids.get(each.key) or next(self._ids)) for each in questions
        ]
        still = {each.id for each in self.questions}
        self.wishes = {each: dice for each, dice in self.wishes.items() if each in still}


def _setting(switch: Switch, value: object) -> GivenAnswer:
    if isinstance(value, Landed):
        return GivenAnswer(switch.key, value)
    return GivenAnswer(
        switch.key, value, AnswerKind.INTERRUPTION if switch.interrupts else AnswerKind.SETTING
    )
