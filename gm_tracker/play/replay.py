"""Playing the steps again from an earlier one, which has been changed or struck out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import chain, islice

from msgspec import Struct
from msgspec.structs import replace

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight.secrets import mentions
from gm_tracker.core.limits import MOST_STEPS_REPLAYED
from gm_tracker.core.log.events import Event, Replayed, Standing
from gm_tracker.core.log.exchanges import Entry, is_outcome
from gm_tracker.core.progress import Reporter, watched
from gm_tracker.core.records import Record, Redaction, Who
from gm_tracker.core.state import State
from gm_tracker.play.commands.base import Command
from gm_tracker.play.commands.running import Played, Run, read_command, run_command
from gm_tracker.play.flows.asker import Inputs
from gm_tracker.play.history import History, entries_of, secrecy_of, step_of
from gm_tracker.play.questions.dice import Landed, whole_rolls
from gm_tracker.play.questions.keys import Key
from gm_tracker.storage.formats.steps import Step
from gm_tracker.text.log import step_name


class Outcome(Struct, frozen=True):
    """This is what one step came to."""

    step: Step
    events: Sequence[Event] = ()
    """Its rolls come first."""
    fight: int | None = None
    hidden: frozenset[int] = frozenset()
    order: Sequence[int] = ()
    used_dice: Mapping[Key[Landed], int] = {}
    has_spare_dice: bool = False
    missed: Sequence[Who] = ()
    refusal: Refusal | None = None
    """It was dropped for this reason."""


class Timeline:
    """This is the `Past` of a replay: the campaign's steps up to a point, and then others."""

    def __init__(self, replay: "Replay", state: State) -> None:
        self._replay, self.state = replay, state
        self.outcomes: list[Outcome] = []

    def steps_back(self) -> Iterator[Step]:
        return chain((each.step for each in reversed(self.outcomes)), self._replay.earlier_steps())

    def story(self, fight: int) -> Iterable[Sequence[Event]]:
        own = (each.events for each in self.outcomes if each.fight == fight)
        return chain(self._replay.earlier_story(fight), own)

    def run(self, played: Played[Command]) -> Run:
        return run_command(self.state, played, Inputs(self, is_replay=True))

    def take(self, run: Run, exchange: int) -> None:
        draft, progress = run.draft, run.progress
        counted = {
            key: roll for key, roll in progress.rolls.items() if key not in progress.unneeded
        }
        outcome = Outcome(
            step_of(run, exchange),
            [*whole_rolls(counted).values(), *run.events],
            draft.aside or draft.campaign.fight or self.state.campaign.fight,
            used_dice=progress.used_dice,
            has_spare_dice=progress.has_spare_dice,
            missed=draft.who(draft.missed),
        )
        self.add(outcome, draft.next_id)

    def add(self, outcome: Outcome, next_id: int | None = None) -> None:
        state = self.state = self.state.with_writes(outcome.step.after, next_id)
        hidden = frozenset(state.hidden)
        order = state.order.members if state.in_fight and state.round else ()
        self.outcomes.append(replace(outcome, hidden=hidden, order=order))

    def skip(self, step: Step, standing: Standing, refusal: Refusal | None = None) -> None:
        idle = replace(step, before={}, after={}, standing=standing)
        self.outcomes.append(Outcome(idle, refusal=refusal))

    def go_back_to(self, count: int) -> None:
        undone: dict[str, Record | None] = {}
        for outcome in reversed(self.outcomes[count:]):
            undone |= outcome.step.before
        del self.outcomes[count:]
        self.state = self.state.with_writes(undone)


class Replay:
    """`was` has the steps from the chosen one on as they were, and `now` as they now come out."""

    def __init__(self, history: History, exchange: int, report: Reporter) -> None:
        self._history = history
        self._steps, start = _steps_from(history, exchange, report)
        self.was, self.now = Timeline(self, start), Timeline(self, start)
        self._earlier_fights = start.fight_ids
        self.earlier_story = cache(self._read_earlier_story)
        self._versions: dict[int, list[Entry]] = {}
        """The log gets these for each step that now reads otherwise, by its place."""
        self._reproduce(self._steps[0])

    def _as_it_was(self) -> Outcome:
        """Give the old outcome of the step that `now` has just come to."""
        at, now = self.place - 1, self.now.outcomes[-1]
        if at == len(self.was.outcomes):
            step = self._steps[at]
            self.was.add(now) if self._is_as_logged(step, now) else self._reproduce(step)
        return self.was.outcomes[at]

    def _is_as_logged(self, step: Step, now: Outcome) -> bool:
        if now.step != step or now.has_spare_dice or now.missed or not now.events:
            return False
        logged = self._history.log.exchange(step.exchange)
        old, new = ([*filter(is_outcome, each.events)] for each in (logged, now))
        return old == new and logged.last.fight == now.fight

    def _reproduce(self, step: Step) -> None:
        """A difference is the correction's doing only if today's rules give the old records."""
        was = self.was
        if step.standing is not Standing.DONE:
            was.skip(step, step.standing)
            return
        with suppress(Refusal):
            run = was.run(read_command(was.state.game, step.command))
            if run.is_done and run.draft.writes() == step.after:
                was.take(run, step.exchange)
                return
        name = step_name(was.state.game, self._history.log.exchange(step.exchange))
        raise Refusal(Fault.NOT_REPRODUCED, step=name)

    def earlier_steps(self) -> Iterator[Step]:
        return islice(self._history.steps_back(), len(self._steps), None)

    def _read_earlier_story(self, fight: int) -> list[Sequence[Event]]:
        if fight not in self._earlier_fights:
            return []
        replayed = {step.exchange for step in self._steps}
        return [each.events for each in self._history.log.story(fight, leaving_out=replayed)]

    @property
    def place(self) -> int:
        """This many steps have been played again."""
        return len(self.now.outcomes)

    @property
    def is_over(self) -> bool:
        return self.place == len(self._steps)

    @property
    def exchange(self) -> int:
        """The step that is to be played next has this exchange."""
        return self._steps[self.place].exchange

    @property
    def played(self) -> Played[Command]:
        """With nothing after it, a corrected step passes the turn to whoever is then next."""
        played = read_command(self.now.state.game, self._steps[self.place].command)
        return replace(played, passing=None) if len(self._steps) == 1 else played

    def take(self, run: Run, is_secret: bool = False) -> None:
        before, at, exchange = self.now.state, self.place, self.exchange
        if not run.events:
            # The chosen step must not come back later with the command that it had before.
            self.skip(Standing.DROPPED if at else Standing.STRUCK_OUT, Refusal(Fault.NO_EFFECT))
            return
        self.now.take(run, exchange)
        was, now = self._as_it_was(), self.now.outcomes[at]
        is_secret |= not now.hidden.isdisjoint(run.progress.involved)
        is_same = (now.events, now.fight) == (was.events, was.fight)
        is_made_secret = is_secret and not (at or self._history.log.exchange(exchange).is_secret)
        if is_same and now.hidden <= was.hidden and not is_made_secret:
            return
        logged = self._history.log.exchange(exchange)
        secrecy = secrecy_of(run, is_secret or logged.is_secret)
        entries = entries_of([Replayed(0), *now.events], exchange, before, self.now.state, secrecy)
        self._versions[at] = list(_as_discreet(entries, logged.entries))

    def skip(self, standing: Standing, refusal: Refusal | None = None) -> None:
        at, step = self.place, self._steps[self.place]
        self.now.skip(step, standing, refusal)
        self._as_it_was()
        logged = self._history.log.exchange(step.exchange)
        if standing is not step.standing and logged.entries:  # A salvage may have lost them.
            mark = replace(logged.last, event=Replayed(0, standing), redaction=Redaction())
            self._versions[at] = [mark]

    def go_on(self, report: Reporter) -> None:
        """Stop at the end, or before a step that needs an answer which it never had."""
        for step in watched(self._steps[self.place :], report):
            if step.standing is Standing.STRUCK_OUT:
                self.skip(step.standing)
                continue
            try:
                if not (run := self.now.run(self.played)).is_ready:
                    return
            except Refusal as refusal:
                self.skip(Standing.DROPPED, refusal)
            else:
                self.take(run)

    def go_back_to(self, place: int) -> None:
        self.now.go_back_to(place)
        self._versions = {at: each for at, each in self._versions.items() if at < place}

    def changed_steps(self) -> list[Step]:
        """The chosen one is always among them, which marks the correction's step as one."""
        pairs = enumerate(zip(self.was.outcomes, self.now.outcomes, strict=True))
        return [now.step for at, (was, now) in pairs if now.step != was.step or not at]

    def versions(self) -> list[list[Entry]]:
        return list(self._versions.values())


def _steps_from(history: History, exchange: int, report: Reporter) -> tuple[list[Step], State]:
    """Give that step and all the later ones, and the campaign just before it."""
    steps, undone = list[Step](), dict[str, Record | None]()
    for step in history.steps_back():
        if not step.command:
            raise Refusal(Fault.HAS_NO_COMMAND)
        if len(steps) > MOST_STEPS_REPLAYED:
            raise Refusal(Fault.TOO_FAR_BACK, most=MOST_STEPS_REPLAYED)
        report(len(steps), MOST_STEPS_REPLAYED)
        steps.append(step)
        undone |= step.before
        if step.exchange == exchange:
            return steps[::-1], history.state.with_writes(undone)
    raise Refusal(Fault.NOT_CORRECTABLE)


def _as_discreet(entries: Iterable[Entry], logged: Sequence[Entry]) -> Iterator[Entry]:
    """A correction never shows players what was kept from them at the time."""
    hidden = frozenset[int]().union(*(each.redaction.hidden for each in logged))
    aliases = {who: alias for each in logged for who, alias in each.redaction.aliases.items()}
    for entry in entries:
        own, named = entry.redaction, {who.id for who in mentions(entry.event)}
        known_as = {who: aliases[who] for who in named & aliases.keys()} | own.aliases
        redaction = replace(own, hidden=own.hidden | (hidden & named), aliases=known_as)
        yield replace(entry, redaction=redaction)
