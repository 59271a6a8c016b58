"""Checks that name a creature of the library, which is in no fight or scene."""

from functools import partial

from msgspec.structs import replace

from gm_tracker.core.characters import library
from gm_tracker.core.records import Character, Creature, key_of
from gm_tracker.core.state import Action
from gm_tracker.play.flows.asker import Asker, Flow
from gm_tracker.play.questions.keys import Key

_GUESTS = Key("guests", tuple[Character, ...])


def with_guests(ask: Asker, flow: Flow[Action]) -> Action:
    """A shipped creature has no id, so it is lent one that no character can have.

    The step stores those whom it names, since a later release may ship other numbers for them.
    """
    models = (
        replace(each, id=each.id or -at) for at, each in enumerate(ask.suggestions.library, 1)
    )
    stored = (
        own.model if (own := ask.state.find(Creature, each.id)) else each
        for each in ask.stored(_GUESTS) or ()
    )
    guests = {each.id: each for each in (*models, *stored) if each.sheet is not None}
    ask.guests = dict(guests)
    if guests:
        # For good, since a question works out its options after the flow has stopped.
        ask.state = ask.state.with_writes({key_of(each): each for each in guests.values()})
    action = flow(ask)
    if named := [each for each in sorted(ask.progress.involved) if each in guests]:
        ask.record(_GUESTS, tuple(guests[each] for each in named))
        return partial(library.host, guests=[ask.guests[each] for each in named], action=action)
    return action
