"""The one write path: record a roll, make a step, undo, redo."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from itertools import chain
from pathlib import Path
from random import SystemRandom

from msgspec import Struct
from msgspec.structs import replace

from gm_tracker.core.dice.throws import Dice, RandomDice
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight.secrets import redaction_for
from gm_tracker.core.game import Game
from gm_tracker.core.log.events import (
    Cancelled,
    Event,
    KeptSecret,
    Mark,
    Redone,
    Replayed,
    Roll,
    Undone,
    Withdrawn,
)
from gm_tracker.core.log.exchanges import Entry, Exchange, is_outcome
from gm_tracker.core.progress import Reporter, unwatched, watched
from gm_tracker.core.records import Fight
from gm_tracker.core.state import Draft, State, Writes
from gm_tracker.core.typed.names import fold
from gm_tracker.play.commands.running import Run
from gm_tracker.storage.campaign_file import CampaignFile
from gm_tracker.storage.errors import FileTrouble
from gm_tracker.storage.file.commits import Commit
from gm_tracker.storage.formats.steps import Step
from gm_tracker.storage.log_reader import LogEnd, LogReader
from gm_tracker.storage.rescue import versions
from gm_tracker.storage.rescue.salvage import Losses
from gm_tracker.storage.rescue.versions import Divergence
from gm_tracker.storage.unsaved_play import UnsavedPlay


class Update(Struct, frozen=True):
    """What a listener has to look at again."""

    before: State
    writes: Writes
    exchanges: tuple[int, ...]
    """The one that was added to, then any that it marks."""
    is_only_secrecy: bool = False
    """That one was only made secret, so it is no newer than it was."""


class Secrecy(Struct, frozen=True):
    """This decides how much of an entry the players may learn."""

    is_secret: bool = False
    aside: int | None = None
    """It speaks of this fight, if that is not the one on screen."""
    players_words: str = ""


OPENLY = Secrecy()
_RECENT_ENTRIES, _RECENT_STEPS = 100, 20


class History:
    """A campaign's present state, with the steps and the log that led to it.

    When the file cannot be written, or is no longer ours, play goes on: `trouble` says why, and
    what was done waits for the file to be back, or for `save_as`. Nothing is ever rolled again.
    """

    def __init__(self, file: CampaignFile, words: Callable[[Game, Event], str]) -> None:
        """`words` gives the text that a search of the log finds an event by."""
        self._file = file
        self._words = words
        self.state, self._position, self._last_entry = file.saved
        self._unsaved: list[Commit] = []
        self._recent = LogReader(file).end_after(self._last_entry - _RECENT_ENTRIES)
        """The window asks for the newest exchanges several times at each step."""
        self._steps: dict[int, Step] = {}
        """By number, those last made or read."""
        self._held: list[int] | None = None
        """The exchanges of the entries that wait for the end of `in_one_save`."""
        self.dice: Dice = RandomDice(SystemRandom())
        self.open_exchange: int | None = None
        """The id under which rolls are being logged, until their step is made."""
        self.trouble: FileTrouble | None = None
        self.unsaved_play: UnsavedPlay | None = None
        """Without it, what waits is only in memory."""
        self.listeners: list[Callable[[Update], None]] = []

    @property
    def path(self) -> Path:
        return self._file.path

    @property
    def identity(self) -> str:
        return self._file.identity

    @property
    def log(self) -> LogReader:
        unsaved = [entry for each in self._unsaved for entry in each.entries]
        return LogReader(self._file, unsaved, self._recent)

    def portrait(self, digest: str) -> bytes:
        unsaved = (each.portraits[digest] for each in self._unsaved if digest in each.portraits)
        return next(unsaved, None) or self._file.portrait(digest)

    def close(self) -> None:
        self._file.close()
        if self.unsaved_play:
            self.unsaved_play.close()

    @property
    def is_kept_with_backups(self) -> bool:
        """Whether what could not be saved would outlast the program."""
        return self.unsaved_play is not None and self.unsaved_play.is_kept

    def keep_standby_copy(self) -> None:
        """Let undo, the log and `save_as` work even after the file's drive is pulled out."""
        self._file.keep_standby_copy()

    @property
    def last_entry(self) -> int:
        return self._last_entry

    def record(self, *rolls: Roll, secrecy: Secrecy = OPENLY, report: Reporter = unwatched) -> int:
        """Log rolls as they land, in the open exchange. Gives the last one's entry number.

        `report` is only called while none is logged yet.
        """
        if rolls:
            exchange = self.open_exchange or self._last_entry + 1
            self._commit(watched(rolls, report), exchange, left_open=exchange, secrecy=secrecy)
        return self._last_entry

    @contextmanager
    def in_one_save(self) -> Iterator[None]:
        """Rolls are saved and shown with the step that follows them here, and else at the end."""
        self._held = []
        try:
            yield
        finally:
            held, self._held = self._held, None
            if held:
                self._flush(self.state)
                self._notify(Update(self.state, {}, tuple(dict.fromkeys(held))))

    def withdraw(self, *entries: int) -> None:
        if entries:
            withdrawals = [Withdrawn(entry) for entry in entries]
            self._commit(withdrawals, self.open_exchange, left_open=self.open_exchange)

    def keep_secret(self, exchange: int) -> None:
        """Take all of an exchange from the players, though some of it is in the log already."""
        self._commit([KeptSecret()], exchange, left_open=self.open_exchange, secrecy=Secrecy(True))

    def cancel(self) -> None:
        """Close the open exchange. Its rolls stay in the log, and nothing is spent."""
        if exchange := self.open_exchange:
            self._commit([Cancelled(exchange)], exchange, left_open=None)

    def conclude(
        self, run: Run, is_secret: bool, portraits: Mapping[str, bytes] = {}
    ) -> int | None:
        """Make one step of `run` and the rolls of the open exchange, and give its exchange.

        A command that comes to nothing makes no step.
        """
        if not run.events:
            return None
        exchange = self.open_exchange or self._last_entry + 1
        change = replace(self._change(step_of(run, exchange), run.draft), portraits=portraits)
        secrecy = secrecy_of(run, is_secret)
        self._commit(run.events, exchange, change, left_open=None, secrecy=secrecy)
        return exchange

    def perform_aside(self, run: Run) -> None:
        """Make a step of its own, which leaves the open exchange open."""
        change = self._change(step_of(run, self._last_entry + 1), run.draft)
        self._commit(run.events, None, change, left_open=self.open_exchange)

    def conclude_correction(
        self, run: Run, steps: Sequence[Step], versions: Sequence[Sequence[Entry]]
    ) -> int:
        """The `steps` stand in place of earlier ones, and each of the `versions` tells of one."""
        exchange = self.open_exchange or self._last_entry + 1
        step = replace(step_of(run, exchange), replayed=tuple(steps))
        retold = [
            replace(entry, event=replace(entry.event, by=exchange))
            if isinstance(entry.event, Replayed)
            else entry
            for entry in chain.from_iterable(versions)
        ]
        change = self._change(step, run.draft)
        self._commit(run.events, exchange, change, left_open=None, retold=retold)
        return exchange

    def _change(self, step: Step, draft: Draft) -> Commit:
        return Commit((), step.after, draft.next_id, self._position + 1, step)

    def replace_last_step(self, run: Run, is_secret: bool) -> int:
        """Make `run` in its place, so that both are one exchange and one step to undo."""
        last = self.last_step
        assert last is not None
        step = step_of(run, last.exchange)
        replaced = [
            Withdrawn(entry.number)
            for entry in self.log.exchange(last.exchange).told
            if is_outcome(entry.event)
        ]
        change = Commit((), last.before | step.after, run.draft.next_id, self._position, step)
        events, secrecy = [*replaced, *run.events], secrecy_of(run, is_secret)
        self._commit(events, last.exchange, change, left_open=None, secrecy=secrecy)
        return last.exchange

    def undo(self) -> None:
        step = self._step(self._position)
        if step is None:
            raise Refusal(Fault.NOTHING_TO_UNDO)
        self._swap(Undone(step.exchange), step.before, self._position - 1)

    def redo(self) -> None:
        step = self._step(self._position + 1)
        if step is None:
            raise Refusal(Fault.NOTHING_TO_REDO)
        self._swap(Redone(step.exchange), step.after, self._position + 1)

    def _swap(self, mark: Mark, writes: Writes, position: int) -> None:
        change = Commit((), writes, self.state.next_id, position)
        self._commit([mark], None, change, left_open=self.open_exchange)

    @property
    def last_step(self) -> Step | None:
        return self._step(self._position)

    def would_undo(self) -> Exchange | None:
        return self.log.exchange(step.exchange) if (step := self.last_step) else None

    def _keep_step(self, number: int, step: Step) -> None:
        self._steps[number] = step
        if len(self._steps) > _RECENT_STEPS:
            del self._steps[next(iter(self._steps))]

    def _step(self, number: int) -> Step | None:
        step = self._steps.get(number) or self._read_step(number)
        if step:
            self._keep_step(number, step)
        return step

    def _read_step(self, number: int) -> Step | None:
        for commit in reversed(self._unsaved):
            if commit.step and commit.position <= number:
                return commit.step if commit.position == number else None
        return self._file.step(number)

    def steps_back(self) -> Iterator[Step]:
        """Give the steps as corrections have left them, the latest first.

        A correction is not among them, since its changes are in the steps that it replayed.
        """
        waiting = (each.position for each in self._unsaved if each.step)
        first = min([self._position, *waiting])
        unsaved = filter(None, map(self._step, range(self._position, first - 1, -1)))
        replayed: dict[int, Step] = {}
        for step in chain(unsaved, self._file.steps_before(first)):
            for version in step.replayed:
                replayed.setdefault(version.exchange, version)
            if not step.replayed:
                yield replayed.pop(step.exchange, step)

    def story(self, fight: int) -> Iterator[Sequence[Event]]:
        return (each.events for each in self.log.story(fight))

    def _commit(
        self,
        events: Iterable[Event],
        exchange: int | None,
        change: Commit | None = None,
        *,
        left_open: int | None,
        secrecy: Secrecy = OPENLY,
        retold: Sequence[Entry] = (),
    ) -> None:
        before, held = self.state, None if change else self._held
        change = change or Commit((), {}, before.next_id, self._position)
        writes, exchange = change.writes, exchange or self._last_entry + 1
        after = before.with_writes(writes, change.next_id) if writes else before
        entries = self._numbered(
            chain(entries_of(events, exchange, before, after, secrecy), retold)
        )
        if held is None:
            self._flush(after, replace(change, entries=entries))
        else:
            self._unsaved.append(replace(change, entries=entries))
        # Only now, so that a bug in wording or encoding leaves the session as it was.
        self.state, self._position, self.open_exchange = after, change.position, left_open
        self._last_entry += len(entries)
        if change.step:
            self._steps = {at: each for at, each in self._steps.items() if at < change.position}
            self._keep_step(change.position, change.step)
        most = max(_RECENT_ENTRIES, self._last_entry - exchange + 1)
        self._recent = self._recent.followed_by([each for each, _words in entries], most)
        marked = (each.event.exchange for each, _words in entries if isinstance(each.event, Mark))
        if held is None:
            self._held = None
            is_only_secrecy = isinstance(entries[-1][0].event, KeptSecret)
            self._notify(Update(before, writes, (exchange, *marked), is_only_secrecy))
        else:
            held.append(exchange)

    def _numbered(self, entries: Iterable[Entry]) -> list[tuple[Entry, str]]:
        """Give each its number and its time, and the words that a search finds it by."""
        now, game = datetime.now().astimezone().isoformat(timespec="seconds"), self.state.game
        return [
            (replace(entry, number=number, time=now), fold(self._words(game, entry.event)))
            for number, entry in enumerate(entries, self._last_entry + 1)
        ]

    def _flush(self, after: State, *new: Commit) -> None:
        waiting, trouble = [*self._unsaved, *new], None
        try:
            if waiting:
                self._file.commit(waiting, after)
                waiting = []
            self._file.check()
        except FileTrouble as found:
            trouble = found
        self._leave_waiting(waiting, after, trouble)

    def _leave_waiting(
        self, waiting: list[Commit], after: State, trouble: FileTrouble | None
    ) -> None:
        if self.unsaved_play and trouble:
            self.unsaved_play.keep(self._file, waiting, after, trouble)
        elif self.unsaved_play:
            self.unsaved_play.discard()
        self._unsaved, self.trouble = waiting, trouble

    def _notify(self, update: Update) -> None:
        for listener in list(self.listeners):
            listener(update)

    def retry(self) -> None:
        """Check the whole file, and save what is waiting."""
        if self.unsaved_play:
            self.unsaved_play.has_failed = False
        try:
            self._file.reconnect()
        except FileTrouble as trouble:
            self._leave_waiting(self._unsaved, self.state, trouble)
        else:
            self._flush(self.state)
        self._notify(Update(self.state, {}, ()))

    def watch(self) -> None:
        """For between actions: notice what has become of the file, and save if it is free again."""
        before = (self.trouble and self.trouble.reason, self.is_kept_with_backups)
        self._flush(self.state)
        if before != (self.trouble and self.trouble.reason, self.is_kept_with_backups):
            self._notify(Update(self.state, {}, ()))

    def divergence(self, other: Path | None = None) -> Divergence:
        """How this version differs from an `other`, by default the one that is now in the file."""
        return versions.divergence(self.state.get, self.log, other or self.path)

    def save_as(self, path: Path) -> Losses | None:
        """Go on in a copy, which gets the history and all that is waiting.

        If the history had to be salvaged, gives what was lost of it.
        """
        self._file.copy_to(path)
        old, self._file = self._file, CampaignFile(path)
        old.close()
        self._steps, self._recent = {}, LogEnd()  # A salvage may have lost some.
        self._flush(self.state)
        self._notify(Update(self.state, {}, ()))
        return old.losses


def step_of(run: Run, exchange: int) -> Step:
    after = run.draft.writes()
    return Step(exchange, {key: run.state.records.get(key) for key in after}, after, run.stored())


def secrecy_of(run: Run, is_secret: bool) -> Secrecy:
    return Secrecy(is_secret, run.draft.aside, run.progress.players_words)


def entries_of(
    events: Iterable[Event], exchange: int, before: State, after: State, secrecy: Secrecy
) -> Iterator[Entry]:
    """They get their numbers and their time when they are logged."""
    if secrecy.aside:
        before, after = before.seen_from(secrecy.aside), after.seen_from(secrecy.aside)
    # The step that ends a fight belongs to that fight, even if it goes on to the next.
    left = after.find(Fight, before.fight_id) if before.in_fight else None
    has_ended = left and left.ended and not before.fight.ended
    state = before if has_ended or not after.in_fight else after
    for event in events:
        redaction = redaction_for(event, (before, after), secrecy.is_secret)
        if event.narration:
            redaction = replace(redaction, players_words=secrecy.players_words)
        yield Entry(0, exchange, "", state.campaign.fight, state.round, event, redaction)
