"""Contesting a hold, and what its winner does (B10)."""

from enum import StrEnum

from msgspec.structs import replace

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight import actions
from gm_tracker.core.log.events import Event
from gm_tracker.core.records import Who
from gm_tracker.core.state import Draft, State
from gm_tracker.games.requiem.rules import combat, holds, night
from gm_tracker.games.requiem.rules.actions import Rolled, apply_rolls, hurt
from gm_tracker.games.requiem.rules.combat import Hit
from gm_tracker.games.requiem.rules.pools import Term
from gm_tracker.games.requiem.rules.sheets import UNARMED, Kind, Style, Weapon, sheet_of

TRAITS: tuple[Term, ...] = ("strength", "brawl")
FANGS = Weapon("", Style.BRAWL)


class Move(StrEnum):
    CRUSH = "crush"
    BITE = "bite"
    FEED = "feed"
    PIN = "pin"
    BREAK_FREE = "break_free"


class Wrestled(Event, frozen=True, tag="wrestled"):
    winner: Who
    loser: Who
    move: Move | None
    """After a tie it is None, and `winner` is the one who began the contest."""
    hit: Hit | None = None

    @property
    def dealer(self) -> Who:
        return self.winner

    @property
    def victims(self) -> tuple[Who, ...]:
        return (self.loser,) if self.hit else ()


def moves(state: State, winner: int, loser: int) -> list[Move]:
    """The usual one comes first. One who is pinned can only break free."""
    if holds.is_pinned(state, winner):
        return [Move.BREAK_FREE]
    is_vampire = sheet_of(state.character(winner)).kind is Kind.VAMPIRE
    ruled_out = {
        Move.BITE: not is_vampire,
        Move.FEED: not (is_vampire and night.draught(state, winner, loser).points),
        Move.PIN: holds.is_pinned(state, loser),
    }
    return [each for each in Move if not ruled_out.get(each)]


def outcome(state: State, winner: Who, loser: Who, move: Move, successes: int) -> Wrestled:
    weapon = {Move.CRUSH: UNARMED, Move.BITE: FANGS}.get(move)
    if weapon is None:
        return Wrestled(winner, loser, move)
    hit = combat.blow(state, state.character(loser.id), weapon, successes)
    return Wrestled(winner, loser, move, replace(hit, successes=successes))


def apply_contest(draft: Draft, rolled: Rolled, wrestled: Wrestled) -> None:
    winner, loser, first = wrestled.winner.id, wrestled.loser.id, rolled.rolls[0].roll.roller
    if first is None or holds.partner_of(draft, winner) != loser:
        raise Refusal(Fault.ILLEGAL_EXCHANGE)
    draft.log(wrestled)
    actions.spend(draft, first.id, draft.game.actions[0])
    apply_rolls(draft, rolled)
    if wrestled.hit:
        hurt(draft, wrestled.loser, wrestled.hit.damage)
    elif wrestled.move is Move.FEED:
        if winner != first.id:  # B10: feeding takes the action, whoever began the contest.
            actions.spend(draft, winner, draft.game.actions[0])
        night.feed(draft, night.draught(draft, winner, loser))
    elif wrestled.move is Move.PIN:
        holds.pin(draft, winner, loser)
    elif wrestled.move is Move.BREAK_FREE:
        holds.end(draft, winner, loser)
