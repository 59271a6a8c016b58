"""The differences between two values, field by field, for the log and for previews."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

from msgspec import json, to_builtins
from msgspec.structs import replace

from gm_tracker.core.game import Game
from gm_tracker.core.log.events import Changed, Event, FieldChange
from gm_tracker.core.records import Campaign, Character


def character_changes(game: Game, before: Character, after: Character) -> tuple[FieldChange, ...]:
    if before.sheet and after.sheet:
        before = replace(before, sheet=game.as_logged(before.sheet))
        after = replace(after, sheet=game.as_logged(after.sheet))
    # Conditions have events of their own.
    return _changes(before, after, inner="sheet", without=("conditions",))


def campaign_changes(before: Campaign, after: Campaign) -> tuple[FieldChange, ...]:
    return _changes(
        before, after, inner="settings", without=("regulars", "fight", "known_conditions")
    )


def _changes(
    before: object, after: object, inner: str, without: tuple[str, ...]
) -> tuple[FieldChange, ...]:
    def fields(value: object) -> dict[str, Any]:
        outer = {key: field for key, field in to_builtins(value).items() if key not in without}
        nested = outer.pop(inner) or {}
        return {**outer, **nested}

    return tuple(_differences(fields(before), fields(after)))


def _differences(before: dict[str, Any], after: dict[str, Any]) -> Iterator[FieldChange]:
    for field in {**before, **after}:
        old, new = before.get(field), after.get(field)
        if old == new:
            continue
        if isinstance(old, dict) or isinstance(new, dict):
            for inner in _differences(old or {}, new or {}):
                yield FieldChange(field, inner.before, inner.after, item=str(inner.field))
        else:
            # As the file gives them back, with lists for tuples.
            yield FieldChange(field, *json.decode(json.encode([old, new])))


def total_fall(changes: Iterable[FieldChange], fields: Collection[str], sign: int = 1) -> int:
    """How far these fields fell, or with a `sign` of -1 rose."""
    falls = (
        sign * (each.before - each.after)
        for each in changes
        if each.field in fields and None not in (each.before, each.after)
    )
    return sum(fall for fall in falls if fall > 0)


def is_unmasking(game: Game, change: FieldChange) -> bool:
    return change.field in game.disguises and (change.before, change.after) == (True, False)


def added_up(events: Sequence[Event]) -> list[Event]:
    """With all the blows that one combatant took as one change, in the place of the first."""
    added: list[Event] = []
    blows: dict[int, list[Changed]] = {}
    for event in events:
        if not (isinstance(event, Changed) and event.who.id in blows):
            added.append(event)
        if isinstance(event, Changed):
            blows.setdefault(event.who.id, []).append(event)
    return [_together(blows[each.who.id]) if isinstance(each, Changed) else each for each in added]


def _together(blows: Sequence[Changed]) -> Changed:
    net: dict[tuple[str, str | None], FieldChange] = {}
    for change in (change for blow in blows for change in blow.changes):
        first = net.get((change.field, change.item), change)
        net[change.field, change.item] = replace(change, before=first.before)
    return Changed(blows[-1].who, tuple(each for each in net.values() if each.before != each.after))
