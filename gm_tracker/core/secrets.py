"""Hiding combatants, and noting on each log entry what players may not learn from it."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple, replace

from gm_tracker.core.events import Event, Hid
from gm_tracker.core.records import Character, Hiding, Redaction, Side, Who
from gm_tracker.core.state import Draft, State


def is_hidden(state: State, member: int) -> bool:
    return state.in_fight and state.place(member).hiding is not None


def hide(draft: Draft, members: Sequence[int], hiding: Hiding | None) -> None:
    for member in members:
        draft.put(replace(draft.place(member), hiding=hiding))
    draft.log(Hid(draft.who(members), hiding))


def toggle(draft: Draft, members: Sequence[int]) -> None:
    hide(draft, members, None if all(is_hidden(draft, each) for each in members) else Hiding.ALWAYS)


def reveal_on_turn(draft: Draft, members: Collection[int]) -> None:
    if due := [member for member in members if draft.place(member).hiding is Hiding.UNTIL_TURN]:
        hide(draft, due, None)


def mentions(value: object) -> Iterator[Who]:
    if isinstance(value, Who):
        yield value
    elif isinstance(value, Struct | tuple):
        for part in astuple(value) if isinstance(value, Struct) else value:
            yield from mentions(part)


def with_names(value: Any, rename: Callable[[Who], Who]) -> Any:
    if isinstance(value, Who):
        return rename(value)
    if isinstance(value, Struct):
        return replace(
            value,
            **{name: with_names(getattr(value, name), rename) for name in value.__struct_fields__},
        )
    return tuple(with_names(part, rename) for part in value) if isinstance(value, tuple) else value


def redaction_for(event: Event, before: State, after: State, is_secret: bool) -> Redaction:
    """Worked out as the entry is logged, so that a later reveal does not uncover the past."""
    hidden, aliases, outsiders = set(), {}, set()
    for who in mentions(event):
        for state in (before, after):
            character = state.find(Character, who.id)
            if character is None:
                continue
            is_outsider = character.side is not Side.PARTY
            # Players know nothing of a fight that is still being prepared.
            if is_hidden(state, who.id) or (is_outsider and after.in_fight and not after.round):
                hidden.add(who.id)
            if is_outsider:
                outsiders.add(who.id)
            if character.alias:
                aliases[who.id] = character.alias
    return Redaction(is_secret, frozenset(hidden), frozenset(outsiders), aliases)
