"""What players call a combatant. Those whom they have never seen leave no gap in the numbers."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from gm_tracker.core.fight.true_names import as_namesake
from gm_tracker.core.log.events import Event, Roll
from gm_tracker.core.records import Character, Fight, Who
from gm_tracker.core.state import Draft, State
from gm_tracker.core.typed.names import numbered, stem
from gm_tracker.core.value import parts_of


def _called(character: Character) -> str:
    return character.alias or character.name


@lru_cache(maxsize=4)
def unseen_numbers(state: State) -> dict[str, list[int]]:
    """Give them by kind. It is remembered, so `state` must change no more."""
    numbers: dict[str, list[int]] = {}
    for member in (each for each in state.hidden if each not in state.fight.public_names):
        kind, number = numbered(_called(state.character(member)))
        if number:
            numbers.setdefault(kind, []).append(number)
    return numbers


def public_name(state: State, character: Character) -> str:
    return as_namesake(state, numbered_as_seen(state, character))


def numbered_as_seen(state: State, character: Character) -> str:
    """This is what is stored. A secret name within it is covered only as it is read."""
    if state.in_fight and (kept := state.fight.public_names.get(character.id)):
        return kept
    kind, number = numbered(_called(character))
    gaps = sum(each < number for each in unseen_numbers(state).get(kind, ()))
    is_moved = gaps and not state.place(character.id).hiding
    return f"{kind} {number - gaps}" if is_moved else _called(character)


def known_as(state: State, character: Character) -> str:
    """Give what players call it, if not by its name. One who is hidden has no number yet."""
    is_hidden = state.in_fight and state.place(character.id).hiding
    called = stem(character.alias) if is_hidden else public_name(state, character)
    return "" if called == character.name else called


def _seen(state: State) -> dict[int, str]:
    everyone = state.characters(state.present) if state.round else ()
    return {
        each.id: numbered_as_seen(state, each)
        for each in everyone
        if not state.place(each.id).hiding
    }


def _heard_in_scene(state: State, events: Sequence[Event]) -> dict[int, str]:
    """Players know the cast of a scene only from its rolls."""
    rolls = tuple(parts_of(tuple(events), Roll)) if state.in_scene else ()
    here = filter(state.is_present, (who.id for who in parts_of(rolls, Who)))
    heard = {each.id: numbered_as_seen(state, each) for each in state.characters(here)}
    return {member: name for member, name in heard.items() if numbered(name)[1]}


def keep_public_names(draft: Draft, is_secret: bool) -> None:
    """End each step with this, so that a name that players have seen stays that one's."""
    fight = draft.aside or draft.campaign.fight
    if fight is None or not (draft.base.find(Fight, fight) and draft.find(Fight, fight)):
        return
    settled = draft.with_writes({})  # The draft itself may still change.
    before, after = draft.base.seen_from(fight), settled.seen_from(fight)
    kept = after.fight.public_names | _heard_in_scene(after, () if is_secret else draft.logged)
    if after.fight.ended or not (kept or unseen_numbers(before) or unseen_numbers(after)):
        return
    was, now = _seen(before), _seen(after)
    for member in set(before.present).intersection(after.present):
        if _called(before.character(member)) != _called(after.character(member)):
            for names in (was, now, kept):  # The GM has renamed it.
                names.pop(member, None)
    kept |= {member: name for member, name in was.items() if name != now.get(member)}
    taken = {*kept.values(), *was.values()}
    for member in (each for each in now if each not in was and each not in kept):
        kind, number = numbered(name := now[member])
        while number and name in taken:
            number += 1
            kept[member] = name = f"{kind} {number}"
        taken.add(name)
    if kept != after.fight.public_names:
        draft.put(replace(after.fight, public_names=kept))
