"""The column right of the list: the verdict, the dock, the sheet and the log."""

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame

from gm_tracker.ui.dock.frame import Frame
from gm_tracker.ui.fight.idle import IdlePrompt
from gm_tracker.ui.fight.log.pane import LogPane
from gm_tracker.ui.fight.sheet_view import SheetView
from gm_tracker.ui.fight.verdict_view import VerdictView
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.basic import boxed, column

_LEAST_WIDTH, _ENOUGH, _MOST_WIDTH, _SHARE = 430, 520, 640, 0.381
_IDLE_HEIGHT, _DIALOG_HEIGHT, _LEAST_LOG = 172, 250, 90
_STEADY = 100
_LINGER_MS = 100


class Sidebar(QFrame):
    """A tall dialog takes its room from the sheet and the log, never from the list."""

    def __init__(
        self, verdict: VerdictView, idle: IdlePrompt, sheet: SheetView, log: LogPane
    ) -> None:
        super().__init__()
        self.setObjectName("side")
        self.panel: Frame | None = None
        self._idle, self._sheet, self._log = idle, sheet, log
        self._verdict = verdict
        verdict.installEventFilter(self)
        self._top = self._borrowed = 0
        self._share = theme.px(_ENOUGH)
        self._slot = column(idle, margins=(0, 0, 0, 1))
        self._dock = boxed(self._slot, "dock")
        self._dock.installEventFilter(self)
        for part in (verdict, self._dock, sheet, log):
            part.setParent(self)
        self.setMinimumHeight(_DIALOG_HEIGHT)

    def take_share(self, window_width: int) -> None:
        share = round(window_width * _SHARE)
        self._share = min(max(share, theme.px(_LEAST_WIDTH)), theme.px(_MOST_WIDTH))
        self.fit()

    def _fit_width(self) -> None:
        """In a narrow window, a wide dialog borrows from the list until it closes."""
        if self.panel and self._share < theme.px(_ENOUGH):
            wanted = min(self.panel.least_width() + 1, theme.px(_ENOUGH))
            self._borrowed = max(self._borrowed, wanted)
        self.setFixedWidth(max(self._share, self._borrowed))

    def show_panel(self, panel: Frame | None) -> None:
        if self.panel:
            self._slot.removeWidget(self.panel)
            self.panel.hide()
            # Taking it apart can wait until the step has been painted.
            QTimer.singleShot(_LINGER_MS, self.panel, self.panel.deleteLater)
        self.panel, self._top, self._borrowed = panel, 0, 0
        self._idle.setVisible(panel is None)
        if panel:
            self._slot.addWidget(panel)
            panel.show()
        self.fit()

    def fit(self) -> None:
        """By hand: a Qt layout would squeeze the dock for the sake of the log's wrapped text."""
        self._fit_width()
        width, sheet = self.width() - 1, self._sheet.height()
        wanted = (self.panel or self._idle).wanted_height(width) + 2
        top = max(wanted, theme.px(_DIALOG_HEIGHT if self.panel else _IDLE_HEIGHT))
        if self.panel and 0 < self._top - top < theme.px(_STEADY):
            top = self._top  # So that the buttons stay under the pointer from stage to stage.
        self._top = top
        above = self._verdict.wanted_height(width)
        spare = self.height() - above - top
        has_log, has_sheet = spare >= _LEAST_LOG, spare >= _LEAST_LOG + sheet
        below = above + top
        self._verdict.setGeometry(1, 0, width, above)
        self._verdict.setVisible(above > 0)
        self._dock.setGeometry(1, above, width, top if has_log else self.height() - above)
        self._sheet.setGeometry(1, below, width, sheet)
        self._log.setGeometry(1, below + sheet * has_sheet, width, spare - sheet * has_sheet)
        self._sheet.setVisible(has_sheet)
        self._log.setVisible(has_log)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.fit()
        return False
