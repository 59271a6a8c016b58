"""Reopening a logged Vault exchange with its inputs."""

from functools import partial

from gm_tracker.core.events import Event
from gm_tracker.games.vault.rules.actions import (
    Checked,
    Damaged,
    apply_attack,
    apply_check,
    apply_damage,
)
from gm_tracker.games.vault.rules.combat import Attack, check_hurtable
from gm_tracker.games.vault.ui.attack import AttackDialog
from gm_tracker.games.vault.ui.check import ask_dice
from gm_tracker.games.vault.ui.harm import ask_damage_dice
from gm_tracker.ui.dock.harm import begin_damage
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.game_ui import Reopened


def reopen(event: Event) -> Reopened | None:
    if isinstance(event, Attack):
        return Reopened(
            partial(apply_attack, attack=event),
            lambda panel: AttackDialog(panel, event.strike, event).start(),
        )
    if isinstance(event, Checked):
        return Reopened(
            partial(apply_check, roll=event.roll),
            lambda panel: ask_dice(panel, event.roll.check, event.roll),
        )
    if isinstance(event, Damaged) and event.roll:
        return Reopened(partial(apply_damage, damaged=event), partial(_reopen_damage, event))
    return None


def _reopen_damage(event: Damaged, panel: Panel) -> None:
    assert event.roll is not None
    victims = begin_damage(panel, [who.id for who in event.who], check_hurtable)
    ask_damage_dice(panel, event.strike, event.roll.dice, victims, event.roll)
