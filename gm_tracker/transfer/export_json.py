"""The whole campaign as JSON. docs/format.md describes it."""

from collections.abc import Callable, Iterable
from typing import Any

import msgspec

from gm_tracker.core.characters import library
from gm_tracker.core.fight import hunts, pictures
from gm_tracker.core.log.exchanges import Entry, Exchange
from gm_tracker.core.records import Character, Fight, Order, Place, Turn
from gm_tracker.core.state import State
from gm_tracker.storage.formats.migrations import FORMAT
from gm_tracker.text.events import tell
from gm_tracker.text.games import words_for


def campaign_json(
    state: State, exchanges: Iterable[Exchange], picture: Callable[[str], bytes]
) -> bytes:
    entries = [
        _entry(state, entry, standing)
        for exchange in exchanges
        for entry, standing in exchange.with_standings()
    ]
    document = {
        "format": FORMAT,
        "game": state.game.id,
        "campaign": state.campaign,
        "characters": sorted(state.every(Character), key=lambda character: character.id),
        "library": library.creatures(state),
        "hunts": hunts.every(state),
        "fights": [
            _fight(state, fight) for fight in sorted(state.every(Fight), key=lambda f: f.id)
        ],
        "log": sorted(entries, key=lambda entry: entry["number"]),
        "pictures": {digest: picture(digest) for digest in sorted(pictures.in_use(state))},
    }
    return msgspec.json.format(msgspec.json.encode(document)) + b"\n"


def _fight(state: State, fight: Fight) -> dict[str, Any]:
    return {
        **msgspec.to_builtins(fight),
        "order": state.get(Order, fight.id),
        "turn": state.get(Turn, fight.id),
        "places": [place for place in state.every(Place) if place.fight == fight.id],
    }


def _entry(state: State, entry: Entry, standing: str) -> dict[str, Any]:
    told = tell(words_for(state.game), entry.event)
    fields = msgspec.to_builtins(entry.event)
    if "exchange" in fields:
        fields["about"] = fields.pop("exchange")
    return {
        "number": entry.number,
        "exchange": entry.exchange,
        "time": entry.time,
        "fight": entry.fight,
        "round": entry.round,
        "standing": standing,
        "text": " · ".join(filter(None, map(str, (told.headline, told.detail)))),
        **fields,
    }
