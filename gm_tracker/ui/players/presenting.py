"""Putting the fight and the last public roll on the players' screen."""

from contextlib import suppress

from PySide6.QtGui import QImage

from gm_tracker.core.errors import Refusal
from gm_tracker.core.game import roll_kinds
from gm_tracker.players import public
from gm_tracker.players.scene import Scene, scene
from gm_tracker.players.working import show_publicly
from gm_tracker.storage.log_reader import LogFilter
from gm_tracker.text.events import tell
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.players.screen import MOST_ROWS, PlayersScreen, ShownRoll


def present(screen: PlayersScreen, context: CommandContext | None, is_log_new: bool) -> None:
    if is_log_new:
        screen.roll = None
        with suppress(Refusal):  # The GM's own log says why it cannot be read.
            screen.roll = _last_roll(context) if context else None
    if context:
        health, exchange = context.preferences.enemy_health, context.session.exchange
        seen = scene(context.state, health, exchange, most=MOST_ROWS)
        screen.present(seen, context.words, context.portrait)
    else:
        screen.present(Scene(), None, lambda digest: QImage())


def _last_roll(context: CommandContext) -> ShownRoll | None:
    log, game = context.session.log, context.state.game
    wanted = LogFilter(kinds=roll_kinds(game), no_secrets=True)
    roll = public.last_roll(context.state, log.newest_first(wanted))
    if roll is None:
        return None
    shown = show_publicly(context.state, roll)
    return ShownRoll(tell(context.words, roll).headline, list(shown.dice), shown.working)
