"""Flows: pure functions from the state and the answers so far to questions, or to an action.

A flow is written straight through, as the rule reads. It is run again from its start after each
answer, and stops at the first questions that have none.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import islice
from typing import Any, NamedTuple, NoReturn, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from gm_tracker.core.errors import Refusal
from gm_tracker.core.log.events import Roll
from gm_tracker.core.progress import Reporter, unwatched, watched
from gm_tracker.core.records import Character, Side
from gm_tracker.core.state import Action, State, rehearse
from gm_tracker.play.questions.adjustments import Switch
from gm_tracker.play.questions.base import Question, TextQuestion
from gm_tracker.play.questions.choices import ChoiceQuestion
from gm_tracker.play.questions.dice import DiceQuestion
from gm_tracker.play.questions.second_chance import SecondChance, Setback

T = TypeVar("T")
R = TypeVar("R", bound=Roll)
Answers = Mapping[str, Any]
"""By the key of a question or of a setting."""


class Line(NamedTuple):
    """One roll of an exchange, at its latest throw."""

    question: DiceQuestion[Any]
    roll: Roll | None
    """None while its dice are owed."""
    page: int
    """The same for lines that are asked together."""


class Progress(Struct):
    """How far a flow got."""

    title: str = ""
    warnings: list[str] = []
    questions: list[Question[Any]] = []
    remark: TextQuestion | None = None
    lines: dict[str, Line] = {}
    rolls: dict[str, Roll] = {}
    offers: list[Switch] = []
    involved: set[int] = set()
    """Who takes part. If one of them is hidden, the exchange is secret."""
    targets: tuple[int, ...] = ()
    unneeded: set[str] = set()
    """The keys of the rolls that count for nothing."""
    to_keep: Action | None = None
    action: Action | None = None


class Unanswered(Exception):
    """Stops a flow at a question that has no answer yet."""


class Asker:
    """What a flow is handed. `earlier` holds the answers of an exchange that is corrected."""

    def __init__(self, state: State, answers: Answers, earlier: Answers, report: Reporter) -> None:
        self.state = state
        self.progress = Progress()
        self.guests: dict[int, Character] = {}
        """Those of the library who can be named too. `state` has them as characters."""
        self._answers, self._earlier, self._report = answers, earlier, report
        self._page = self._depth = 0

    def __call__(self, question: Question[T]) -> T:
        if question.key not in self._answers:
            if isinstance(question, ChoiceQuestion) and question.key in self._earlier:
                question = replace(question, default=self._earlier[question.key])
            self._wait_for(question)
        answer: T = self._answers[question.key]
        return answer

    def _wait_for(self, question: Question[Any]) -> NoReturn:
        self.progress.questions.append(question)
        raise Unanswered

    def dice(self, question: DiceQuestion[R]) -> R:
        key, roller, roll = question.key, question.roller, None
        side = None if roller is None else self.state.character(roller).side
        question = replace(
            question,
            player=roller if side is Side.PARTY else None,
            is_enemys=side is Side.ENEMY,
            default=self._earlier.get(key, question.default),
        )
        if key in self._answers:
            # Dice that no longer fit, since an earlier answer changed, are asked for again.
            with suppress(Refusal):
                roll = self.progress.rolls[key] = question.roll(self._answers[key])
        known = self.progress.lines.get(question.line)
        if known is None and not self._depth:
            self._page += 1
        self.progress.lines[question.line] = Line(
            question, roll, known.page if known else self._page
        )
        if roll is None:
            self._wait_for(question)
        return roll

    def revise(self, line: str, roll: Roll) -> None:
        """A line's roll has changed, though no more dice fell."""
        latest = self.progress.lines[line]
        self.progress.rolls[latest.question.key] = roll
        self.progress.lines[line] = latest._replace(roll=roll)

    def each(self, parts: Iterable[Callable[[], T]]) -> list[T]:
        """Run parts of a flow side by side, so that their questions are open at once."""
        results, is_waiting = [], False
        self._page += not self._depth
        self._depth += 1
        for part in watched(list(parts), self._report):
            try:
                results.append(part())
            except Unanswered:
                is_waiting = True
        self._depth -= 1
        if is_waiting:
            raise Unanswered
        return results

    def earlier(self, key: str, otherwise: T) -> T:
        value: T = self._earlier.get(key, otherwise)
        return value

    def setting(self, key: str, usual: T) -> T:
        """What a switch or a dial has set."""
        value: T = self._answers.get(key, self.earlier(key, usual))
        return value

    def remark(self, question: TextQuestion) -> str:
        text = self.setting(question.key, "")
        self.progress.remark = replace(question, text=text)
        return text

    def offer(self, *switches: Switch) -> None:
        """They can be used at any later question, and never hold the flow up."""
        self.progress.offers += switches

    def second_chance(self, offer: Switch, setback: Setback, needs_gm: bool = False) -> None:
        """After a failure whose dice the player sent, wait for their choice about `offer`."""
        failed = self.progress.lines[offer.line].question
        if self._answers[failed.key].is_players and not offer.refusal:
            key, player = f"{failed.key}/stands", failed.player
            self(
                SecondChance(
                    key=key, player=player, offer=offer, setback=setback, needs_gm=needs_gm
                )
            )

    def tick(
        self,
        line: str,
        name: str,
        hotkey: str,
        label: str,
        is_usual: bool,
        outlasts_step: bool = False,
    ) -> bool:
        """Offer a yes or a no about the roll of `line`, and give it as it stands."""
        key = f"{line}/{name}"
        is_on = self.setting(key, is_usual)
        self.offer(
            Switch(
                key=key,
                hotkey=hotkey,
                label=label,
                value=not is_on,
                is_on=is_on,
                line=line,
                outlasts_step=outlasts_step,
            )
        )
        return is_on

    def set_title(self, title: str) -> None:
        self.progress.title = title

    def warn(self, *warnings: str) -> None:
        self.progress.warnings += warnings

    def involve(self, *members: int) -> None:
        self.progress.involved.update(members)

    def keep(self, action: Action) -> NoReturn:
        """Store what a sheet lacked, whatever becomes of the exchange, and go on from there."""
        self.progress.to_keep = action
        raise Unanswered

    def learn(self, member: int, action: Action) -> None:
        """`keep`, except that a guest, who always rolls alone, has it for this exchange only."""
        if member not in self.guests:
            self.keep(action)
        self.state = rehearse(self.state, action)
        self.guests[member] = self.state.character(member)

    @contextmanager
    def on(self, state: State) -> Iterator[None]:
        """Within this, the flow sees `state`."""
        before, self.state = self.state, state
        try:
            yield
        finally:
            self.state = before

    def supposing(self, action: Action | None) -> AbstractContextManager[None]:
        """Within this, the state is as `action` would leave it."""
        return self.on(rehearse(self.state, action) if action else self.state)

    @contextmanager
    def optional(self) -> Iterator[None]:
        """What is asked within this is open beside other questions, but is never waited for.

        Its rolls count for nothing, so nothing is offered about them.
        """
        offered, rolled = len(self.progress.offers), len(self.progress.rolls)
        with suppress(Unanswered):
            yield
        del self.progress.offers[offered:]
        self.progress.unneeded.update(islice(self.progress.rolls, rolled, None))


Flow = Callable[[Asker], Action]


def run(
    flow: Flow, state: State, answers: Answers, earlier: Answers, report: Reporter = unwatched
) -> Progress:
    ask = Asker(state, answers, earlier, report)
    with suppress(Unanswered):
        ask.progress.action = flow(ask)
        ask.progress.questions.clear()
    return ask.progress
