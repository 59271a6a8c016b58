"""The column right of the list: the verdict, the dock, the sheet and the log."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame

from gm_tracker.ui.fight.idle import IdlePrompt
from gm_tracker.ui.fight.log.pane import LogPane
from gm_tracker.ui.fight.sheet_view import SheetView
from gm_tracker.ui.fight.verdict_view import VerdictView
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.layouts import boxed, column, give_ground

if TYPE_CHECKING:  # A launch needs no dialog.
    from gm_tracker.ui.dock.panel import Panel

_IDLE_HEIGHT, _DIALOG_HEIGHT, _LEAST_LOG, _LEAST_SHEET = 150, 250, 90, 104
_SHEET_HEIGHT, _SHEET_SHARE = 180, 0.32
_STEADY, _TO_GROW = 100, 160


class Sidebar(QFrame):
    """A tall dialog takes its room from the sheet and the log, never from the list."""

    width_wanted = Signal(int)

    def __init__(
        self, verdict: VerdictView, idle: IdlePrompt, sheet: SheetView, log: LogPane
    ) -> None:
        super().__init__()
        give_ground(self, "panel")
        self.panel: Panel | None = None
        self._idle, self._sheet, self._log = idle, sheet, log
        self._verdict = verdict
        verdict.installEventFilter(self)
        self._top, self._has_room_to_grow = 0, False
        self._slot = column(idle, margins=(0, 0, 0, 1))
        self._dock = boxed(self._slot, "dock")
        self._dock.installEventFilter(self)
        for part in (verdict, self._dock, sheet, log):
            part.setParent(self)
        self.setMinimumHeight(_DIALOG_HEIGHT)

    def show_panel(self, panel: "Panel | None") -> None:
        if self.panel:
            self._slot.removeWidget(self.panel)
            self.panel.hide()
            self.panel.put_away()
        self.panel, self._top = panel, 0
        self._idle.setVisible(panel is None)
        if panel:
            self._slot.addWidget(panel)
            panel.show()
        self.fit()

    def fit(self) -> None:
        """By hand: a Qt layout would squeeze the dock for the sake of the log's wrapped text."""
        self.width_wanted.emit(self.panel.least_width() if self.panel else 0)
        width = self.width()
        wanted = (self.panel or self._idle).wanted_height(width) + 2
        top = max(wanted, theme.px(_DIALOG_HEIGHT if self.panel else _IDLE_HEIGHT))
        above = self._verdict.wanted_height(width)
        top = self._top = self._steadied(top, self.height() - above) if self.panel else top
        if self.height() - above < min(top, theme.px(_DIALOG_HEIGHT)):
            above = 0  # What is asked comes before what has been settled.
        spare = self.height() - above - top
        # The sheet of whoever rolls comes before the log. Between dialogs, the log comes first.
        for_log = 0 if self.panel else theme.px(_LEAST_LOG)
        # Its height goes by the window's, so that the log does not jump as the selection moves.
        usual = max(theme.px(_SHEET_HEIGHT), round(self.height() * _SHEET_SHARE))
        sheet = min(usual, spare - for_log)
        has_sheet = sheet >= theme.px(_LEAST_SHEET)
        has_log = spare - sheet * has_sheet >= theme.px(_LEAST_LOG)
        if has_sheet and not has_log:
            sheet = spare
        below = above + top
        self._verdict.setGeometry(0, 0, width, above)
        self._verdict.setVisible(above > 0)
        self._dock.setGeometry(
            0, above, width, top if has_log or has_sheet else self.height() - above
        )
        self._sheet.setGeometry(0, below, width, sheet)
        self._log.setGeometry(0, below + sheet * has_sheet, width, spare - sheet * has_sheet)
        self._sheet.setVisible(has_sheet)
        self._log.setVisible(has_log)

    def _steadied(self, wanted: int, room: int) -> int:
        """So that a dialog's buttons stay under the pointer as outcomes and offers come and go."""
        had_room, self._has_room_to_grow = (
            self._has_room_to_grow,
            bool(self.panel and self.panel.has_been_clicked),
        )
        spare = max(room - wanted - theme.px(_LEAST_SHEET), 0)
        to_grow = min(theme.px(_TO_GROW), spare) if self._has_room_to_grow else 0
        fits = 0 <= self._top - wanted < theme.px(_STEADY) + to_grow
        return self._top if fits and had_room == self._has_room_to_grow else wanted + to_grow

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.fit()
        return False
