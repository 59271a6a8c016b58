"""A Stalker's line in the initiative form."""

from collections.abc import Callable, Sequence

from gm_tracker.core.dice import Throw
from gm_tracker.core.events import Roll
from gm_tracker.core.state import State
from gm_tracker.games.vault.rules.checks import SIDES, roll_check
from gm_tracker.games.vault.rules.combat import INITIATIVE_TRAITS, initiative_check
from gm_tracker.games.vault.text import rolls
from gm_tracker.games.vault.ui.check_stage import lit_dice
from gm_tracker.games.vault.ui.traits import with_traits
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.game_ui import InitiativeRoll
from gm_tracker.ui.widgets.dice_view import Die


def prepare_initiative(panel: Panel, rollers: Sequence[int], then: Callable[[], None]) -> None:
    with_traits(panel, rollers, INITIATIVE_TRAITS, then)


def initiative_roll(state: State, member: int) -> InitiativeRoll:
    check = initiative_check(state.character(member))

    def roll(throw: Throw) -> tuple[Roll, int, list[Die]]:
        rolled = roll_check(check, throw)
        return rolled, rolled.total, lit_dice(rolled.faces)

    return InitiativeRoll(check.dice, SIDES, rolls.pool(check), roll)
