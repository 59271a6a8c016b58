"""Those who lived through an earlier fight, and can come back as they were left."""

from typing import NamedTuple

from msgspec.structs import replace

from gm_tracker.core.characters import cast
from gm_tracker.core.fight import fights, hunts
from gm_tracker.core.records import Character, Exit, Fight, Order, Place
from gm_tracker.core.state import Draft, State
from gm_tracker.core.typed.names import Namer


class Survivor(NamedTuple):
    character: Character
    fight: Fight
    """The latest that it was in."""
    exit: Exit | None


def survivors(state: State) -> dict[int, Survivor]:
    """Give them by id, those of the latest fight first. One that was evoked is evoked afresh."""
    found, here = dict[int, Survivor](), {*state.present, *state.campaign.regulars}
    for fight in (state.get(Fight, each) for each in reversed(state.fight_ids)):
        members = state.get(Order, fight.id).members if hunts.has_begun(state, fight) else ()
        for each in state.characters(members):
            place = state.find(Place, fight.id, each.id) or Place(fight.id, each.id)
            is_alive = each.sheet and not state.game.is_gone(each.sheet)
            if is_alive and each.id not in here and not place.evoker:
                found.setdefault(each.id, Survivor(each, fight, place.exit))
    return found


def bring_back(draft: Draft, survivor: Survivor) -> None:
    """One who had fled is no longer away. One who had surrendered still has."""
    character, _fight, exit = survivor
    fights.ensure(draft)
    name = Namer(cast.names_in_use(draft)).free(character.name)
    draft.put(replace(character, name=name))
    cast.join(draft, [character.id])
    if exit is Exit.SURRENDERED:
        draft.put(replace(draft.place(character.id), exit=exit))
