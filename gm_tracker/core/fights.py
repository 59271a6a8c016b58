"""Preparing and ending fights."""

from msgspec.structs import replace

from gm_tracker.core import order
from gm_tracker.core.events import FightEnded
from gm_tracker.core.records import Bookmark, Fight, Order, Place, Side, Turn
from gm_tracker.core.state import Draft, State


def prepare(draft: Draft, name: str = "") -> None:
    """Put a new fight on screen, with the party in it."""
    fight = draft.new_id()
    party = [
        each.id for each in draft.characters(draft.campaign.regulars) if each.side is Side.PARTY
    ]
    draft.put(Fight(fight, name))
    draft.put(Order(fight, tuple((member,) for member in party)))
    draft.put(Turn(fight))
    draft.put(replace(draft.campaign, fight=fight))
    order.sort_by_initiative(draft)


def ensure(draft: Draft) -> None:
    if not draft.in_fight:
        prepare(draft)


def end(draft: Draft) -> None:
    """Wounds stay with the characters. What only served the rounds is dropped."""
    fight = draft.fight
    draft.log(FightEnded(draft.round))
    for member in draft.present:
        draft.delete(Place, fight.id, member)
    for mark in draft.every(Bookmark):
        if mark.fight == fight.id:
            draft.delete(Bookmark, fight.id, mark.number)
    draft.put(Turn(fight.id, draft.round))
    draft.put(replace(fight, ended=True))
    draft.put(replace(draft.campaign, fight=None))


def enemies_are_down(state: State) -> bool:
    enemies = [
        each.id
        for each in state.characters(state.present)
        if each.side is Side.ENEMY and each.sheet is not None
    ]
    return bool(enemies) and not any(map(state.can_act, enemies))
