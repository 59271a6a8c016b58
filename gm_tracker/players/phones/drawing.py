"""The views of one moment, in one language. What all seats share is worked out once."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from gm_tracker.core.changes import added_up
from gm_tracker.core.fight.secrets import is_hidden, mentions
from gm_tracker.core.log.events import Changed, ConditionSet
from gm_tracker.core.records import Character
from gm_tracker.core.state import State
from gm_tracker.play.declarations import Ability
from gm_tracker.play.flows.asker import Progress
from gm_tracker.play.session import Session
from gm_tracker.players.phones import questions
from gm_tracker.players.phones.own_turn import OwnTurn
from gm_tracker.players.phones.public_log import PublicLog
from gm_tracker.players.phones.view import Card, Choice, Gauge, Handles, Sheet, Throw, View
from gm_tracker.players.public import seen_conditions
from gm_tracker.players.scene import Seen, as_seen, calls, health_name, scene
from gm_tracker.players.verdict import PublicVerdict, ShownRoll
from gm_tracker.text.effects import condition_name, effects_text
from gm_tracker.text.events import tell
from gm_tracker.text.games import words_for
from gm_tracker.text.language import _
from gm_tracker.text.rich import Tone, join, runs_of, toned
from gm_tracker.text.sheets import dots

_MOST_IN_ORDER, _MOST_ON_TELEVISION, _MOST_THROWS = 40, 8, 3


class Drawing:
    def __init__(
        self, session: Session, log: PublicLog, handles: Handles, enemy_health: bool
    ) -> None:
        self._session, self._handles, self._enemy_health = session, handles, enemy_health
        state, exchange = session.state, session.exchange
        self._words, seen = words_for(state.game), scene(state, enemy_health, is_brief=True)
        self._offering = exchange or session.offering
        is_needed = exchange or any(each.is_players for each in session.offers)
        offering = self._offering if is_needed else None
        self._worded = offering.progress_with(offering.given) if offering else Progress()
        self._asked = questions.for_players(state, exchange, self._worded) if exchange else []
        acting = next((at for at, each in enumerate(seen.order) if each.is_acting), 0)
        # From whoever acts, since a phone shows only the first few without scrolling.
        self._order = (*seen.order[acting:], *seen.order[:acting])
        self._round = _("Round {number}").format(number=seen.round) if seen.round else ""
        self._title = seen.title
        self._picture, self._clues = seen.picture, seen.clues[::-1]
        self._cards = list(map(self._card, self._order[:_MOST_IN_ORDER]))
        self._party = list(map(self._card, seen.party))
        self._log, verdict = log.latest()
        self._verdict = verdict or PublicVerdict()

    def _card(self, seen: Seen) -> Card:
        return Card(
            seen.name,
            seen.side,
            seen.portrait,
            [
                Gauge(self._words.track_name(name), current, full, () if at else seen.boxes)
                for at, (name, current, full) in enumerate(seen.tracks)
            ],
            ", ".join(seen.states),
            "now" if seen.is_acting else "next" if seen.is_next else "",
            _("Down") if seen.is_down else health_name(seen.health),
        )

    def _of_the_table(self, view: View, member: int | None, rolls: Sequence[ShownRoll]) -> View:
        most = _MOST_IN_ORDER if member else _MOST_ON_TELEVISION
        left_out = len(self._order) - most
        others = (each for each in self._asked if each.player != member)
        return replace(
            view,
            round=join([self._round, self._title]),
            order=self._cards[:most],
            more=_("…and {count} more").format(count=left_out) if left_out > 0 else "",
            party=self._party,
            calls=list(calls(self._session.state, others)),
            verdict=runs_of(self._verdict.headline),
            throws=[Throw(runs_of(each.title), each.dice, runs_of(each.result)) for each in rolls],
            log=self._log,
            picture=self._picture,
            clues=self._clues,
        )

    def of_the_screen(self, view: View) -> View:
        view = self._of_the_table(view, None, self._verdict.rolls[-_MOST_THROWS:])
        shown = (runs_of(toned(self._round, Tone.ACCENT)), view.verdict)
        view.log = [each for each in view.log if each.headline not in shown]
        return view

    def of_seat(self, view: View, member: int) -> View:
        session, state, exchange = self._session, self._session.state, self._session.exchange
        own = [each for each in self._asked if each.player == member]
        rolls = self._verdict.rolls
        mine = [each for each in rolls if each.roller == member]
        others = [each for each in rolls if each.roller != member]
        view = self._of_the_table(view, member, [*mine[-2:], *others[-1:]])
        view.verdict = runs_of(join([self._verdict.headline, *self._came_of_it(member)]))
        if member in state.present and is_hidden(state, member):
            view.standing = _("Your character is hidden. Tell the GM your rolls aloud.")
        view.me = self._card(as_seen(state, [member], (), (), self._enemy_health))
        view.sheet = self._sheet(state, state.character(member))
        if exchange and own:
            view.asked = questions.draw(state, exchange, self._worded, own, self._handles)
            return view
        offers = questions.offers_to(member, self._offering, self._worded) if self._offering else ()
        offered = [
            Ability(questions.offer_label(state, self._worded, each), each.key) for each in offers
        ]
        if member not in session.declared:
            view.offers = [Choice(self._handles("offer", each.what), each.name) for each in offered]
        involved = exchange.progress.involved if exchange and not exchange.is_secret else ()
        if not any(each in state.present and state.played_by(each) == member for each in involved):
            turn = OwnTurn(state, member, self._handles)
            declared, cancelled = session.declared.get(member), session.cancelled_words(member)
            view.turn = turn.draw(declared, offered, self._enemy_health, cancelled)
        return view

    def _came_of_it(self, member: int) -> Iterator[str]:
        """Word what the last roll did to that character, and whom else it felled."""
        changes = self._verdict.changes
        own = [each for each in changes if isinstance(each, Changed) and each.who.id == member]
        yield from (tell(self._words, each).brief for each in added_up(own))
        for each in changes:
            if isinstance(each, ConditionSet) and member in (who.id for who in mentions(each)):
                yield tell(self._words, each).headline
        yield from (fall for fallen, fall in self._verdict.falls.items() if fallen != member)

    def _sheet(self, state: State, character: Character) -> Sheet | None:
        """Without its notes and counters, which are the GM's."""
        sheet, words = character.sheet, self._words
        if sheet is None:
            return None
        parts = words.sheet_parts(sheet, state.campaign.settings)
        borne = seen_conditions(state, character.id)
        sections = (
            *((condition_name(words, each), effects_text(words, each.effects)) for each in borne),
            *parts.sections,
            (_("Attacks"), join(map(words.attack_text, state.game.attacks(sheet)), "\n")),
            (_("Powers"), ", ".join(each.name for each in state.game.powers(sheet))),
        )
        return Sheet(
            [(each.name, dots(each.dots) if each.dots else each.text) for each in parts.ratings],
            [(title, runs_of(text)) for title, text in sections if text],
        )
