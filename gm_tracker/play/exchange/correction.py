"""A correction asks for the changed step, then for any dice that later ones need, then to apply."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.log.events import Standing
from gm_tracker.core.progress import Reporter, unwatched
from gm_tracker.play.commands.base import Command, OnAnyone
from gm_tracker.play.commands.campaign import Correct
from gm_tracker.play.commands.running import Played, Run, run_command
from gm_tracker.play.exchange.answers import GivenAnswer, by_key
from gm_tracker.play.exchange.open_exchange import OpenExchange
from gm_tracker.play.exchange.roll_log import RollLog
from gm_tracker.play.exchange.second_try import Resumed
from gm_tracker.play.flows.asker import Answers, Asker, Flow, Inputs, run
from gm_tracker.play.flows.targets import ask_whom
from gm_tracker.play.history import History
from gm_tracker.play.questions.choices import ChoiceQuestion
from gm_tracker.play.questions.keys import Key, is_of_line
from gm_tracker.play.questions.options import Option
from gm_tracker.play.replay import Replay
from gm_tracker.play.review import Review
from gm_tracker.text.language import _
from gm_tracker.text.log import step_name
from gm_tracker.text.previews import preview
from gm_tracker.text.rich import fill, join

Watcher = Callable[[Callable[[Reporter], object]], bool]
"""This runs long work, perhaps with a progress bar. It gives False if the GM cancelled."""
AskAnew = Callable[[Command], Flow[Command] | None]
"""For a command that asks nothing, this gives the flow that asks for another in its place."""
_REVIEW = Key("review", bool)


def unseen(work: Callable[[Reporter], object]) -> bool:
    work(unwatched)
    return True


class _Stop(Struct, frozen=True):
    """The replay stopped at this step for answers. Going back returns to it."""

    place: int
    given: Sequence[GivenAnswer]
    rolls: RollLog
    remark: Answers
    is_secret: bool | None


class Correction(Resumed):
    """Nothing changes until its review is answered. It then makes one step."""

    def __init__(self, history: History, replay: Replay, watch: Watcher) -> None:
        super().__init__(history, replay.played)
        self._replay, self._watch, self._stops = replay, watch, list[_Stop]()
        self._past, self.state = replay.now, replay.now.state
        self.subject = history.log.exchange(replay.exchange)
        self.stays_secret = self.subject.is_secret
        self.ask_anew: AskAnew = lambda command: None
        self._review: Review | None = None
        self._strikes_out = False
        self.try_made: OpenExchange | None = None
        """A late second try leaves this, for what it still offers."""

    def start(self) -> None:
        if self._run(self.given).is_done and self.subject.standing is Standing.DONE:
            raise Refusal(Fault.NOTHING_TO_CORRECT)
        super().start()

    def strike_out(self) -> None:
        if self.subject.standing is Standing.STRUCK_OUT:
            raise Refusal(Fault.ALREADY_STRUCK_OUT)
        self._strikes_out = True
        self._replay.skip(Standing.STRUCK_OUT)
        self._go_on()

    def _run(self, given: Sequence[GivenAnswer], report: Reporter = unwatched) -> Run:
        place = self._replay.place
        inputs = replace(
            self._inputs(given), is_replay=place > 0, suggestions=self.suggestions, report=report
        )
        is_chosen_step = not (place or self.first)
        composing = self._ask_to_apply if self._review else self._ask_again
        if not (self._review or is_chosen_step):
            made = run_command(self.state, self.played, inputs)
        elif (progress := run(composing, self.state, inputs)).result is None:
            made = Run(self.state, self.played, progress)
        else:
            made = run_command(self.state, replace(self.played, command=progress.result), inputs)
        made.progress.title = self._title(made.progress.title)
        if place and not self._review:
            made.progress.warnings.insert(0, self._why_asked())
        return made

    def _ask_again(self, ask: Asker) -> Command:
        """Ask what the command itself holds. Its own questions follow."""
        command = self.played.command
        if isinstance(command, OnAnyone) and all(map(ask.state.is_present, command.members)):
            ask.set_title(step_name(ask.state.game, self.subject))
            command = replace(command, members=ask_whom(ask, command.members))
        flow = self.ask_anew(command)
        return flow(ask) if flow else command

    def _title(self, own: str) -> str:
        if self._review:
            name = step_name(self.state.game, self.subject)
            template = _("Strike out: {title}") if self._strikes_out else _("Correction: {title}")
            return template.format(title=name)
        if self._replay.place:
            return _("A later step now asks for more: {title}").format(title=own)
        return own if self.first else _("Correction: {title}").format(title=own)

    def _why_asked(self) -> str:
        template = (
            _("This comes of striking out “{step}”.")
            if self._strikes_out
            else _("This comes of correcting “{step}”.")
        )
        return fill(template, step=step_name(self.state.game, self.subject))

    def _ask_to_apply(self, ask: Asker) -> Command:
        review, command = self._review, self.played.command
        assert review is not None
        if self.first and not review.later:
            return command  # A late second try that changes nothing else needs no review.
        step = run_command(ask.state, self.played, Inputs(ask.past)).draft
        advice = _("If a sheet was wrong, correct the line where its character joins.")
        is_in_vain = not (review.chosen or review.later or self._strikes_out)
        changes = preview(step) or join([_("No sheet changes."), advice * is_in_vain], " ")
        label = _("Strike it out") if self._strikes_out else _("Apply the correction")
        question = ChoiceQuestion(
            key=_REVIEW,
            caption=_("What now"),
            offer=[Option(label, True)],
            note=join([review.chosen, changes, *review.later], "\n"),
            primary=_("Strike out") if self._strikes_out else _("Correct"),
            shows_preview=False,
        )
        ask(question)
        return command

    @property
    def offers_secrecy(self) -> bool:
        return self._review is None

    def _log_rolls(self, report: Reporter = unwatched) -> None:
        """Only new dice are logged here. Players see them in the corrected step, if they may."""
        progress, tried = self.progress, self.first.progress.rolls if self.first else {}
        new = progress.new_dice.difference(() if self._replay.place else tried)
        # Without the waves that were kept, a roll would read as unfinished.
        whole = (each.question for each in progress.lines.values())
        new |= {last.key for last in whole if any(is_of_line(key, last.line) for key in new)}
        rolls = {key: roll for key, roll in progress.rolls.items() if key in new}
        pending = by_key(self.given).keys() if self.is_open else ()
        self.has_logged |= self.rolls.follow(rolls, pending, True, report)

    def _conclude(self, run: Run) -> None:
        replay = self._replay
        if self._review:
            self._history.conclude_correction(run, replay.changed_steps(), replay.versions())
            self.step, self.id = run.draft, self.subject.id
            return
        place = replay.place
        if self.first and not place:
            self.try_made = self._as_first_try()
        replay.take(run, self.is_secret)
        self._stops.append(_Stop(place, self.given, self.rolls, self.remark, self._wants_secret))

    def _as_first_try(self) -> OpenExchange:
        tried = OpenExchange(self._history, self.played)
        tried.state, tried.given, tried.progress = self.state, self.given, self.progress
        tried.remark, tried.suggestions, tried.id = self.remark, self.suggestions, self.subject.id
        tried.close()
        return tried

    def advance(self, given: Sequence[GivenAnswer], *how: Any, **named: Any) -> None:
        super().advance(given, *how, **named)
        if not (self.is_open or self.step):
            self.is_open = True
            self._go_on()

    def _go_on(self) -> None:
        try:
            was_cancelled = not self._watch(self._replay.go_on)
        except (
            Refusal
        ):  # A later step cannot be played again, which is said beside the last answer.
            self.given = ()
            self.back() if self.can_go_back else self.cancel()
            raise
        if was_cancelled:
            self.cancel()
        else:
            self._stop_here((), RollLog(self._history))
            self.advance(())

    def _stop_here(self, given: Sequence[GivenAnswer], rolls: RollLog) -> None:
        replay = self._replay
        self.given, self.rolls, self.taken_back, self._typed = given, rolls, {}, {}
        self.remark, self._wants_secret, self.questions = {}, None, ()
        if replay.is_over:
            self._review, self.state = Review(replay), self._history.state
            self.played = Played(Correct(self.subject.id, self._strikes_out))
        else:
            self._review, self.state, self.played = None, replay.now.state, replay.played
            self.stays_secret = self._history.log.exchange(replay.exchange).is_secret

    @property
    def can_go_back(self) -> bool:
        return super().can_go_back or any(stop.given for stop in self._stops)

    def back(self, line: str | None = None) -> None:
        if not self._replay.place and self.is_back_at_first_try(line):
            self.cancel()
            return
        if not super().can_go_back and self.can_go_back:
            self.rolls.follow({}, (), True)
            stop = self._stops.pop()
            self._replay.go_back_to(stop.place)
            self._stop_here(stop.given, stop.rolls)
            self.remark, self._wants_secret = stop.remark, stop.is_secret
            self.progress = self.progress_with(self.given)
        super().back(line)
