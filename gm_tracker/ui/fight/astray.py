"""Taking back what keys did, once they are seen to have gone astray."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.text.language import _
from gm_tracker.text.log import step_name
from gm_tracker.text.refusals import explain
from gm_tracker.text.rich import join
from gm_tracker.ui.dock import playing
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.fight.table.fight_list import FightList
from gm_tracker.ui.fight.table.party_grid import PartyGrid

if TYPE_CHECKING:  # A launch needs no dialog.
    from gm_tracker.ui.dock.panel import Panel


class Astray(QObject):
    def __init__(
        self, context: CommandContext, list_: FightList, panel: "Callable[[], Panel | None]"
    ) -> None:
        super().__init__(list_)
        self._context, self._list, self._panel = context, list_, panel
        list_.dice_strayed.connect(self._after_stray_dice)
        context.keys_stopped.connect(self._after_refusal)

    def watch(self, grid: PartyGrid) -> None:
        """The P of a name opens the grid, and its other letters would join the party."""
        self._context.slips.watch_fields(grid, grid.editor)
        grid.editor.left.connect(lambda: self._after_grid(grid))

    def _after_grid(self, grid: PartyGrid) -> None:
        if self._context.slips.slip():
            grid.command_wanted.emit("leave_grid")
            self._take_back_slip()

    def _after_stray_dice(self) -> None:
        context = self._context
        if self._take_back_slip():
            return
        if context.slips.follows_enter and (reopened := context.session.reopen_last_page()):
            playing.show(context, reopened)
            if panel := self._panel():
                panel.show_refusal(Refusal(Fault.THROW_TOO_MANY))
                panel.refresh()
            return
        stopped = _("Keys are held back until you press Esc. Check what the last ones did.")
        self._list.stop(join([explain(Refusal(Fault.NO_ROLL_WAITING)), stopped], "\n"))

    def _after_refusal(self) -> None:
        """An exchange that has found its targets was meant, whatever its keys spell."""
        exchange = self._context.session.exchange
        if not (exchange and exchange.progress.targets):
            self._take_back_slip()

    def _take_back_slip(self) -> bool:
        session, slip = self._context.session, self._context.slips.slip()
        if slip is None:
            return False
        if panel := self._panel():
            panel.cancel()
        undone = []
        while (step := session.would_undo()) and step.id > slip.since:
            undone.append(step_name(session.state.game, step))
            session.undo()
        self._context.slips.forget()
        template = _(
            "“{word}” was typed with no dialog open, so this has been undone: {steps}. "
            "Press Esc, then the key that was missing."
        )
        self._list.stop(template.format(word=slip.word, steps=join(reversed(undone))))
        return True
