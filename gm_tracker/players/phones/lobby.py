"""The phones at one table: what each may say, and what each is shown. It knows no socket."""

import secrets
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import msgspec

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight.public_names import public_name
from gm_tracker.core.fight.secrets import is_hidden
from gm_tracker.core.records import Character
from gm_tracker.core.typed.names import clean_name, fold
from gm_tracker.play.session import Session
from gm_tracker.players.phones import messages, questions
from gm_tracker.players.phones.drawing import Drawing
from gm_tracker.players.phones.messages import Message
from gm_tracker.players.phones.own_turn import OwnTurn
from gm_tracker.players.phones.public_log import PublicLog
from gm_tracker.players.phones.seats import Seat, Seating, phone_of
from gm_tracker.players.phones.view import Choice, Handles, View
from gm_tracker.players.phones.words import page_words
from gm_tracker.text import language
from gm_tracker.text.language import N_, _

_SHORTEST_TOKEN = 16


@dataclass
class _Visitor:
    """One connection."""

    token: str
    language: str
    secret: str
    """The one that it came with, if any."""
    heard: int = 0
    refusal: str = ""

    @property
    def phone(self) -> str:
        return phone_of(self.token)


class Post(NamedTuple):
    data: bytes
    is_admitted: bool


class Lobby:
    def __init__(self, seating: Seating) -> None:
        self.seating = seating
        self.enemy_health = True
        self._session: Session | None = None
        self._log: PublicLog | None = None
        self._handles = Handles()
        self._visitors: dict[Hashable, _Visitor] = {}
        self.portraits: set[str] = set()
        """Those that the last views show."""

    def follow(self, session: Session | None) -> None:
        if session is self._session:
            return
        if self._session and self._log:
            self._session.listeners.remove(self._log.follow)
            self._session.on_phones, self._session.declared = frozenset(), {}
        self._session, self._log, self._handles = (
            session,
            PublicLog(session) if session else None,
            Handles(),
        )
        self.seating.open(session.identity if session else "")
        if session and self._log:
            session.listeners.append(self._log.follow)

    def is_connected(self, phone: str) -> bool:
        return any(each.phone == phone for each in self._visitors.values())

    def seats(self) -> dict[str, Seat]:
        """Less those of characters who have left the party, which an undo may bring back."""
        able = {None, *(each.id for each in self.characters())} if self._session else set()
        return {phone: seat for phone, seat in self.seating.seats.items() if seat.character in able}

    def characters(self) -> list[Character]:
        return self._session.state.whole_party if self._session else []

    # What phones say.

    def left(self, link: Hashable) -> None:
        self._visitors.pop(link, None)

    def hear(self, link: Hashable, secret: str, message: Message, hold: bool = False) -> None:
        """With `hold`, an answer that would end an exchange waits for the GM."""
        visitor = self._visitors.get(link)
        if visitor is None:
            if isinstance(message, messages.Hello):
                self._visitors[link] = _greeted(message, secret)
            return
        visitor.heard, visitor.refusal = visitor.heard + 1, ""
        try:
            self._obey(visitor, message, hold)
        except Refusal as refusal:
            # Not `explain`, whose sentences are for the GM and may name anyone.
            is_late = refusal.reason in (Fault.NO_LONGER_ASKED, Fault.ALREADY_ANSWERED)
            visitor.refusal = (
                N_("That is no longer asked.")
                if is_late
                else N_("That does not fit what is asked.")
            )

    def _is_inside(self, visitor: _Visitor) -> bool:
        return visitor.secret == self.seating.secret

    def _obey(self, visitor: _Visitor, message: Message, hold: bool) -> None:
        session, seat = self._session, self.seats().get(visitor.phone)
        member = seat.character if seat and seat.is_admitted and self._is_inside(visitor) else None
        match message:
            case messages.Leave():
                self.seating.drop(visitor.phone)
            case messages.Knock(name=name) if session and seat is None:
                self.seating.ask(visitor.phone, self._seat_called(clean_name(name)))
            case messages.Sit(seat=key) if seat is None and self._is_inside(visitor):
                offered = {self._handles("seat", each): each for each, _name in self._offered()}
                if key not in offered:
                    raise Refusal(Fault.NO_LONGER_ASKED)
                self.seating.ask(visitor.phone, Seat(offered[key]))
            case messages.Declare() if session and member:
                session.declared[member] = OwnTurn(session.state, member, self._handles).declare(
                    message
                )
            case messages.Retract() if session and member:
                session.declared.pop(member, None)
            case messages.Faces() | messages.Throw() | messages.Spend() | messages.Stand() if (
                session and member
            ):
                self._answer(session, member, message, hold)
            case _:
                raise Refusal(Fault.NO_LONGER_ASKED)

    def _answer(self, session: Session, member: int, sent: messages.Answer, hold: bool) -> None:
        exchange = session.exchange
        for each in (
            questions.for_players(session.state, exchange, exchange.progress) if exchange else ()
        ):
            if (
                exchange
                and each.player == member
                and self._handles("question", each.id) == sent.question
            ):
                questions.answer(exchange, each, sent, hold)
                return
        raise Refusal(Fault.NO_LONGER_ASKED)

    def _seat_called(self, name: str) -> Seat:
        named = (
            each.id
            for each in self.characters()
            if fold(name) in (fold(each.name), fold(each.player))
        )
        return Seat(next(named, None), called=name)

    def _offered(self) -> Iterator[tuple[int | None, str]]:
        if self._session:
            state = self._session.state
            for each in self.characters():
                if not is_hidden(state, each.id):
                    yield each.id, public_name(state, each)
            yield None, _("Nobody: show the players’ screen")

    # What phones are shown.

    def views(self) -> dict[Hashable, Post]:
        seats, drawings, posts = self.seats(), dict[str, Drawing](), {}
        self.portraits, seated = set(), set[int]()
        for link, visitor in self._visitors.items():
            seat = seats.get(visitor.phone)
            with language.speaking(visitor.language):
                view = self._view(visitor, seat, drawings)
            self.portraits.update(
                each.portrait for each in (*view.order, *view.party, view.me) if each
            )
            seated.update([seat.character] if seat and seat.character and view.me else ())
            posts[link] = Post(msgspec.json.encode(view), view.stage in ("seated", "screen"))
        self.portraits.discard("")
        if self._session:
            self._session.on_phones = frozenset(seated)
        return posts

    def _view(self, visitor: _Visitor, seat: Seat | None, drawings: dict[str, Drawing]) -> View:
        session, code = self._session, visitor.language
        view = View(
            stage="waiting",
            language=code,
            words=page_words(code),
            token=visitor.token,
            heard=visitor.heard,
            refusal=visitor.refusal and _(visitor.refusal),
        )
        if session is None or self._log is None:
            view.stage = "closed"
        elif seat is None and self._is_inside(visitor):
            view.stage = "pick"
            view.seats = [
                Choice(self._handles("seat", each), name) for each, name in self._offered()
            ]
        elif seat is None:
            view.stage = "knock"
        elif seat.is_admitted and not self._is_inside(visitor):
            view.address = f"/{self.seating.secret}/"
        elif seat.is_admitted:
            if code not in drawings:
                drawings[code] = Drawing(session, self._log, self._handles, self.enemy_health)
            if seat.character is None:
                view.stage = "screen"
                return drawings[code].of_the_table(view)
            view.stage = "seated"
            return drawings[code].of_seat(view, seat.character)
        return view


def _greeted(hello: messages.Hello, secret: str) -> _Visitor:
    wanted = (each[:2].lower() for each in hello.languages)
    code = next((each for each in wanted if each in language.LANGUAGES), language.current())
    token = hello.token if len(hello.token) >= _SHORTEST_TOKEN else secrets.token_urlsafe(18)
    return _Visitor(token, code, secret)
