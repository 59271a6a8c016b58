"""The exchange that is being played, corrections, and what the last exchange still offers."""

from collections.abc import Callable, Iterator, Mapping
from itertools import islice

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.game import Game
from gm_tracker.core.log.events import Event, GroupCheck, Volley
from gm_tracker.core.log.exchanges import Exchange, kind_of
from gm_tracker.play.commands.base import Command
from gm_tracker.play.commands.cast import conceal
from gm_tracker.play.commands.running import Aside, Played
from gm_tracker.play.exchange.answers import AnswerKind
from gm_tracker.play.exchange.correction import AskAnew, Correction, Watcher, unseen
from gm_tracker.play.exchange.open_exchange import OpenExchange
from gm_tracker.play.exchange.second_try import Resumed, SecondTry
from gm_tracker.play.exchange.switches import reached_by
from gm_tracker.play.flows.asker import Answers, Suggestions
from gm_tracker.play.history import History
from gm_tracker.play.questions.adjustments import Switch
from gm_tracker.play.questions.dice import Landed
from gm_tracker.play.questions.keys import lines_of
from gm_tracker.play.replay import Replay
from gm_tracker.storage.campaign_file import CampaignFile
from gm_tracker.storage.log_reader import LogFilter

_RECENT_ENTRIES = 2000
_JUST_NOW = 3
"""So many steps, since a newcomer's initiative follows its arrival."""


class Proceedings(History):
    """One exchange is open at a time. Any other step, undo or redo cancels it."""

    def __init__(self, file: CampaignFile, words: Callable[[Game, Event], str]) -> None:
        super().__init__(file, words)
        self._exchange: OpenExchange | None = None
        self._ended: OpenExchange | None = None
        self._called: tuple[object, Answers] = (None, {})
        """The initiative that was called for one round stays, so that nobody is asked twice."""
        self.watch_replay: Watcher = unseen

    @property
    def exchange(self) -> OpenExchange | None:
        return self._exchange if self._exchange and self._exchange.is_open else None

    def perform(
        self, command: Command, aside: Aside | None = None, portraits: Mapping[str, bytes] = {}
    ) -> None:
        """This is for a command that asks nothing. `portraits` are the pictures that it names."""
        exchange = self._exchange_for(Played(command, aside=aside))
        exchange.portraits = portraits
        self._start(exchange)

    def _exchange_for(self, played: Played[Command]) -> OpenExchange:
        self._close_exchange()
        exchange, (when, called) = OpenExchange(self, played), self._called
        exchange.taken_back = called if when == self._round else {}
        return exchange

    @property
    def _round(self) -> object:
        return self.state.campaign.fight, self.state.round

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
        alone = {key for key, roll in exchange.progress.rolls.items() if roll.stands_alone}
        if alone and not isinstance(exchange, Correction):
            given = (each for each in exchange.given if each.kind is AnswerKind.ANSWER)
            called = {each.key: each.value for each in given if each.key in alone}
            self._called = (self._round, {} if exchange.step else {**exchange.taken_back, **called})

    @property
    def offering(self) -> OpenExchange | None:
        """Give the exchange whose `offers` stand."""
        return self._offering() if self.offers else None

    # Corrections. Each gives None if the GM cancels while the later steps are being read.

    def correct(
        self,
        exchange: Exchange | None,
        ask_anew: AskAnew | None = None,
        suggestions: Suggestions | None = None,
    ) -> Correction | None:
        if correction := self._correction_of(exchange):
            correction.ask_anew = ask_anew or correction.ask_anew
            correction.suggestions = suggestions or correction.suggestions
            self._start(correction)
        return correction

    def strike_out(self, exchange: Exchange | None) -> Correction | None:
        if exchange and exchange.is_correction:
            raise Refusal(Fault.IS_A_CORRECTION)
        if correction := self._correction_of(exchange):
            correction.strike_out()
            self._exchange = correction
        return correction

    def _correction_of(self, chosen: Exchange | None) -> Correction | None:
        exchange = chosen and self.log.exchange(chosen.id)
        if exchange and exchange.subject and exchange.can_be_corrected:
            exchange = self.log.exchange(exchange.subject.id)
        if exchange is None or not exchange.can_be_corrected:
            raise Refusal(Fault.NOT_CORRECTABLE)
        self._close_exchange()
        made: list[Replay] = []
        self.watch_replay(lambda report: made.append(Replay(self, exchange.id, report)))
        return Correction(self, made[0], self.watch_replay) if made else None

    # What the last exchange still offers.

    def _offering(self) -> OpenExchange | None:
        """Give the exchange that made the last roll's step, if only the turn has passed since."""
        latest = self._exchange
        if latest is None:
            return self._ended
        if latest.step is None or latest.id is None:
            is_given_up = isinstance(latest, SecondTry) and not latest.is_open
            return self._ended if is_given_up or not latest.has_logged else None
        if isinstance(latest, Correction):
            return latest.try_made
        return self._ended if latest.step.passed and not latest.has_logged else latest

    def _is_late(self, ended: OpenExchange) -> bool:
        return self.last_step is None or self.last_step.exchange != ended.id

    @property
    def offers(self) -> list[Switch]:
        """These can still be used on the last exchange, as Karma can."""
        ended = self._offering()
        if ended is None or isinstance(self.exchange, Resumed) or not ended.switches.offers:
            return []
        is_late = self._is_late(ended)
        return [each for each in ended.switches.offers if each.outlasts_turn or not is_late]

    @property
    def spare_throws(self) -> int:
        """This many throws may have been typed ahead for the last step, and not been needed."""
        ended = self._offering()
        if ended is None or self._is_late(ended):
            return 0
        if _is_of_several(ended):
            return sum(each.roll is None for each in ended.progress.lines.values())
        return int(bool(self.offers and ended.progress.targets))

    def reopen_last_page(self) -> OpenExchange | None:
        """Undo the rolls by several that have just ended, and offer their last dice as defaults."""
        ended = self._offering()
        if ended is None or self._is_late(ended) or not _is_of_several(ended):
            return None
        lines = ended.progress.lines
        page = max(each.page for each in lines.values())
        last = {name for name, each in lines.items() if each.page == page}
        thrown = {
            each.key: each.value
            for each in ended.given
            if isinstance(each.value, Landed) and not last.isdisjoint(lines_of(each.key))
        }
        self.undo()
        again = OpenExchange(self, ended.played)
        again.given = [each for each in ended.given if each.key not in thrown]
        again.taken_back, again.remark = thrown, ended.remark
        again.suggestions, again.stays_secret = ended.suggestions, ended.is_secret
        return self._start(again)

    def offer_for(self, hotkey: str) -> Switch | None:
        return reached_by(self.offers, hotkey)

    def take_up(self, offer: Switch) -> OpenExchange | None:
        ended = self._offering()
        if ended is None or ended.id is None or offer not in self.offers:
            raise Refusal(Fault.NO_LONGER_ASKED)
        if offer.refusal:
            raise offer.refusal
        return self._try_again(ended, offer)

    def _try_again(self, ended: OpenExchange, offer: Switch) -> OpenExchange | None:
        """Once the turn has passed, this is a correction."""
        assert ended.id is not None
        self._close_exchange()
        is_late = self._is_late(ended)
        again = (
            self._correction_of(self.log.exchange(ended.id)) if is_late else SecondTry(self, ended)
        )
        if again:
            self._exchange = again
            again.take_up(ended, offer)
        return again

    def reword_offers(self) -> None:
        if ended := self._offering():
            ended.progress = ended.progress_with(ended.given)
            ended.switches.follow()

    def drop_offers(self) -> None:
        self._close_exchange()
        self._ended = None

    def keep_secret(self, exchange: int) -> None:
        super().keep_secret(exchange)
        if (ended := self._offering()) and exchange == ended.id:
            ended.stays_secret = True
        if concealment := self._concealment(exchange):
            self.perform(concealment)

    def last_in_sight(self, after: int) -> int | None:
        """Give the latest exchange `after` that one to have left players something to see."""
        recent = (step.exchange for step in islice(self.steps_back(), _JUST_NOW))
        return next((each for each in recent if each > after and self._concealment(each)), None)

    def _concealment(self, exchange: int) -> Command | None:
        found = self.log.exchange(exchange)
        return conceal(self.state, found.events, self.last_entry) if found.is_in_story else None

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
        return (each for each in latest if each.is_in_story)


def _is_of_several(ended: OpenExchange) -> bool:
    logged = ended.step.logged if ended.step else []
    is_one_roll_each = bool(logged) and isinstance(logged[0], Volley | GroupCheck)
    pages = [each.page for each in ended.progress.lines.values()]
    return bool(pages) and (is_one_roll_each or pages.count(max(pages)) > 1)
