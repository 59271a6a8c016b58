"""A Requiem roll on the players' screen."""

from gm_tracker.core.events import Roll
from gm_tracker.games.requiem.rules.combat import InitiativeRoll
from gm_tracker.games.requiem.rules.rolls import SIDES, PoolRoll
from gm_tracker.games.requiem.text.rolls import outcome
from gm_tracker.games.requiem.ui.pool_view import dice_of
from gm_tracker.ui.widgets.dice_view import Die


def show_roll(roll: Roll) -> tuple[list[Die], str]:
    if isinstance(roll, InitiativeRoll):
        return [Die(face, SIDES) for face in roll.faces], str(roll.total)
    assert isinstance(roll, PoolRoll)
    return dice_of(roll), "" if roll.owed else outcome(roll)
