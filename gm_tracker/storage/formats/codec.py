"""Records and events as JSON."""

from collections.abc import Callable
from functools import reduce
from operator import or_
from typing import Any

import msgspec

from gm_tracker.core.game import Game
from gm_tracker.core.log.events import Event
from gm_tracker.core.log.exchanges import SHARED_EVENTS
from gm_tracker.core.records import Record, Redaction
from gm_tracker.core.value import NamedAttack, Settings, Sheet


def encode(value: object) -> str:
    return msgspec.json.encode(value).decode()


def own_types(game: Game) -> Callable[[type, object], object]:
    """Reads what shared records only mark as a sheet, an attack or settings."""
    types: dict[type, Any] = {
        Sheet: reduce(or_, game.sheet_types),
        Settings: game.settings_type,
        NamedAttack: game.attack_type,
    }

    def convert(kind: type, data: object) -> object:
        if kind is Sheet and isinstance(data, dict):
            # In format 1, only the list that held it told a Servitor from a Discipline.
            for servitor in data.get("servitors", ()):
                servitor.setdefault("sort", "servitor")
        if kind is Settings and isinstance(data, dict):
            # Before format 3, a table of Beast dice overruled the counts on the sheets.
            tables = (rows for name, rows in data.items() if name.endswith("_table"))
            data.setdefault("table_first", any(tables))
        return msgspec.convert(data, types[kind], str_keys=True, dec_hook=convert)

    return convert


def portrait_digest(picture: bytes) -> str:
    """Give what a character knows a picture by."""
    from hashlib import sha256  # It is slow to load.

    return sha256(picture).hexdigest()[:32]


class Codec:
    """Reads one game's campaigns."""

    def __init__(self, game: Game) -> None:
        self._own_types = own_types(game)
        self._decoders: dict[Any, msgspec.json.Decoder[Any]] = {}
        events: Any = reduce(or_, SHARED_EVENTS + game.event_types)
        self.record: msgspec.json.Decoder[Record] = self.decoder(Record)
        self.redaction: msgspec.json.Decoder[Redaction] = self.decoder(Redaction)
        self.event: msgspec.json.Decoder[Event] = self.decoder(events)

    def decoder(self, kind: Any) -> msgspec.json.Decoder[Any]:
        if kind not in self._decoders:
            self._decoders[kind] = msgspec.json.Decoder(kind, dec_hook=self._own_types)
        return self._decoders[kind]
