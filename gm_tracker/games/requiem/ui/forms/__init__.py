"""The forms of Vampire: the Requiem. This module is its `GameForms`."""

from gm_tracker.games.requiem.ui.forms.abilities import (
    attack_form,
    contests,
    new_servitor,
    roll_form,
)
from gm_tracker.games.requiem.ui.forms.rolls import check_form, deed_form, throws_dice
from gm_tracker.games.requiem.ui.forms.sheets import (
    new_enemy,
    new_member,
    settings_form,
    sheet_form,
)

__all__ = [
    "attack_form",
    "check_form",
    "contests",
    "deed_form",
    "new_enemy",
    "new_member",
    "new_servitor",
    "roll_form",
    "settings_form",
    "sheet_form",
    "throws_dice",
]
