"""An open campaign: its history, and the exchange that is being played."""

from collections.abc import Callable, Iterator
from itertools import count, islice
from typing import TYPE_CHECKING

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight import turns
from gm_tracker.core.game import Game
from gm_tracker.core.log.events import Event, GroupCheck, Volley
from gm_tracker.core.log.exchanges import Exchange, Standing, kind_of
from gm_tracker.core.progress import Reporter, unwatched
from gm_tracker.core.state import Action, Draft
from gm_tracker.play.declarations import Declaration
from gm_tracker.play.exchange.answers import AnswerKind, GivenAnswer
from gm_tracker.play.exchange.open_exchange import OpenExchange
from gm_tracker.play.exchange.replays import Correction, SecondTry
from gm_tracker.play.flows.asker import Flow
from gm_tracker.play.flows.attacks import DESCRIPTION
from gm_tracker.play.history import History
from gm_tracker.play.questions.adjustments import Switch
from gm_tracker.play.questions.dice import Landed
from gm_tracker.storage.campaign_file import CampaignFile
from gm_tracker.storage.log_reader import LogFilter

if TYPE_CHECKING:  # Loaded on use, so that a launch does not wait for it.
    from gm_tracker.play.corrections import Replay

_RECENT_ENTRIES = 2000


class Session(History):
    """One exchange is open at a time. Any other step, undo or redo cancels it."""

    def __init__(self, file: CampaignFile, words: Callable[[Game, Event], str]) -> None:
        super().__init__(file, words)
        self._ids = count(1)
        self._exchange: OpenExchange | None = None
        self._ended: OpenExchange | None = None
        self._called: dict[str, Landed] = {}
        self.on_phones: frozenset[int] = frozenset()
        """The characters whose players can answer for themselves right now."""
        self.declared: dict[int, Declaration] = {}

    @property
    def exchange(self) -> OpenExchange | None:
        return self._exchange if self._exchange and self._exchange.is_open else None

    def begin(self, flow: Flow) -> OpenExchange:
        self._close_exchange()
        return self._start(OpenExchange(self, self._ids, flow, self._called))

    @property
    def declaration(self) -> Declaration | None:
        """That of someone whose turn it is."""
        acting = turns.acting(self.state) if self.declared else ()
        made = (self.declared[each] for each in acting if each in self.declared)
        return next((each for each in made if each.holds(self.state)), None)

    def take_up_declaration(self) -> OpenExchange:
        declared = self.declaration
        if declared is None:
            raise Refusal(Fault.NOTHING_DECLARED)
        self._close_exchange()
        exchange = OpenExchange(self, self._ids, declared.flow(self.state), self._called)
        exchange.given = [GivenAnswer(*each) for each in declared.answers.items()]
        exchange.remark = {DESCRIPTION: declared.description}
        self._start(exchange)
        del self.declared[declared.who]
        return exchange

    def correct(self, exchange: Exchange | None, progress: Reporter = unwatched) -> OpenExchange:
        from gm_tracker.play.corrections import correcting

        return self._replay(correcting(self, exchange, progress))

    def strike_out(self, exchange: Exchange | None, progress: Reporter = unwatched) -> OpenExchange:
        from gm_tracker.play.corrections import striking_out

        return self._replay(striking_out(self, exchange, progress))

    def _replay(self, replay: "Replay") -> OpenExchange:
        self._close_exchange()
        correction = Correction(self, self._ids, replay.flow, replay.earlier, replay.past)
        correction.is_secret = replay.is_secret
        return self._start(correction)

    def _start(self, exchange: OpenExchange) -> OpenExchange:
        exchange.start()
        self._exchange = exchange
        return exchange

    def _close_exchange(self) -> None:
        """Cancel the exchange that is open, and note what the last one leaves behind."""
        self._ended, exchange, self._exchange = self._offering(), self._exchange, None
        if exchange is None:
            return
        exchange.cancel()
        # Initiative that was called stays in its form, so that nobody is asked twice.
        rolls = exchange.progress.rolls
        if exchange.step is None:
            self._called |= {
                each.key: each.value
                for each in exchange.given
                if each.kind is AnswerKind.ANSWER
                and each.key in rolls
                and rolls[each.key].stands_alone
            }
        elif any(roll.stands_alone for roll in rolls.values()):
            self._called = {}

    def _offering(self) -> OpenExchange | None:
        """The exchange that made the last step, unless a roll has landed since."""
        latest = self._exchange
        if latest is None:
            return self._ended
        if latest.step is not None:
            return None if isinstance(latest, Correction) else latest
        return None if latest.has_logged else self._ended

    @property
    def offers(self) -> list[Switch]:
        """What can still be done about the last exchange, such as spending Karma."""
        ended = self._offering()
        is_taken_up = isinstance(self.exchange, SecondTry)
        return ended.offers if ended and not is_taken_up else []

    @property
    def follows_lone_roll(self) -> bool:
        """Whether the last step was one combatant's roll, and nothing has happened since."""
        ended = self._offering()
        logged = ended.step.logged if ended and ended.step and self.offers else []
        return bool(logged) and not isinstance(logged[0], Volley | GroupCheck)

    def offer_for(self, hotkey: str) -> Switch | None:
        ended = self._offering()
        return ended.offer_for(hotkey) if ended and self.offers else None

    def take_up(self, offer: Switch) -> OpenExchange:
        ended = self._offering()
        if ended is None or offer not in self.offers:
            raise Refusal(Fault.NO_LONGER_ASKED)
        if offer.refusal:
            raise offer.refusal
        self._close_exchange()
        second = self._exchange = SecondTry(self, self._ids, ended)
        second.take_up(offer)
        return second

    def reword_offers(self) -> None:
        if ended := self._offering():
            ended.reword()

    def drop_offers(self) -> None:
        self._close_exchange()
        self._ended = None

    def keep_secret(self, exchange: int) -> None:
        super().keep_secret(exchange)
        if (ended := self._offering()) and exchange == next(self.steps_back()).exchange:
            ended.is_secret = True

    def perform(self, action: Action) -> Draft:
        """A step that asks nothing."""
        self._close_exchange()
        ended, self._ended = self._ended, None
        try:
            return self.conclude(action)
        except Refusal:
            self._ended = ended
            raise

    def undo(self) -> None:
        self.drop_offers()
        super().undo()

    def redo(self) -> None:
        self.drop_offers()
        super().redo()

    def recent(self, kinds: tuple[type[Event], ...], most: int) -> Iterator[Exchange]:
        """Of the `most` latest exchanges with such an event, those that stand, newest first."""
        wanted = LogFilter(
            kinds=tuple(map(kind_of, kinds)), since=self.last_entry - _RECENT_ENTRIES
        )
        latest = islice(self.log.newest_first(wanted), most)
        return (each for each in latest if each.standing is Standing.DONE)
