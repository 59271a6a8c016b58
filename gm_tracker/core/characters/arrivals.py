"""Taking in characters from a roster or from another campaign."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from gm_tracker.core.characters import cast, library
from gm_tracker.core.characters.library import creatures, follow_changes, shelve
from gm_tracker.core.log.events import Imported
from gm_tracker.core.records import Character, Who
from gm_tracker.core.state import Draft, State
from gm_tracker.core.typed.names import Namer, fold


class Arrival(NamedTuple):
    """A character from a roster or from another campaign."""

    character: Character
    is_regular: bool
    """Whether it is for the party or recurs, rather than for the library."""


def namesakes(state: State, arrivals: Iterable[Arrival]) -> list[Character | None]:
    """For each arrival, whoever already has its name where it is going."""
    known = {(False, fold(each.name)): each for each in creatures(state)}
    known |= {(True, fold(each.name)): each for each in state.characters(state.campaign.regulars)}
    return [known.pop((each.is_regular, fold(each.character.name)), None) for each in arrivals]


def already_here(state: State, arrivals: Iterable[Arrival]) -> list[Who]:
    return [each.who for each in namesakes(state, arrivals) if each]


def take_in(draft: Draft, arrivals: Sequence[Arrival], update: bool) -> None:
    """A name that exists is updated, or else kept beside a numbered newcomer."""
    existing = namesakes(draft, arrivals) if update else [None] * len(arrivals)
    namer = Namer(model.name for model in creatures(draft))
    updated = sum(each is not None for each in existing)
    regulars = sum(each.is_regular for each in arrivals)
    draft.log(Imported(regulars, len(arrivals) - regulars, updated))
    newcomers = []
    for (character, is_regular), old in zip(arrivals, existing, strict=True):
        # A roster has no pictures, so updating from one keeps those that are there.
        portrait = character.portrait or (old.portrait if old else "")
        character = replace(character, portrait=portrait)
        if not is_regular:
            name = character.name if old else namer.free(character.name)
            shelve(draft, replace(character, name=name), old.id if old else None)
        elif old:
            cast.put_character(draft, replace(character, id=old.id))
        else:
            newcomers.append(character)
    cast.enrol(draft, newcomers)
    follow_changes(draft)


def everyone(state: State) -> list[Arrival]:
    """The party, the recurring characters and the library."""
    regulars = [Arrival(each, True) for each in state.characters(state.campaign.regulars)]
    return regulars + [Arrival(each, False) for each in library.creatures(state)]
