"""Putting the fight and the last public roll on the players' screen."""

from contextlib import suppress

from PySide6.QtGui import QImage

from gm_tracker.core.errors import Refusal
from gm_tracker.core.game import roll_kinds
from gm_tracker.core.log.exchanges import kind_of
from gm_tracker.play.verdict import play_events
from gm_tracker.players.scene import Scene, scene
from gm_tracker.players.verdict import PublicVerdict, latest_verdict
from gm_tracker.storage.log_reader import LogFilter
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.players.screen import MOST_ROWS, PlayersScreen


def present(screen: PlayersScreen, context: CommandContext | None, is_log_new: bool) -> None:
    if is_log_new:
        screen.verdict = None
        with suppress(Refusal):  # The GM's own log says why it cannot be read.
            screen.verdict = _latest(context) if context else None
    if context:
        health, exchange = context.preferences.enemy_health, context.session.exchange
        seen = scene(context.state, health, exchange, most=MOST_ROWS)
        screen.present(seen, context.words, context.portrait)
    else:
        screen.present(Scene(), None, lambda digest: QImage())


def _latest(context: CommandContext) -> PublicVerdict | None:
    game = context.state.game
    kinds = (*roll_kinds(game), *map(kind_of, play_events(game)))
    wanted = LogFilter(kinds=kinds, no_secrets=True)
    return latest_verdict(context.state, context.session.log.newest_first(wanted))
