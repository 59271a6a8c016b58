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
from gm_tracker.players.phones import messages, playing
from gm_tracker.players.phones.drawing import Drawing
from gm_tracker.players.phones.messages import Message
from gm_tracker.players.phones.news import Item, News, item
from gm_tracker.players.phones.public_log import PublicLog
from gm_tracker.players.phones.seats import Seat, Seating, phone_of, tag_of
from gm_tracker.players.phones.view import Choice, Handles, View
from gm_tracker.players.phones.words import page_words, spoken
from gm_tracker.text import language
from gm_tracker.text.language import N_, _
from gm_tracker.text.rich import Rich

_SHORTEST_TOKEN = 16
_OTHER_CAMPAIGN = N_("The GM has opened another campaign. Check that your seat is the right one.")
_DROPPED = N_("You no longer have a seat. Ask for one again.")
_FORGOTTEN = N_("Your request is no longer waiting. Ask again if it was not played.")
_TURNED_AWAY = N_("The GM has not given you that seat. Ask for another.")


@dataclass
class _Visitor:
    """One connection."""

    token: str
    language: str
    secret: str
    """The one that it came with, if any."""
    heard: int = 0
    refusal: str = ""
    seat: Seat | None = None
    """It had this one when it was last shown anything."""
    news: Item | None = None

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
        self._news: News | None = None
        self.is_off = False
        self._handles = Handles()
        self._visitors: dict[Hashable, _Visitor] = {}
        self.portraits: set[str] = set()
        """Those that the last views show."""

    def follow(self, session: Session | None) -> None:
        if session is self._session:
            return
        if self._session and self._log and self._news:
            for follower in (self._log, self._news):
                self._session.listeners.remove(follower.follow)
            self._session.on_phones, self._session.declared = frozenset(), {}
        self._session, self._handles = session, Handles()
        self._log, self._news = (PublicLog(session), News(session)) if session else (None, None)
        self.seating.open(session.identity if session else "")
        if session and self._log and self._news:
            session.listeners += [self._log.follow, self._news.follow]
        for visitor in self._visitors.values():
            visitor.seat, visitor.news = None, item(_OTHER_CAMPAIGN) if session else None

    def is_connected(self, phone: str) -> bool:
        return any(each.phone == phone for each in self._visitors.values())

    def seats(self) -> dict[str, Seat]:
        """Less those of characters who have left the party, which an undo may bring back."""
        able = {None, *(each.id for each in self.characters())} if self._session else set()
        return {phone: seat for phone, seat in self.seating.seats.items() if seat.character in able}

    def is_taken(self, character: int | None, but: str = "") -> bool:
        others = (seat for phone, seat in self.seating.seats.items() if phone != but)
        return bool(character) and any(e.is_admitted and e.character == character for e in others)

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
                self._visitors[link] = visitor = _greeted(message, secret)
                seat, session = self.seats().get(visitor.phone), self._session
                if (
                    message.had_asked
                    and seat
                    and session
                    and seat.character not in session.declared
                ):
                    visitor.news = item(_FORGOTTEN)
            return
        visitor.heard, visitor.refusal, visitor.news = visitor.heard + 1, "", None
        if self._news:
            self._news.catch_up()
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
                visitor.seat = None
            case messages.Knock(name=name) if session and seat is None:
                self.seating.ask(
                    visitor.phone, self._seat_called(clean_name(name)) if name else Seat()
                )
            case messages.Sit(seat=key) if seat is None and self._is_inside(visitor):
                offered = {self._handles("seat", each): each for each, _name in self._offered()}
                if key not in offered:
                    raise Refusal(Fault.NO_LONGER_ASKED)
                self.seating.ask(visitor.phone, Seat(offered[key]))
            case messages.Hello() | messages.Knock() | messages.Sit():
                raise Refusal(Fault.NO_LONGER_ASKED)
            case _:
                if not (session and member and self._news):
                    raise Refusal(Fault.NO_LONGER_ASKED)
                answered = playing.obey(session, member, self._handles, message, hold)
                self._news.acted(member, answered)
                self._news.catch_up()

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
        if self._news:
            self._news.catch_up()
        for link, visitor in self._visitors.items():
            seat = seats.get(visitor.phone)
            if visitor.seat and seat is None and self._session:
                visitor.news = item(_DROPPED if visitor.seat.is_admitted else _TURNED_AWAY)
            visitor.seat = seat
            with language.speaking(visitor.language):
                view = self._view(visitor, seat, drawings)
            self.portraits.update(
                each.portrait for each in (*view.order, *view.party, view.me) if each
            )
            self.portraits.add(view.picture)
            seated.update([seat.character] if seat and seat.character and view.me else ())
            posts[link] = Post(
                msgspec.json.encode(view, enc_hook=_plain), view.stage in ("seated", "screen")
            )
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
            phone=_("Phone {tag}").format(tag=tag_of(visitor.phone)) if seat else "",
        )
        member = seat.character if seat and seat.is_admitted and self._is_inside(visitor) else None
        if news := (self._news and member and self._news.items.get(member)) or visitor.news:
            view.news = Choice(self._handles("news", news.number), _(news.sentence))
        elif seat and self._is_inside(visitor) and self.is_taken(seat.character, but=visitor.phone):
            taken = _("Another phone has this character too. If that is wrong, tell the GM.")
            view.news = Choice(self._handles("taken", seat.character), taken)
        if self.is_off or session is None or self._log is None:
            view.stage = "off" if self.is_off else "closed"
        elif seat is None and self._is_inside(visitor):
            view.stage = "pick"
            view.seats = [
                Choice(
                    self._handles("seat", each),
                    name,
                    _("has a phone already") * self.is_taken(each),
                )
                for each, name in self._offered()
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
                return drawings[code].of_the_screen(view)
            view.stage = "seated"
            return drawings[code].of_seat(view, seat.character)
        return view


def _greeted(hello: messages.Hello, secret: str) -> _Visitor:
    code = spoken(hello.languages, language.current())
    token = hello.token if len(hello.token) >= _SHORTEST_TOKEN else secrets.token_urlsafe(18)
    return _Visitor(token, code, secret, seat=Seat(is_admitted=True) if hello.had_seat else None)


def _plain(text: object) -> str:
    """Where a view has a plain string, emphasis is left out."""
    assert isinstance(text, Rich)
    return str(text)
