"""Records and events as JSON."""

from functools import reduce
from operator import or_
from typing import Any

import msgspec

from gm_tracker.core.events import Event
from gm_tracker.core.game import Game
from gm_tracker.core.log import SHARED_EVENTS
from gm_tracker.core.records import Record, Redaction
from gm_tracker.core.value import NamedAttack, Settings, Sheet


def encode(value: object) -> str:
    return msgspec.json.encode(value).decode()


class Codec:
    """Reads one game's campaigns, where `Sheet` and `Settings` mean that game's own."""

    def __init__(self, game: Game) -> None:
        self._types: dict[type, Any] = {
            Sheet: reduce(or_, game.sheet_types),
            Settings: game.settings_type,
            NamedAttack: game.attack_type,
        }
        events: Any = reduce(or_, SHARED_EVENTS + game.event_types)
        self.record: msgspec.json.Decoder[Record] = self.decoder(Record)
        self.writes: msgspec.json.Decoder[dict[str, Record | None]] = self.decoder(
            dict[str, Record | None]
        )
        self.redaction: msgspec.json.Decoder[Redaction] = self.decoder(Redaction)
        self.event: msgspec.json.Decoder[Event] = self.decoder(events)

    def decoder(self, kind: Any) -> msgspec.json.Decoder[Any]:
        return msgspec.json.Decoder(kind, dec_hook=self._convert)

    def _convert(self, kind: type, data: object) -> object:
        return msgspec.convert(data, self._types[kind], str_keys=True, dec_hook=self._convert)
