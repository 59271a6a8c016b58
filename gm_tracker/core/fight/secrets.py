"""Hiding combatants, and noting on each log entry what players may not learn from it."""

from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from gm_tracker.core.fight.public_names import numbered_as_seen
from gm_tracker.core.log.events import Changed, ConditionEnded, ConditionSet, Event, Hid
from gm_tracker.core.records import Character, Hiding, Redaction, Side, Who
from gm_tracker.core.state import Draft, State
from gm_tracker.core.typed.names import stem
from gm_tracker.core.value import parts_of


def is_hidden(state: State, member: int) -> bool:
    return state.in_fight and state.place(member).hiding is not None


def is_unseen(state: State, member: int) -> bool:
    """Players know nothing of one who is hidden, nor of the cast of a fight that has not begun."""
    is_waiting = state.in_fight and not (state.round or state.in_scene) and state.is_present(member)
    return is_hidden(state, member) or (
        is_waiting and state.character(member).side is not Side.PARTY
    )


def hide(draft: Draft, members: Sequence[int], hiding: Hiding | None) -> None:
    for member in members:
        draft.put(replace(draft.place(member), hiding=hiding))
    draft.log(Hid(draft.who(members), hiding))


def hiding_of_kind(state: State, name: str) -> Hiding | None:
    """How a newcomer called `name` must be hidden, if players have seen none of its kind."""
    kin = [each for each in state.characters(state.present) if stem(each.name) == stem(name)]
    if state.in_fight and kin and all(is_hidden(state, each.id) for each in kin):
        return state.place(kin[0].id).hiding
    return None


def reveal_on_turn(draft: Draft, members: Collection[int]) -> None:
    if due := [member for member in members if draft.place(member).hiding is Hiding.UNTIL_TURN]:
        hide(draft, due, None)


def mentions(value: object) -> Iterator[Who]:
    return parts_of(value, Who)


def redaction_for(event: Event, states: Sequence[State], is_secret: bool) -> Redaction:
    """Worked out as the entry is logged, so that a later reveal does not uncover the past.

    `states` run from the earliest that the entry speaks of to the one that it leaves.
    """
    hidden, aliases, outsiders = set(), {}, set()
    # Players know nothing of a fight that is still being prepared. A scene is prepared and
    # played on the same screen, so they see its rolls, but not how its cast stands.
    is_in_preparation = states[-1].in_fight and not states[-1].round
    if is_in_preparation and states[-1].in_scene:
        is_in_preparation = isinstance(event, Changed | ConditionSet | ConditionEnded)
    distinct = list(dict.fromkeys(states))  # A roll leaves the state as it was.
    for who in dict.fromkeys(mentions(event)):
        is_away = isinstance(event, Changed) and not any(e.is_present(who.id) for e in distinct)
        for state in distinct:
            character = state.find(Character, who.id)
            if character is None:
                continue
            is_outsider = character.side is not Side.PARTY
            if is_hidden(state, who.id) or (is_outsider and (is_in_preparation or is_away)):
                hidden.add(who.id)
            if is_outsider:
                outsiders.add(who.id)
            if (known_as := numbered_as_seen(state, character)) != character.name:
                aliases[who.id] = known_as
    return Redaction(is_secret, frozenset(hidden), frozenset(outsiders), aliases)
