"""Counters that the GM keeps on a character."""

from collections.abc import Sequence

from msgspec.structs import replace

from gm_tracker.core.characters.cast import edit
from gm_tracker.core.limits import Bounds
from gm_tracker.core.records import Character
from gm_tracker.core.state import Draft
from gm_tracker.core.typed.names import clean_name

COUNTER = Bounds(-9999, 9999)


def set_counter(draft: Draft, members: Sequence[int], name: str, value: int | None) -> None:
    """None removes the counter."""
    edit(draft, *(_counted(each, clean_name(name), value) for each in draft.characters(members)))


def step_counter(draft: Draft, members: Sequence[int], name: str, by: int) -> None:
    holders = [each for each in draft.characters(members) if name in each.counters]
    edit(draft, *(_counted(each, name, each.counters[name] + by) for each in holders))


def _counted(character: Character, name: str, value: int | None) -> Character:
    counters = {**character.counters, name: value}
    kept = {key: COUNTER.check(number) for key, number in counters.items() if number is not None}
    return replace(character, counters=kept)
