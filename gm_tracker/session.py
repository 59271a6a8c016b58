"""The one write path: record a roll, perform an action, undo, redo. Internal."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from pathlib import Path
from random import SystemRandom
from typing import NamedTuple

from gm_tracker.core.dice import Dice, RandomDice
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.events import Cancelled, Event, Mark, Redone, Roll, Undone, Withdrawn
from gm_tracker.core.game import Game
from gm_tracker.core.log import Entry, Exchange
from gm_tracker.core.names import fold
from gm_tracker.core.secrets import veil_for
from gm_tracker.core.state import Action, Draft, State, Writes, rehearse
from gm_tracker.storage.campaign_file import CampaignFile, Commit, Step
from gm_tracker.storage.errors import FileTrouble
from gm_tracker.storage.log_reader import LogReader


class Update(NamedTuple):
    """What a listener has to look at again."""

    before: State
    writes: Writes
    exchanges: tuple[int, ...]
    """The one that was added to, then any that it marks."""


class Session:
    """An open campaign.

    When the file cannot be written, play goes on: `trouble` says why, and what was done waits
    in memory for `retry` or `save_as`. Nothing is ever rolled again.
    """

    def __init__(self, file: CampaignFile, words: Callable[[Game, Event], str]) -> None:
        """`words` gives the text that a search of the log finds an event by."""
        self._file = file
        self._words = words
        try:
            self.state = file.read_state()
            self._position = file.position()
            self._last_entry = file.last_entry()
        except BaseException:
            file.close()
            raise
        self._unsaved: list[Commit] = []
        self.dice: Dice = RandomDice(SystemRandom())
        self.open_exchange: int | None = None
        self.is_secret = False
        """Whether what is logged now is kept from the players."""
        self.trouble: FileTrouble | None = None
        self.listeners: list[Callable[[Update], None]] = []

    @property
    def path(self) -> Path:
        return self._file.path

    @property
    def log(self) -> LogReader:
        return LogReader(self._file, [entry for each in self._unsaved for entry, _ in each.entries])

    def close(self) -> None:
        self._file.close()

    def record(self, *rolls: Roll) -> int:
        """Log rolls as they land, in the open exchange. Gives the last one's entry number."""
        self.open_exchange = self.open_exchange or self._last_entry + 1
        self._commit(rolls, self.open_exchange)
        return self._last_entry

    def withdraw(self, entry: int) -> None:
        self._commit([Withdrawn(entry)], self.open_exchange)

    def cancel(self) -> None:
        """Close the open exchange. Its rolls stay in the log, and nothing is spent."""
        if exchange := self.open_exchange:
            self.open_exchange = None
            self._commit([Cancelled(exchange)], exchange)

    def perform(self, action: Action, *, aside: bool = False) -> Draft:
        """Make one step of `action` and the open exchange; or, if `aside`, leave that open."""
        draft = rehearse(self.state, action)
        writes, events = draft.writes(), [*draft.logged, *draft.effects()]
        if not events:
            return draft
        exchange = self._last_entry + 1
        if not aside:
            exchange, self.open_exchange = self.open_exchange or exchange, None
        before = {key: self.state.records.get(key) for key in writes}
        self._position += 1
        self._commit(events, exchange, writes, Step(exchange, before, writes), draft.next_id)
        return draft

    def undo(self) -> None:
        step = self._step(self._position)
        if step is None:
            raise Refusal(Fault.NOTHING_TO_UNDO)
        self._position -= 1
        self._commit([Undone(step.exchange)], None, step.before)

    def redo(self) -> None:
        step = self._step(self._position + 1)
        if step is None:
            raise Refusal(Fault.NOTHING_TO_REDO)
        self._position += 1
        self._commit([Redone(step.exchange)], None, step.after)

    def would_undo(self) -> Exchange | None:
        step = self._step(self._position)
        return self.log.exchange(step.exchange) if step else None

    def _step(self, number: int) -> Step | None:
        for commit in reversed(self._unsaved):
            if commit.step and commit.position <= number:
                return commit.step if commit.position == number else None
        return self._file.step(number)

    def before(self, exchange: int) -> State:
        """The campaign just before a step that still stands."""
        state = self.state
        for number in range(self._position, 0, -1):
            if step := self._step(number):
                state = state.with_writes(step.before)
                if step.exchange == exchange:
                    return state
        raise Refusal(Fault.NOT_CORRECTABLE)

    def _commit(
        self,
        events: Sequence[Event],
        exchange: int | None,
        writes: Writes | None = None,
        step: Step | None = None,
        next_id: int | None = None,
    ) -> None:
        before, writes = self.state, writes or {}
        exchange = exchange or self._last_entry + 1
        after = before.with_writes(writes, next_id) if writes else before
        entries = self._entries(events, exchange, before, after)
        self._unsaved.append(Commit(entries, writes, after.next_id, self._position, step))
        self.state = after
        self._last_entry += len(events)
        self._flush()
        marked = (event.exchange for event in events if isinstance(event, Mark))
        self._notify(Update(before, writes, (exchange, *marked)))

    def _entries(
        self, events: Iterable[Event], exchange: int, before: State, after: State
    ) -> list[tuple[Entry, str]]:
        # The step that ends a fight belongs to that fight.
        state = after if after.in_fight else before
        now = datetime.now().astimezone().isoformat(timespec="seconds")
        return [
            (
                Entry(
                    number,
                    exchange,
                    now,
                    state.campaign.fight,
                    state.round,
                    event,
                    veil_for(event, before, after, self.is_secret),
                ),
                fold(self._words(state.game, event)),
            )
            for number, event in enumerate(events, self._last_entry + 1)
        ]

    def _flush(self) -> None:
        try:
            self._file.commit(self._unsaved)
        except FileTrouble as trouble:
            self.trouble = trouble
        else:
            self._unsaved, self.trouble = [], None

    def _notify(self, update: Update) -> None:
        for listener in list(self.listeners):
            listener(update)

    def retry(self) -> None:
        """Save what is waiting."""
        try:
            self._file.reconnect(
                self._last_entry - sum(len(each.entries) for each in self._unsaved)
            )
        except FileTrouble as trouble:
            self.trouble = trouble
        else:
            self._flush()
        self._notify(Update(self.state, {}, ()))

    def save_as(self, path: Path) -> None:
        """Go on in a copy, which gets the history and all that is waiting."""
        self._file.copy_to(path)
        old, self._file = self._file, CampaignFile.open(path)
        old.close()
        self._flush()
        self._notify(Update(self.state, {}, ()))
