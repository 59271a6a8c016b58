"""Choosing where the players' screen goes."""

from functools import partial

from PySide6.QtGui import QGuiApplication, QScreen

from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.questions.options import Option
from gm_tracker.text.language import _
from gm_tracker.ui.dock.asking import Ending, open_dialog, pick
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.pick import Go
from gm_tracker.ui.players.display import PlayersDisplay


def choose_display(context: CommandContext, players: PlayersDisplay, own: QScreen) -> None:
    def in_a_window() -> None:
        players.open(None)
        context.informed.emit(
            _("The players’ screen is open in its own window, which may be behind this one.")
        )

    options: list[Option[Go]] = (
        [] if players.place is None else [Option(_("Close it"), players.close)]
    )
    displays = [
        Option[Go](
            _("Full screen on {display}").format(display=each.name()),
            partial(players.open, each),
            f"{each.size().width()} × {each.size().height()}",
        )
        for each in sorted(QGuiApplication.screens(), key=lambda each: each is own)
    ]
    # The GM's own display comes last, since going full screen there covers the tracker.
    options += [
        *displays[:-1],
        Option(_("In a window"), in_a_window),
        displays[-1],
    ]

    def flow(ask: Asker) -> Ending:
        ask.set_title(_("Players’ screen"))
        return pick(ask, _("Where"), options)

    open_dialog(context, flow)
