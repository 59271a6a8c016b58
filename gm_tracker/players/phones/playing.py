"""Doing what a seated player has sent."""

from typing import Any

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.play.questions.base import Question
from gm_tracker.play.session import Session
from gm_tracker.players.phones import messages, questions
from gm_tracker.players.phones.own_turn import OwnTurn
from gm_tracker.players.phones.view import Handles


def obey(
    session: Session, member: int, handles: Handles, sent: messages.Play, hold: bool
) -> Question[Any] | None:
    """Give the question that it has answered, if it was an answer."""
    exchange = session.exchange
    if isinstance(sent, messages.Retract):
        session.declared.pop(member, None)
        return None
    if isinstance(sent, messages.Declare):
        if not _take_offer(session, member, handles, sent):
            session.declared[member] = OwnTurn(session.state, member, handles).declare(sent)
        return None
    for each in (
        questions.for_players(session.state, exchange, exchange.progress) if exchange else ()
    ):
        if exchange and each.player == member and handles("question", each.id) == sent.question:
            questions.answer(exchange, each, sent, hold)
            return each
    raise Refusal(Fault.NO_LONGER_ASKED)


def _take_offer(session: Session, member: int, handles: Handles, sent: messages.Declare) -> bool:
    """It waits for the GM, unless it only adds dice to a roll that is still open."""
    exchange = session.exchange or session.offering
    for offer in questions.offers_to(member, exchange, exchange.progress) if exchange else ():
        if exchange and handles("offer", offer.key) == sent.ability:
            if exchange.is_open and offer.interrupts:
                exchange.switches.use(offer)
            else:
                session.ask_for(member, offer, exchange)
            return True
    return False
