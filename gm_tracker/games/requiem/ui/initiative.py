"""A combatant's line in the initiative form."""

from collections.abc import Callable, Sequence

from gm_tracker.core.dice import Throw
from gm_tracker.core.events import Roll
from gm_tracker.core.state import State
from gm_tracker.games.requiem.rules.combat import initiative_modifier, roll_initiative
from gm_tracker.games.requiem.rules.rolls import SIDES
from gm_tracker.games.requiem.rules.sheets import sheet_of
from gm_tracker.text.phrases import signed
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.game_ui import InitiativeRoll
from gm_tracker.ui.widgets.dice_view import Die


def prepare_initiative(panel: Panel, rollers: Sequence[int], then: Callable[[], None]) -> None:
    """Every sheet has what the roll needs."""
    then()


def initiative_roll(state: State, member: int) -> InitiativeRoll:
    character = state.character(member)

    def roll(throw: Throw) -> tuple[Roll, int, list[Die]]:
        rolled = roll_initiative(character, throw)
        return rolled, rolled.total, [Die(face, SIDES) for face in rolled.faces]

    return InitiativeRoll(1, SIDES, f"d10 {signed(initiative_modifier(sheet_of(character)))}", roll)
