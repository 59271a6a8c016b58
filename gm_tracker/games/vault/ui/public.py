"""A Vault roll on the players' screen."""

from gm_tracker.core.events import Roll
from gm_tracker.games.vault.rules.checks import SIDES, CheckRoll
from gm_tracker.games.vault.rules.damage import DamageRoll
from gm_tracker.games.vault.text.rolls import check_working
from gm_tracker.games.vault.ui.check_stage import lit_dice
from gm_tracker.text.language import _
from gm_tracker.ui.widgets.dice_view import Die


def show_roll(roll: Roll) -> tuple[list[Die], str]:
    if isinstance(roll, CheckRoll):
        return lit_dice(roll.faces), check_working(roll)
    assert isinstance(roll, DamageRoll)
    worst = max(roll.blows, key=lambda blow: blow.cap.value)
    dice = [Die(face, SIDES, lit=face <= worst.cap.value) for face in roll.faces]
    return dice, _("{amount} damage").format(amount=worst.damage)
