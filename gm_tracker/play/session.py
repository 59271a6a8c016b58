"""An open campaign: its history, and the exchange that is being played."""

from collections.abc import Callable, Iterator, Mapping
from itertools import islice

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight import turns
from gm_tracker.core.game import Game
from gm_tracker.core.log.events import Event, GroupCheck, Volley
from gm_tracker.core.log.exchanges import Exchange, kind_of
from gm_tracker.play.commands.base import Command
from gm_tracker.play.commands.cast import conceal
from gm_tracker.play.commands.rolls import MakeCheck
from gm_tracker.play.commands.running import Aside, Played, Run
from gm_tracker.play.declarations import Ability, Declaration, Offered
from gm_tracker.play.exchange.answers import AnswerKind, GivenAnswer
from gm_tracker.play.exchange.correction import AskAnew, Correction, Watcher, unseen
from gm_tracker.play.exchange.open_exchange import OpenExchange
from gm_tracker.play.exchange.second_try import Resumed, SecondTry
from gm_tracker.play.exchange.switches import reached_by
from gm_tracker.play.flows.asker import Answers, Suggestions
from gm_tracker.play.flows.description import as_declared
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


class Session(History):
    """One exchange is open at a time. Any other step, undo or redo cancels it."""

    def __init__(self, file: CampaignFile, words: Callable[[Game, Event], str]) -> None:
        super().__init__(file, words)
        self._exchange: OpenExchange | None = None
        self._ended: OpenExchange | None = None
        self._called: tuple[object, Answers] = (None, {})
        """The initiative that was called for one round stays, so that nobody is asked twice."""
        self.watch_replay: Watcher = unseen
        self.on_phones: frozenset[int] = frozenset()
        """The characters whose players can answer for themselves right now."""
        self.declared: dict[int, Declaration] = {}
        """These are by the character of the player who sent each."""
        self.lapsed: dict[int, Declaration] = {}
        """These cannot be played now. One comes back if the GM mends what made it lapse."""
        self.taken_up: tuple[Declaration, OpenExchange | None] | None = None
        self.refused: Declaration | None = None

    @property
    def exchange(self) -> OpenExchange | None:
        return self._exchange if self._exchange and self._exchange.is_open else None

    def begin(self, command: Command, suggestions: Suggestions | None = None) -> OpenExchange:
        """A command that asks nothing has made its step when this returns."""
        exchange = self._exchange_for(Played(command))
        exchange.suggestions = suggestions or exchange.suggestions
        declared = next((each for each in self.declarations if each.is_like(command)), None)
        if declared:
            exchange.remark = as_declared(declared.description)
            exchange.suggestions = Suggestions(declared.targets)
        self._start(exchange)
        if declared:
            self._settle(declared, exchange)
        return exchange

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
        for offered in filter(None, (each.offered for each in self.declared.values())):
            self._renew(offered)
        self._ended, exchange, self._exchange = self._offering(), self._exchange, None
        if exchange is None:
            return
        exchange.cancel()
        alone = {key for key, roll in exchange.progress.rolls.items() if roll.stands_alone}
        if alone and not isinstance(exchange, Correction):
            given = (each for each in exchange.given if each.kind is AnswerKind.ANSWER)
            called = {each.key: each.value for each in given if each.key in alone}
            self._called = (self._round, {} if exchange.step else {**exchange.taken_back, **called})

    # What a player has sent.

    def ask_for(self, member: int, offer: Switch, exchange: OpenExchange) -> None:
        """A player wants what that exchange offers, and the GM may play on before granting it."""
        when = (self.state.campaign.fight, self.state.round)
        offered = Offered(offer, exchange, self._as_logged(exchange))
        self.declared[member] = Declaration(
            member, when, Ability(offer.label, offer.key), offered=offered
        )

    def _as_logged(self, exchange: OpenExchange) -> Exchange | None:
        return None if exchange.is_open or exchange.id is None else self.log.exchange(exchange.id)

    def holds(self, declared: Declaration) -> bool:
        offered = declared.offered
        return (offered is None or self._renew(offered)) and declared.holds(self.state)

    def _renew(self, offered: Offered) -> bool:
        """Say whether it stands. It follows its exchange to the end, and through others' tries."""
        logged, latest = offered.logged, self._exchange
        if logged and self.log.exchange(logged.id) == logged:
            return logged.last.fight == self.state.campaign.fight
        is_tried_again = isinstance(latest, Resumed) and latest.first is offered.exchange
        if not (latest and (is_tried_again or latest is offered.exchange)):
            return False
        if latest.is_open:
            return True
        ended = self._offering() if latest.step or is_tried_again else None
        for offer in ended.switches.offers if ended else ():
            if ended and offer.key == offered.switch.key and not (offer.is_on or offer.refusal):
                offered.switch, offered.exchange = offer, ended
                offered.logged = self._as_logged(ended)
                return True
        return False

    def sort_declarations(self) -> None:
        """Set aside those that have lapsed, and bring back those that hold again."""
        taken, exchange = self.taken_up or (None, None)
        if taken and taken.offered and exchange and not (exchange.is_open or exchange.step):
            # Its player has no button left to ask with again.
            self.lapsed[taken.who], self.taken_up = taken, None
        every, self.declared, self.lapsed = self.lapsed | self.declared, {}, {}
        for member, each in every.items():
            if each.offered and each.offered.is_granted:
                self.taken_up = (each, each.offered.exchange)
            else:
                (self.declared if self.holds(each) else self.lapsed)[member] = each

    @property
    def waiting(self) -> list[Declaration]:
        return list(filter(self.holds, self.declared.values()))

    @property
    def declarations(self) -> list[Declaration]:
        """Give those that can be taken up now, and first those that would lapse soonest."""
        acting = turns.acting(self.state) if self.declared else ()
        due = (each for each in self.waiting if not each.ability.needs_turn or each.who in acting)
        return sorted(due, key=lambda e: (isinstance(e.ability.what, Command), e.who not in acting))

    @property
    def declaration(self) -> Declaration | None:
        return next(iter(self.declarations), None)

    def _waiting_declaration(self) -> Declaration:
        if self.declaration is None:
            raise Refusal(Fault.NOTHING_DECLARED)
        return self.declaration

    def _settle(self, declared: Declaration, exchange: OpenExchange | None) -> None:
        self.taken_up = (declared, exchange)
        self._forget(declared)

    def cancelled_words(self, member: int) -> str:
        """Give that player's description, if the GM has taken it up this round and cancelled."""
        declared, exchange = self.taken_up or (None, None)
        if not (declared and exchange) or exchange.is_open or exchange.step:
            return ""
        state, who = self.state, declared.who
        is_now = declared.when == (state.campaign.fight, state.round) and state.is_present(who)
        return declared.description if is_now and state.played_by(who) == member else ""

    def _forget(self, declared: Declaration) -> None:
        self.declared = {by: each for by, each in self.declared.items() if each is not declared}

    def refuse_declaration(self) -> None:
        self.refused = self._waiting_declaration()
        self._forget(self.refused)

    def take_up_declaration(self) -> OpenExchange | None:
        declared = self._waiting_declaration()
        what, exchange = declared.ability.what, None
        if isinstance(what, Command):
            exchange = self._exchange_for(Played(what))
            exchange.given = [GivenAnswer(*each) for each in declared.answers(self.state).items()]
            exchange.remark = as_declared(declared.description)
            self._start(exchange)
        elif offered := declared.offered:
            exchange = self._try_again(offered.exchange, offered.switch)
        self._settle(declared, exchange)
        return exchange

    def conclude(
        self, run: Run, is_secret: bool, portraits: Mapping[str, bytes] = {}
    ) -> int | None:
        """A check answers the requests for one of all who make it, however the GM began it."""
        if isinstance(run.played.command, MakeCheck):
            for each in list(self.declared.values()):
                if isinstance(each.ability.what, MakeCheck) and each.who in run.progress.involved:
                    self._forget(each)
        return super().conclude(run, is_secret, portraits)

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
        again.suggestions, again.must_be_secret = ended.suggestions, ended.is_secret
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
            ended.must_be_secret = True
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
