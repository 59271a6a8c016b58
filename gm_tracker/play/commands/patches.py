"""An edit stores only the fields that the GM changed, so that a replay keeps the others."""

from typing import Any, TypeVar

from msgspec import convert, json

from gm_tracker.core.game import Game
from gm_tracker.core.value import Value
from gm_tracker.storage.formats.codec import own_types

V = TypeVar("V", bound=Value)
Patch = dict[str, Any]
"""This is a JSON merge patch (RFC 7386): it nests as the record does, and null removes a key."""


def _fields(value: Value) -> Patch:
    return json.decode(json.encode(value), type=Patch)


def patch_between(before: V, after: V) -> Patch:
    return _difference(_fields(before), _fields(after))


def _difference(before: Patch, after: Patch) -> Patch:
    pairs = ((key, before.get(key), after.get(key)) for key in {**before, **after})
    return {
        key: _difference(old, new) if isinstance(old, dict) and isinstance(new, dict) else new
        for key, old, new in pairs
        if old != new
    }


def patched(game: Game, value: V, patch: Patch, only_blanks: bool = False) -> V:
    merged = _merged(_fields(value), patch, only_blanks)
    return convert(merged, type(value), str_keys=True, dec_hook=own_types(game))


def _merged(fields: Patch, patch: Patch, only_blanks: bool) -> Patch:
    merged = dict(fields)
    for key, new in patch.items():
        if isinstance(new, dict):
            merged[key] = _merged(fields.get(key) or {}, new, only_blanks)
        elif new is None:
            merged.pop(key, None)
        elif fields.get(key) is None or not only_blanks:
            merged[key] = new
    return merged
