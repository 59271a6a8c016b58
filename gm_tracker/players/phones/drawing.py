"""The views of one moment, in one language. What all seats share is worked out once."""

from msgspec.structs import replace

from gm_tracker.core.records import Character
from gm_tracker.core.state import State
from gm_tracker.play.flows.asker import Progress
from gm_tracker.play.session import Session
from gm_tracker.players.phones import questions
from gm_tracker.players.phones.own_turn import OwnTurn
from gm_tracker.players.phones.public_log import PublicLog
from gm_tracker.players.phones.view import Card, Gauge, Handles, Sheet, View
from gm_tracker.players.scene import Seen, as_seen, calls, health_name, scene
from gm_tracker.text.games import words_for
from gm_tracker.text.language import _
from gm_tracker.text.rich import join, runs_of
from gm_tracker.text.sheets import dots

_MOST_IN_ORDER = 40


class Drawing:
    def __init__(
        self, session: Session, log: PublicLog, handles: Handles, enemy_health: bool
    ) -> None:
        self._session, self._handles, self._enemy_health = session, handles, enemy_health
        state, exchange = session.state, session.exchange
        self._words, seen = words_for(state.game), scene(state, enemy_health, is_brief=True)
        self._worded = exchange.progress_with(exchange.given) if exchange else Progress()
        self._asked = questions.for_players(state, exchange, self._worded) if exchange else []
        acting = next((at for at, each in enumerate(seen.order) if each.is_acting), 0)
        # From whoever acts, since a phone shows only the first few without scrolling.
        order = (*seen.order[acting:], *seen.order[:acting])[:_MOST_IN_ORDER]
        self._round = _("Round {number}").format(number=seen.round) if seen.round else ""
        self._order, self._party = list(map(self._card, order)), list(map(self._card, seen.party))
        self._log, self._throw = log.latest()

    def _card(self, seen: Seen) -> Card:
        return Card(
            seen.name,
            seen.side,
            seen.portrait,
            [Gauge(self._words.track_name(name), *figures) for name, *figures in seen.tracks],
            ", ".join(seen.states),
            "now" if seen.is_acting else "next" if seen.is_next else "",
            _("Down") if seen.is_down else health_name(seen.health),
        )

    def of_the_table(self, view: View, but: int | None = None) -> View:
        others = (each for each in self._asked if each.player != but)
        return replace(
            view,
            round=self._round,
            order=self._order,
            party=self._party,
            calls=list(calls(self._session.state, others)),
            throw=self._throw,
            log=self._log,
        )

    def of_seat(self, view: View, member: int) -> View:
        session, state, exchange = self._session, self._session.state, self._session.exchange
        own = [each for each in self._asked if each.player == member]
        view = self.of_the_table(view, but=member)
        view.me = self._card(as_seen(state, [member], (), (), self._enemy_health))
        view.sheet = self._sheet(state, state.character(member))
        if exchange and own:
            view.asked = questions.draw(state, exchange, self._worded, own, self._handles)
        elif not (exchange and member in exchange.progress.involved and not exchange.is_secret):
            turn = OwnTurn(state, member, self._handles)
            view.turn = turn.draw(session.declared.get(member), self._enemy_health)
        return view

    def _sheet(self, state: State, character: Character) -> Sheet | None:
        """Without its notes and counters, which are the GM's."""
        sheet, words = character.sheet, self._words
        if sheet is None:
            return None
        parts = words.sheet_parts(sheet, state.campaign.settings)
        sections = (
            *parts.sections,
            (_("Attacks"), join(map(words.attack_text, state.game.attacks(sheet)), "\n")),
            (_("Powers"), ", ".join(each.name for each in state.game.powers(sheet))),
        )
        return Sheet(
            [(each.name, dots(each.dots) if each.dots else each.text) for each in parts.ratings],
            [(title, runs_of(text)) for title, text in sections if text],
        )
