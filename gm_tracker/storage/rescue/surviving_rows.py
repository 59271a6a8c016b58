"""The rows of a damaged campaign that can still be trusted."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import chain, islice
from typing import Any

import msgspec

from gm_tracker.core.game import Game
from gm_tracker.core.records import Record, key_of
from gm_tracker.games.registry import GAMES
from gm_tracker.storage.formats import tables
from gm_tracker.storage.formats.codec import Codec
from gm_tracker.storage.formats.tables import COLUMNS, Head, Row

_TO_TELL_THE_GAME = 500


def _decodes(decoder: msgspec.json.Decoder[Any], *texts: str) -> bool:
    with suppress(msgspec.DecodeError):
        for text in texts:
            decoder.decode(text)
        return True
    return False


def _table_of(row: Row, is_sealed: bool) -> str | None:
    for table, columns in COLUMNS.items():
        fits = len(row) == len(columns) + is_sealed and all(map(isinstance, row, columns.values()))
        if fits and tables.is_intact(table, row):
            return table
    return None


class SurvivingRows:
    def __init__(self, leaves: Iterable[Iterable[tuple[int, Row]]]) -> None:
        heads: list[Head] = []
        sealed: dict[str, dict[Any, Row]] = {table: {} for table in COLUMNS}
        plain: dict[str, dict[Any, Row]] = {table: {} for table in COLUMNS}
        # Of two rows under one key, the later has the higher id.
        for number, row in sorted(chain.from_iterable(leaves), key=lambda each: each[0]):
            if row and row[0] is None:
                row = (number, *row[1:])  # A table's own numbering is stored only as the id.
            if head := tables.as_head(row):
                heads.append(head)
            elif table := _table_of(row, is_sealed=True):
                sealed[table][row[0]] = row[:-1]
            elif table := _table_of(row, is_sealed=False):
                plain[table][row[0]] = row
        self.head = next((each for each in heads if each.game in GAMES), None)
        self.is_sealed = any(sealed.values())
        found = sealed if self.is_sealed else plain
        self._records, self.steps, self.log, self.portraits = found.values()

    def game(self) -> Game | None:
        """Without the campaign's own row, the one whose rules can read the most."""
        if self.head or not (self._records or self.log):
            return self.head and GAMES[self.head.game]
        texts = [row[1] for key, row in self._records.items() if key.startswith("c")]

        events = [row[-2] for row in islice(self.log.values(), _TO_TELL_THE_GAME)]

        def readable(game: Game) -> int:
            codec = Codec(game)
            records = sum(_decodes(codec.record, text) for text in texts[:_TO_TELL_THE_GAME])
            return records + sum(_decodes(codec.event, text) for text in events)

        return max(GAMES.values(), key=readable)

    def records(self, codec: Codec) -> dict[str, Record]:
        found = {}
        for key, text in self._records.values():
            with suppress(msgspec.DecodeError):
                if key_of(record := codec.record.decode(text)) == key:
                    found[key] = record
        return found

    def drop_unreadable(self, codec: Codec) -> None:
        """Without checksums, only reading a row shows that it is damaged."""
        if not self.is_sealed:
            writes = codec.decoder(dict[str, Record | None])
            self.steps = {n: row for n, row in self.steps.items() if _decodes(writes, *row[2:])}
            self.log = {
                n: row
                for n, row in self.log.items()
                if 0 < row[1] <= n
                and _decodes(codec.event, row[-2])
                and _decodes(codec.redaction, row[-1])
            }
