"""Translating the samples and the shipped creatures as they are read."""

import re
from collections.abc import Callable
from typing import Any

from gm_tracker.text.language import pgettext

CONTEXT = "invented"
_TEXT_FIELDS = ("name", "title", "fight", "notes", "note", "tags", "banes", "derangement")
_LABELLED_FIELDS = ("attributes", "modifiers", "merits", "afflictions")


def with_texts(data: Any, change: Callable[[str], str], field: str = "") -> Any:
    """`data`, with `change` applied to each sentence that a GM would read."""
    if isinstance(data, list):
        return [with_texts(item, change, field) for item in data]
    if isinstance(data, dict) and field in _LABELLED_FIELDS:
        return {label and change(label): value for label, value in data.items()}
    if isinstance(data, dict) and field == "specialties":
        return {skill: list(map(change, names)) for skill, names in data.items()}
    if isinstance(data, dict) and not data.get("builtin"):
        return {key: with_texts(value, change, key) for key, value in data.items()}
    if isinstance(data, str) and field in _TEXT_FIELDS:
        return re.sub(r"\S.*?(?:\.(?= )|$)", lambda sentence: change(sentence[0]), data, flags=re.M)
    return data


def translated(data: Any) -> Any:
    return with_texts(data, lambda sentence: pgettext(CONTEXT, sentence))
