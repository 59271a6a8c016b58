"""Checks that name a creature of the library, which is in no fight or scene."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from gm_tracker.core.characters import library
from gm_tracker.core.records import Character, key_of
from gm_tracker.core.state import Action
from gm_tracker.play.flows.asker import Asker, Flow


def with_guests(flow: Flow, models: Sequence[Character]) -> Flow:
    """A shipped creature has no id, so it is lent one that no character can have."""
    guests = {
        guest.id: guest
        for at, model in enumerate(models, 1)
        if (guest := model if model.id else replace(model, id=-at)).sheet is not None
    }
    records = {key_of(each): each for each in guests.values()}

    def hosted(ask: Asker) -> Action:
        ask.guests = dict(guests)
        # For good, since a question works out its options after the flow has stopped.
        ask.state = ask.state.with_writes(records)
        action = flow(ask)
        named = [ask.guests[each] for each in sorted(ask.progress.involved) if each in guests]
        return partial(library.host, guests=named, action=action) if named else action

    return hosted
