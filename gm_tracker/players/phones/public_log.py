"""The latest of the public log, worded once for all phones."""

from functools import partial
from itertools import islice
from typing import NamedTuple

from gm_tracker.core.fight import clues
from gm_tracker.core.fight.secrets import mentions
from gm_tracker.core.fight.true_names import behind_aliases
from gm_tracker.play.history import History, Update
from gm_tracker.players import public
from gm_tracker.players.phones.view import Entry
from gm_tracker.players.verdict import PublicVerdict, verdict_for_players
from gm_tracker.players.working import at_most_own_rolls, tell_publicly
from gm_tracker.storage.log_reader import LogFilter
from gm_tracker.text import language
from gm_tracker.text.log import passage
from gm_tracker.text.rich import join, runs_of

_SHOWN, _LOOKED_AT = 12, 150


class _Item(NamedTuple):
    entry: Entry
    verdict: PublicVerdict | None
    mentioned: frozenset[int]


class PublicLog:
    def __init__(self, history: History) -> None:
        self._history = history
        self._items: dict[int, dict[str, _Item | None]] = {}
        """By exchange, then by language."""
        self._known_as: object = None

    def follow(self, update: Update) -> None:
        if len(update.exchanges) > 1:  # A correction, or its undoing, may reach any earlier step.
            self._items.clear()
        for number in update.exchanges:
            self._items.pop(number, None)

    def latest(self) -> tuple[list[Entry], PublicVerdict | None]:
        """The newest first, and the last dice. Whoever has been hidden since is in neither."""
        history, state = self._history, self._history.state
        everyone = state.characters(state.present)
        seen = [(each.id, each.alias, each.side) for each in everyone]
        hidden = set(state.hidden)
        known_as = (seen, hidden, behind_aliases(state).covers, state.campaign, clues.found(state))
        if known_as != self._known_as:
            self._known_as, self._items = known_as, {}
        numbers = history.log.newest(LogFilter(), None, _LOOKED_AT)
        self._items = {number: self._items.get(number, {}) for number in numbers}
        items = list(islice(filter(None, map(self._item, numbers)), _SHOWN))
        last = next((each.verdict for each in items if each.verdict), None)
        verdict = last if last and last.still_stands(state) else None
        return [each.entry for each in items if not each.mentioned & hidden], verdict

    def _item(self, number: int) -> _Item | None:
        worded, code = self._items[number], language.current()
        if code not in worded:
            worded[code] = self._word(number)
        return worded[code]

    def _word(self, number: int) -> _Item | None:
        state = at_most_own_rolls(self._history.state)
        exchange = public.for_players(state, self._history.log.exchange(number))
        if exchange is None:
            return None
        told = passage(state.game, exchange, is_open=True, teller=partial(tell_publicly, state))
        detail = join([told.gist, told.description], "\n")
        mentioned = frozenset(who.id for who in mentions(tuple(exchange.events)))
        return _Item(
            Entry(runs_of(told.headline.text), runs_of(detail)),
            verdict_for_players(state, exchange),
            mentioned,
        )
