"""The readings that a Requiem campaign can switch, and its tables of Beast and Trauma dice."""

import re
from itertools import pairwise

from gm_tracker.core.errors import Refusal
from gm_tracker.core.limits import AMOUNT, MOST_DICE, Bounds
from gm_tracker.core.state import State
from gm_tracker.core.typed.numbers import as_digits, read_number
from gm_tracker.core.value import Settings, Value
from gm_tracker.games.requiem.rules.errors import RequiemFault

BEAST_DICE = Bounds(0, MOST_DICE)
_ROW = re.compile(r"([0-9]+)\s*(?:(\+)|[-–]\s*([0-9]+))?\s*[:=]\s*([0-9]+)")


class TableRow(Value, frozen=True):
    least: int
    most: int | None
    dice: int

    def __str__(self) -> str:
        span = "+" if self.most is None else "" if self.most == self.least else f"-{self.most}"
        return f"{self.least}{span}: {self.dice}"


Table = tuple[TableRow, ...]


class RequiemSettings(Settings, Value, frozen=True):
    chance_on_eight: bool = True  # R6
    control_rounds_up: bool = False  # R13
    # R9. Empty until the GM fills them in: the house rules give no figures.
    beast_table: Table = ()
    trauma_table: Table = ()
    ghoul_table: Table = ()
    """Without one, ghouls go by the vampires'."""
    disciplines_always: bool = False  # B8
    table_first: bool = False
    """R9: whether a table overrules the count on a sheet, as it did before format 3."""
    is_table_invented: bool = False
    """The sample's is, until the GM changes it."""


def settings_of(state: State) -> RequiemSettings:
    settings = state.campaign.settings
    assert isinstance(settings, RequiemSettings)
    return settings


def look_up(table: Table, points: int) -> int | None:
    rows = (
        row for row in table if row.least <= points and (row.most is None or points <= row.most)
    )
    return next((row.dice for row in rows), None)


def tidied(table: Table) -> Table:
    """In order, with neighbours that agree as one row. Of two for one level, the first holds."""
    rows: list[TableRow] = []
    kept = (row for at, row in enumerate(table) if look_up(table[:at], row.least) is None)
    for row in sorted(kept, key=lambda row: row.least):
        if rows and (rows[-1].most, rows[-1].dice) == (row.least - 1, row.dice):
            rows[-1] = TableRow(rows[-1].least, row.most, row.dice)
        else:
            rows.append(row)
    return tuple(rows)


def table_text(table: Table) -> str:
    return ", ".join(map(str, tidied(table)))


def read_table(text: str) -> Table:
    """Read rows such as `0: 4, 1-3: 2, 4+: 1`: points, then dice."""
    rows = []
    for item in filter(None, map(str.strip, re.split("[,;]", text))):
        found = _ROW.fullmatch(as_digits(item, signed=True))
        if not found:
            raise Refusal(RequiemFault.NOT_A_TABLE, text=item)
        least = read_number(found[1], AMOUNT)
        most = None if found[2] else read_number(found[3] or found[1], Bounds(least, AMOUNT.most))
        rows.append(TableRow(least, most, read_number(found[4], BEAST_DICE)))
    rows.sort(key=lambda row: row.least)
    for lower, higher in pairwise(rows):
        if lower.most is None or lower.most >= higher.least:
            raise Refusal(RequiemFault.TABLE_OVERLAPS, points=higher.least)
    return tuple(rows)
