"""A roster as a spreadsheet that imports back unchanged."""

from gm_tracker.core.characters.arrivals import everyone
from gm_tracker.core.state import State
from gm_tracker.text.language import _
from gm_tracker.transfer.roster.formats import Field, Holds
from gm_tracker.transfer.roster.shared_fields import write_arrival
from gm_tracker.transfer.roster.tables import fields_of


def roster_rows(state: State) -> list[list[str | int]]:
    """A track's full value has a column of its own, since Excel would make a date of 9/12."""
    game = state.game
    rows = [write_arrival(each, game) for each in everyone(state)]
    used = {"name", "side"}.union(*rows)
    fields = [field for field in fields_of(game) if field.key in used]

    def cell(field: Field, text: str) -> str | int:
        return (
            int(text)
            if field.holds is Holds.NUMBER and text.removeprefix("-").isdecimal()
            else text
        )

    return [
        [_(field.title) for field in fields],
        *([cell(field, row.get(field.key, "")) for field in fields] for row in rows),
    ]
