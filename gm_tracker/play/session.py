"""An open campaign: its proceedings, and what players have asked for from their phones."""

from collections.abc import Callable, Mapping
from itertools import islice

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight import turns
from gm_tracker.core.game import Game
from gm_tracker.core.log.events import Event, Standing
from gm_tracker.core.log.exchanges import Exchange
from gm_tracker.play.commands.base import Command
from gm_tracker.play.commands.rolls import MakeAttack, MakeCheck
from gm_tracker.play.commands.running import Played, Run
from gm_tracker.play.declarations import Ability, Declaration, Offered
from gm_tracker.play.exchange.answers import GivenAnswer
from gm_tracker.play.exchange.open_exchange import OpenExchange
from gm_tracker.play.exchange.second_try import Resumed
from gm_tracker.play.flows.asker import Suggestions
from gm_tracker.play.flows.description import as_declared
from gm_tracker.play.proceedings import Proceedings
from gm_tracker.play.questions.adjustments import Switch
from gm_tracker.storage.campaign_file import CampaignFile

_RECENT = 100


class Session(Proceedings):
    def __init__(self, file: CampaignFile, words: Callable[[Game, Event], str]) -> None:
        super().__init__(file, words)
        self.on_phones: frozenset[int] = frozenset()
        """The characters whose players can answer for themselves right now."""
        self.declared: dict[int, Declaration] = {}
        """These are by the character of the player who sent each."""
        self.lapsed: dict[int, Declaration] = {}
        """These cannot be played now. One comes back if the GM mends what made it lapse."""
        self.taken_up: tuple[Declaration, OpenExchange | None] | None = None
        self.refused: Declaration | None = None

    def begin(self, command: Command, suggestions: Suggestions | None = None) -> OpenExchange:
        """A command that asks nothing has made its step when this returns."""
        declared = next((each for each in self.declarations if each.is_like(command)), None)
        if declared and isinstance(declared.ability.what, MakeAttack):
            command = declared.ability.what  # It has the weapon that the player chose.
        exchange = self._exchange_for(Played(command))
        exchange.suggestions = suggestions or exchange.suggestions
        if declared:
            exchange.remark = as_declared(declared.description)
            exchange.suggestions = Suggestions(declared.targets)
        self._start(exchange)
        if declared:
            self._settle(declared, exchange)
        return exchange

    def _close_exchange(self) -> None:
        for offered in filter(None, (each.offered for each in self.declared.values())):
            self._renew(offered)
        super()._close_exchange()

    def ask_for(self, member: int, offer: Switch, exchange: OpenExchange) -> None:
        """A player wants what that exchange offers, and the GM may play on before granting it."""
        when = (self.state.campaign.fight, self.state.round)
        offered = Offered(offer, exchange)
        self._note_step(offered)
        self.declared[member] = Declaration(
            member, when, Ability(offer.label, offer.key), offered=offered
        )

    def _note_step(self, offered: Offered) -> None:
        if not offered.exchange.is_open and (number := offered.exchange.id):
            offered.logged, offered.command = self.log.exchange(number), self._command_of(number)

    def _command_of(self, exchange: int) -> bytes:
        """Give what a recent step has stored, if it stands."""
        steps = (each for each in islice(self.steps_back(), _RECENT) if each.exchange == exchange)
        return next((bytes(e.command) for e in steps if e.standing is Standing.DONE), b"")

    def _is_answered_alike(self, logged: Exchange, command: bytes) -> bool:
        """The steps are read only for one that has been retold, since each redraw asks this."""
        now = self.log.exchange(logged.id)
        return now == logged or (now.is_in_story and self._command_of(now.id) == command)

    def holds(self, declared: Declaration) -> bool:
        offered = declared.offered
        return (offered is None or self._renew(offered)) and declared.holds(self.state)

    def _renew(self, offered: Offered) -> bool:
        """Say whether it stands. It follows its exchange to the end, and through others' tries."""
        logged, latest = offered.logged, self._exchange
        if logged and self._is_answered_alike(logged, offered.command):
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
                self._note_step(offered)
                return True
        return False

    @property
    def waiting(self) -> list[Declaration]:
        self.sort_declarations()
        return list(self.declared.values())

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
    def declarations(self) -> list[Declaration]:
        """Give those that can be taken up now, and first those that would lapse soonest."""
        waiting = self.waiting
        acting = turns.acting(self.state) if waiting else ()
        due = (each for each in waiting if not each.ability.needs_turn or each.who in acting)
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
