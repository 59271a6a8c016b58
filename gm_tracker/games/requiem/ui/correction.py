"""Reopening a logged Requiem exchange with its inputs."""

from functools import partial

from gm_tracker.core.events import Event
from gm_tracker.games.requiem.rules.actions import Attack, Rolled, apply_attack, apply_rolls
from gm_tracker.games.requiem.ui.attack import AttackDialog
from gm_tracker.games.requiem.ui.check import CheckDialog
from gm_tracker.ui.game_ui import Reopened


def reopen(event: Event) -> Reopened | None:
    if isinstance(event, Attack):
        attacker, ranged = event.attacker.id, event.weapon.style.is_ranged
        return Reopened(
            partial(apply_attack, attack=event),
            lambda panel: AttackDialog(panel, attacker, ranged, event).start(),
        )
    if isinstance(event, Rolled):
        plan = event.rolls[0].roll.pool.plan
        return Reopened(
            partial(apply_rolls, rolled=event), lambda panel: CheckDialog(panel, event).start(plan)
        )
    return None
