"""Flows: pure functions from the state and the answers so far to questions, or to a result.

A flow is written straight through, as the rule reads. It is run again from its start after each
answer, and stops at the first questions that have none.
"""

import dataclasses
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import islice
from typing import Any, NoReturn, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight import effects
from gm_tracker.core.log.events import Event, Roll
from gm_tracker.core.progress import Reporter, unwatched, watched
from gm_tracker.core.records import Character, Side
from gm_tracker.core.state import Action, State, rehearse
from gm_tracker.play.past import Past
from gm_tracker.play.questions.adjustments import SecondChance, Setback, Switch
from gm_tracker.play.questions.base import Question, TextQuestion
from gm_tracker.play.questions.dice import DiceQuestion, Landed
from gm_tracker.play.questions.keys import Key

T = TypeVar("T")
R = TypeVar("R", bound=Roll)
Answers = Mapping[Key[Any], Any]
_WAS_OUT, _STANDS = Key("was_out", bool), Key("stands", bool)


class Suggestions(Struct, frozen=True):
    """What a dialog offers before anything is typed. No result depends on it."""

    selection: Sequence[int] = ()
    recent: Sequence[Sequence[Event]] = ()
    """These are the events of each of the latest checks, the newest first."""
    library: Sequence[Character] = ()
    check: str = ""
    """A clue has named this one, so only who makes it is open."""


class Inputs(Struct, frozen=True):
    """What a flow is run with, besides the state."""

    past: Past
    answers: Answers = {}
    taken_back: Answers = {}
    """The GM has gone back on these, so they are only defaults."""
    stored: Answers = {}
    """A step that is played again had these. A correction offers them, and a replay takes them."""
    is_replay: bool = False
    is_secret: bool | None = None
    """It is None until the GM has said."""
    suggestions: Suggestions = Suggestions()
    report: Reporter = unwatched


class Line(Struct, frozen=True):
    """One roll of an exchange, at its latest throw."""

    question: DiceQuestion[Any]
    roll: Roll | None
    """None while its dice are owed."""
    page: int
    """The same for lines that are asked together."""


class Progress(Struct):
    """How far a flow got."""

    title: str = ""
    subject: str = ""
    """The rolls are for the power of this name."""
    warnings: list[str] = []
    questions: list[Question[Any]] = []
    remark: TextQuestion | None = None
    players_words: str = ""
    """The remark began as these, from a phone."""
    lines: dict[str, Line] = {}
    rolls: dict[Key[Landed], Roll] = {}
    new_dice: set[Key[Landed]] = set()
    """These are the rolls whose dice were not just kept as they had been."""
    used_dice: dict[Key[Landed], int] = {}
    """How many dice each roll takes."""
    has_spare_dice: bool = False
    offers: list[Switch] = []
    involved: set[int] = set()
    """Who takes part. If one of them is hidden, the exchange is secret."""
    targets: tuple[int, ...] = ()
    unneeded: set[Key[Landed]] = set()
    """The keys of the rolls that count for nothing."""
    wants_approval: bool = False
    """The GM must see what is on offer before it becomes a step."""
    offers_secrecy: bool = False
    is_secret: bool = False
    answers: dict[Key[Any], Any] = {}
    """The step stores these: those that were given and used, and the defaults that it must keep."""
    learnt: list[Action] = []
    """These give the sheets what they lacked. The flow was run on the state that they leave."""
    result: Any = None
    """It is None while a question is open."""


class Unanswered(Exception):
    """Stops a flow at a question that has no answer yet."""


class Asker:
    """A flow is handed one of these, and asks it for all that it needs."""

    def __init__(self, state: State, inputs: Inputs) -> None:
        self.state, self.past, self.suggestions = state, inputs.past, inputs.suggestions
        self.is_replay = inputs.is_replay
        self.progress = Progress(is_secret=bool(inputs.is_secret))
        self.guests: dict[int, Character] = {}
        """Those of the library who can be named too. `state` has them as characters."""
        self.to_keep: Action | None = None
        self._inputs, self._answers, self._stored = inputs, inputs.answers, inputs.stored
        self._page = self._depth = 0

    def __call__(self, question: Question[T]) -> T:
        key = question.key
        if key in self._answers:
            return self.record(key, self._answers[key])
        if self.is_replay and key in self._stored:
            stored: T = self._stored[key]
            if question.still_takes(stored):
                return stored
        for earlier in (self._inputs.taken_back, self._stored):
            if key in earlier:
                return self._wait_for(question.with_default(earlier[key]))
        return self._wait_for(question)

    def _wait_for(self, question: Question[Any]) -> NoReturn:
        self.progress.questions.append(question)
        raise Unanswered

    def dice(self, question: DiceQuestion[R]) -> R:
        roller, roll = question.roller, None
        side = None if roller is None else self.state.character(roller).side
        question, landed = self._with_landed(question)
        player = None if roller is None else self.state.played_by(roller)
        question = replace(question, player=player, is_enemys=side is Side.ENEMY)
        if landed:
            # Dice that no longer fit, since an earlier answer changed, are asked for again.
            with suppress(Refusal):
                roll = self.progress.rolls[question.key] = question.roll(landed)
        known = self.progress.lines.get(question.line)
        if known is None and not self._depth:
            self._page += 1
        self.progress.lines[question.line] = Line(
            question, roll, known.page if known else self._page
        )
        if roll is None:
            self._wait_for(question)
        return roll

    def _with_landed(self, whole: DiceQuestion[R]) -> tuple[DiceQuestion[R], Landed | None]:
        """Give the question as it is to be asked, and the dice that answer it if there are any."""
        stored: Landed | None = self._stored.get(whole.key)
        self.progress.used_dice[whole.key] = len(whole.sides)
        is_kept = self.is_replay and whole.key not in self._answers
        if stored and is_kept and whole.still_takes(stored):
            self.progress.has_spare_dice |= len(stored.faces) > len(whole.sides)
            return replace(whole, default=whole.fitted(stored)), whole.fitted(stored)
        known = stored if stored and is_kept and stored.faces and not whole.needs_total else None
        question = whole.beyond(known) if known else whole
        default = None if known else whole.default or (stored and whole.fitted(stored))
        if landed := self._answers.get(question.key):
            self.record(whole.key, whole.as_stored(known.followed_by(landed) if known else landed))
            self.progress.new_dice.update([question.key] * (landed != default))
        default = self._inputs.taken_back.get(question.key, default)
        return replace(question, default=default) if default else question, landed

    def revise(self, line: str, roll: Roll) -> None:
        """A line's roll has changed, though no more dice fell."""
        latest = self.progress.lines[line]
        self.progress.rolls[latest.question.key] = roll
        self.progress.lines[line] = replace(latest, roll=roll)

    def each(self, parts: Iterable[Callable[[], T]]) -> list[T]:
        """Run parts of a flow side by side, so that their questions are open at once."""
        results, is_waiting = [], False
        self._page += not self._depth
        self._depth += 1
        for part in watched(list(parts), self._inputs.report):
            try:
                results.append(part())
            except Unanswered:
                is_waiting = True
        self._depth -= 1
        if is_waiting:
            raise Unanswered
        return results

    def earlier(self, key: Key[T]) -> T | None:
        """Give the answer that was taken back, or else the one that is being corrected."""
        taken_back = self._inputs.taken_back
        value: T | None = taken_back[key] if key in taken_back else self._stored.get(key)
        return value

    def stored(self, key: Key[T]) -> T | None:
        value: T | None = self._stored.get(key)
        return value

    def record(self, key: Key[T], value: T) -> T:
        self.progress.answers[key] = value
        return value

    def setting(self, key: Key[T], usual: T) -> T:
        """Give what a switch or a dial has set."""
        if key in self._answers:
            return self.record(key, self._answers[key])
        value: T = self._stored.get(key, usual)
        return value

    def lasting_setting(self, key: Key[T], usual: T) -> T:
        """The step stores even the `usual` value, since a replay may have another."""
        is_known = key in self._answers or key in self._stored
        return self.setting(key, usual) if is_known else self.record(key, usual)

    def still_there(self, members: Sequence[int]) -> list[int]:
        """Leave out those who never came, now that an earlier step has been corrected."""
        there = {*self.state.present, *self.guests}
        if members and not there.intersection(members):
            raise Refusal(Fault.NEVER_CAME)
        return [member for member in members if member in there]

    def still_up(self, members: Sequence[int], needs_turn: bool = False) -> list[int]:
        """The GM may name someone who is down. A replay leaves out whoever was not down then."""
        state, up = self.state, []
        for member in (there := self.still_there(members)):
            is_out = state.is_out(member) or (needs_turn and effects.turn_stoppers(state, member))
            if is_out and not self.is_replay:
                self.record(_WAS_OUT.of(member), True)
            if not (is_out and self.is_replay) or self.stored(_WAS_OUT.of(member)):
                up.append(member)
        if there and not up:
            raise Refusal(Fault.WOULD_BE_OUT, name=state.character(there[0]).name)
        return up

    def secrecy(self, usual: bool = False) -> bool:
        """Offer the Secret button, and say whether it is on."""
        chosen, self.progress.offers_secrecy = self._inputs.is_secret, True
        self.progress.is_secret = usual if chosen is None else chosen
        return self.progress.is_secret

    def remark(self, question: TextQuestion) -> str:
        text = self.setting(question.key, question.text)
        self.progress.remark = replace(question, text=text)
        return text

    def offer(self, *switches: Switch) -> None:
        """They can be used at any later question, and never hold the flow up."""
        self.progress.offers += switches

    def favour(self, *lines: str) -> None:
        """These rolls have lost a contest, so a key for a second try goes to them first."""
        self.progress.offers = [
            dataclasses.replace(each, comes_first=True)
            if each.line in lines and each.interrupts
            else each
            for each in self.progress.offers
        ]

    def second_chance(self, offer: Switch, setback: Setback, needs_gm: bool = False) -> None:
        """After a failure whose dice the player sent, wait for their choice about `offer`."""
        failed = self.progress.lines[offer.line].question
        landed = self._answers.get(failed.key)
        if landed and landed.is_players and not offer.refusal:
            key, player = _STANDS.of(failed.key), failed.player
            self(
                SecondChance(
                    key=key, player=player, offer=offer, setback=setback, needs_gm=needs_gm
                )
            )

    def tick(
        self,
        line: str,
        key: Key[bool],
        hotkey: str,
        label: str,
        is_usual: bool,
        outlasts_step: bool = False,
        **more: Any,
    ) -> bool:
        """Offer a yes or a no about the roll of `line`, and give it as it stands."""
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
                **more,
            )
        )
        return is_on

    def set_title(self, title: str) -> None:
        self.progress.title = title

    def warn(self, *warnings: str) -> None:
        self.progress.warnings += [each for each in warnings if each not in self.progress.warnings]

    def involve(self, *members: int) -> None:
        self.progress.involved.update(members)

    def keep(self, action: Action) -> NoReturn:
        """Store what a sheet lacked, whatever becomes of the exchange, and go on from there."""
        self.to_keep = action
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


Flow = Callable[[Asker], T]


def run(flow: Flow[object], state: State, inputs: Inputs) -> Progress:
    learnt, answers = list[Action](), dict[Key[Any], Any]()
    while True:
        ask = Asker(state, inputs)
        progress = ask.progress
        progress.learnt, progress.answers = learnt, answers
        with suppress(Unanswered):
            progress.result = flow(ask)
            progress.questions.clear()
        if ask.to_keep is None:
            return progress
        learnt.append(ask.to_keep)
        state = rehearse(state, ask.to_keep)
