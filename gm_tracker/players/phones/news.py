"""Telling a player what the GM has done about their roll or their request, and what to do next."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple

from msgspec.structs import replace

from gm_tracker.core.fight.secrets import mentions
from gm_tracker.core.log.events import Recurred, Standing, Undone
from gm_tracker.core.records import Character
from gm_tracker.core.state import State
from gm_tracker.play.declarations import Declaration
from gm_tracker.play.exchange.answers import by_key
from gm_tracker.play.exchange.open_exchange import OpenExchange
from gm_tracker.play.history import Update
from gm_tracker.play.questions.adjustments import SecondChance
from gm_tracker.play.questions.base import Question
from gm_tracker.play.questions.dice import DiceQuestion
from gm_tracker.play.questions.keys import Key
from gm_tracker.play.session import Session
from gm_tracker.players.phones.questions import for_players as asked_of_players
from gm_tracker.players.public import for_players, seen_conditions
from gm_tracker.text.language import N_

_CANCELLED = N_("The GM has cancelled that. Nothing was spent, so wait to be asked again.")
_ANSWERED = N_("The GM has entered that roll for you. Do not send it again.")
_NOT_NEEDED = N_("That roll is no longer asked. Wait for the GM.")
_TAKEN_BACK = N_("The GM has taken back your dice. Enter them again if you are asked.")
_SWITCHED_OFF = N_("What you chose for this roll is off again. Choose it if you still want it.")
_REFUSED_TRY = N_("The GM has refused your second try. The roll stands, and nothing was spent.")
_MOVED_ON = N_("The GM has moved on, so the roll stands. Speak up if you want a second try.")
_REFUSED = N_("The GM has refused what you asked for. Choose something else.")
_LAPSED = N_("What you asked for can no longer be played. Ask again if you still want it.")
_UNDONE = N_("The GM has undone something that concerned you. Check your sheet and the log.")
_CORRECTED = N_("The GM has corrected something that concerned you. Check your sheet and the log.")
_DROPPED = N_("The GM has cancelled what you asked for. Ask again if you still want it.")
_ROLLED = N_("You have made a check since you asked for one. Ask again if you meant another.")
_WAITING = N_("What you asked for is waiting for the GM.")
_TAKEN_UP = N_("The GM has taken up what you asked for.")
_UNSEEN = N_("Something that you did not see has changed your sheet. The GM will tell you.")
_RECURRED = N_("A condition has changed your sheet. Check it, and the log.")
_NUMBERS = count(1)


class Item(NamedTuple):
    sentence: str
    """It is translated when it is shown."""
    number: int
    """The same sentence can be news twice."""


def item(sentence: str) -> Item:
    return Item(sentence, next(_NUMBERS))


@dataclass
class _Part:
    """A player has this part in an exchange."""

    exchange: OpenExchange
    was_declared: bool = False
    asked: dict[Key[Any], Question[Any]] = field(default_factory=dict)
    sent: set[Key[Any]] = field(default_factory=set)
    switched_on: set[Key[Any]] = field(default_factory=set)


class News:
    """It compares what each player was last asked with what has become of that."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.items: dict[int, Item] = {}
        self._parts: dict[int, _Part] = {}
        self._declared: dict[int, Declaration] = {}
        self._gone: dict[int, Declaration] = {}
        """These have stopped waiting, and may yet come back."""

    def acted(self, member: int, answered: Question[Any] | None = None) -> None:
        """What a player has just done is no news to them."""
        self.items.pop(member, None)
        self._declared.pop(member, None)
        if (
            (declared := self._session.declared.get(member))
            and declared.offered
            and self._session.exchange
        ):
            self.items[member] = item(_WAITING)  # The roll that is open hides the usual line.
        part = self._parts.get(member)
        if part:
            part.switched_on.clear()
        if part and answered and answered.id not in part.exchange.chances.wishes:
            part.asked.pop(answered.key, None)
            part.sent |= {answered.key} & by_key(part.exchange.given).keys()

    def follow(self, update: Update) -> None:
        log, state = self._session.log, self._session.state
        if not update.writes and len(update.exchanges) < 2:
            return
        newest = log.exchange(update.exchanges[0])
        is_undo = isinstance(newest.headline, Undone)
        is_mended = is_undo or newest.is_correction
        recurred = [each for each in newest.events if isinstance(each, Recurred)]
        if not (is_mended or newest.is_secret or recurred):
            return
        touched = _changed_to_see(update.before, state)
        if newest.subject and is_mended:
            step = None if is_undo else self._session.last_step
            later = step.replayed if step else ()
            dropped = (each.exchange for each in later if each.standing is Standing.DROPPED)
            mended = filter(None, (newest.subject, newest.subject.subject))
            for each in (*mended, *map(log.exchange, dropped)):
                seen = for_players(state, replace(each, standing=Standing.DONE))
                touched += [who.id for who in mentions(tuple(seen.events))] if seen else []
            self.items |= {each: item(_UNDONE if is_undo else _CORRECTED) for each in touched}
        elif newest.is_secret:
            self.items |= {each: item(_UNSEEN) for each in touched}
        for event in recurred:
            if event.who.id in touched:
                self.items[event.who.id] = item(_UNSEEN if event.cause.is_secret else _RECURRED)

    def catch_up(self) -> None:
        session, exchange = self._session, self._session.exchange
        self._follow_declarations()
        asked = asked_of_players(session.state, exchange, exchange.progress) if exchange else []
        for member, part in list(self._parts.items()):
            if part.exchange.switches.asking:
                continue  # The GM is adjusting the roll, which then comes back.
            if sentence := _what_became_of(part, asked if part.exchange is exchange else ()):
                self.items[member] = item(sentence)
            part.asked = {}
            if not part.exchange.is_open:
                del self._parts[member]
        for question in asked:
            assert exchange and question.player
            part = self._part_in(exchange, question.player)
            part.asked[question.key] = question
            switches = question.switches if isinstance(question, DiceQuestion) else ()
            for switch in (each for each in switches if each.is_players):
                if switch.is_on:
                    part.switched_on.add(switch.key)
                elif switch.key in part.switched_on:
                    part.switched_on.remove(switch.key)
                    self.items[question.player] = item(_SWITCHED_OFF)

    def _part_in(self, exchange: OpenExchange, member: int) -> _Part:
        if member not in self._parts:
            self._parts[member] = _Part(exchange)
            self.items.pop(member, None)
        elif member in self.items and self.items[member].sentence in (_TAKEN_UP, _NOT_NEEDED):
            del self.items[member]
        return self._parts[member]

    def _follow_declarations(self) -> None:
        session = self._session
        session.sort_declarations()
        taken, exchange = session.taken_up or (None, None)
        for member, declared in self._declared.items():
            if declared is taken and exchange and exchange.is_open:
                self._parts.setdefault(member, _Part(exchange, was_declared=True))
                self.items[member] = item(_TAKEN_UP)
            elif declared is session.refused:
                self.items[member] = item(_REFUSED)
            elif declared is not taken and member not in session.declared:
                self.items[member] = item(_LAPSED if member in session.lapsed else _ROLLED)
        for member in session.declared.keys() - self._declared.keys():
            if session.declared[member] is self._gone.pop(member, None):
                self._parts.pop(member, None)
                self.items[member] = item(_WAITING)
        self._gone |= {e: each for e, each in self._declared.items() if e not in session.declared}
        self._declared = dict(session.declared)


def _what_became_of(part: _Part, asked: Sequence[Question[Any]]) -> str:
    exchange, given = part.exchange, by_key(part.exchange.given)
    if not exchange.is_open and exchange.step is None:
        return _DROPPED if part.was_declared else _CANCELLED
    if taken_back := part.sent - given.keys():
        part.sent -= taken_back
        return _TAKEN_BACK
    still_open = {each.key for each in asked}
    for question in (each for key, each in part.asked.items() if key not in still_open):
        if not isinstance(question, SecondChance):
            return _ANSWERED if question.key in given else _NOT_NEEDED
        if question.key in given:
            return _REFUSED_TRY if question.id in exchange.chances.wishes else _MOVED_ON
    return ""


def _changed_to_see(before: State, after: State) -> list[int]:
    """Give those of the party whose tracks or conditions now read otherwise on any phone."""

    def seen(state: State, member: int) -> object:
        sheet = state.character(member).sheet
        borne = [each.name for each in seen_conditions(state, member)]
        return sheet and state.game.tracks(sheet), borne

    known = (each for each in after.party if before.find(Character, each))
    return [each for each in known if seen(before, each) != seen(after, each)]
