"""Making a campaign hang together again when some of its records are lost."""

from collections.abc import Collection

from msgspec.structs import replace

from gm_tracker.core.conditions import Condition
from gm_tracker.core.fight import turns
from gm_tracker.core.records import (
    Bookmark,
    Campaign,
    Character,
    Fight,
    Hunt,
    Order,
    Place,
    Side,
    Turn,
)
from gm_tracker.core.state import Draft, State


def missing_characters(state: State) -> set[int]:
    campaign = state.find(Campaign)
    wanted = {*(campaign.regulars if campaign else ()), *_in_fights(state)}
    return wanted - {each.id for each in state.every(Character)}


def _in_fights(state: State) -> set[int]:
    return {member for order in state.every(Order) for member in order.members}


def mended(state: State, name: str) -> State:
    """`name` is for a campaign whose own record is lost."""
    draft = Draft(state)
    characters = {each.id: each for each in state.every(Character)}
    fights = {each.id for each in state.every(Fight)}
    fights |= {each.fight for each in state.records.values() if isinstance(each, Order | Turn)}
    campaign = state.find(Campaign) or Campaign(
        name,
        state.game.settings_type(),
        tuple(member for member, each in characters.items() if each.side is Side.PARTY),
        max((each.id for each in state.every(Fight) if not each.ended), default=None),
    )
    fights |= {campaign.fight} if campaign.fight else set()
    regulars = [member for member in campaign.regulars if member in characters]
    strays = sorted(characters.keys() - _in_fights(state) - {*regulars})
    for fight in sorted(fights, key=lambda each: each != campaign.fight):
        if state.find(Order, fight) is None and fight == campaign.fight:
            draft.put(Order(fight, tuple((member,) for member in (*regulars, *strays))))
            strays = []
        _mend_fight(draft, fight, characters)
    # Those whose fight is lost stay within reach, as recurring characters.
    draft.put(replace(campaign, regulars=(*regulars, *strays)))
    for each in characters.values():
        draft.put(replace(each, conditions=_untied(each.conditions, characters)))
    for place in state.every(Place):
        if place.fight in fights and place.character in characters:
            draft.put(replace(place, conditions=_untied(place.conditions, characters)))
        else:
            draft.delete(Place, place.fight, place.character)
    _mend_hunts(draft)
    for mark in state.every(Bookmark):
        draft.delete(Bookmark, mark.fight, mark.number)
    return draft


def _mend_fight(draft: Draft, fight: int, characters: Collection[int]) -> None:
    order = draft.find(Order, fight) or Order(fight)
    slots = (tuple(member for member in slot if member in characters) for slot in order.slots)
    given = {member: n for member, n in order.initiative.items() if member in characters}
    order = Order(fight, tuple(filter(None, slots)), given)
    present = order.members
    turn = draft.find(Turn, fight) or Turn(fight)
    current = turn.current if turn.current in (None, *present) else next(iter(present), None)
    draft.put(draft.find(Fight, fight) or Fight(fight))
    draft.put(order)
    draft.put(replace(turns.only(turn, frozenset(present)), current=current, ahead={}))


def _mend_hunts(draft: Draft) -> None:
    """The scenes of one that is lost belong to none."""
    within = {scene: hunt.id for hunt in draft.every(Hunt) for scene in hunt.scenes}
    for fight in draft.every(Fight):
        draft.put(replace(fight, hunt=within.get(fight.id)))
    for hunt in draft.every(Hunt):
        left = (each for each in hunt.scenes if draft.find(Fight, each))
        draft.put(replace(hunt, scenes=tuple(left)))


def _untied(
    conditions: tuple[Condition, ...], characters: Collection[int]
) -> tuple[Condition, ...]:
    """One that was to end on the turn of someone who is lost now stays until it is removed."""
    return tuple(
        replace(each, expiry=None)
        if each.expiry and each.expiry.who is not None and each.expiry.who not in characters
        else each
        for each in conditions
    )
