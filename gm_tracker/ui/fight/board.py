"""The left of the Play page. The list takes the height of its rows, over the log and the notes."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from gm_tracker.ui.fight.log.pane import LogPane
from gm_tracker.ui.fight.notes_pane import NotesPane
from gm_tracker.ui.fight.table.party_grid import PartyGrid
from gm_tracker.ui.fight.table.view import ROW_HEIGHT, CombatantTable
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.before_paint import BeforePaint
from gm_tracker.ui.widgets.layouts import give_ground

_FEWEST_ROWS, _NOTES_SHARE, _HELP_SHARE, _LEAST_LOG = 3, 0.36, 0.5, 210


class Board(QWidget):
    def __init__(self, log: LogPane, notes: NotesPane, grid_help: QWidget) -> None:
        super().__init__()
        give_ground(self, "line")  # It shows in the gaps, as their borders.
        self.tables, self._log, self._notes = QStackedWidget(self), log, notes
        self._grid_help = grid_help
        for part in (log, notes, grid_help):
            part.setParent(self)
        self.refit = BeforePaint(self, self._fit)
        self.tables.currentChanged.connect(lambda: self.refit())

    def add_table(self, table: CombatantTable) -> None:
        self.tables.addWidget(table)
        table.verticalHeader().sectionResized.connect(lambda: self.refit())
        table.rows.modelReset.connect(self.refit)

    def _fit(self) -> None:
        table, width, height = self.tables.currentWidget(), self.width(), self.height()
        assert isinstance(table, CombatantTable)
        rows = max(table.verticalHeader().length(), _FEWEST_ROWS * theme.px(ROW_HEIGHT))
        wanted = table.horizontalHeader().height() + rows
        top = min(wanted, height - self._log.least_height() - 1)
        in_grid = isinstance(table, PartyGrid)
        aside = self._grid_help if in_grid else self._notes if self._notes.has_notes else None
        beside = round(width * (_HELP_SHARE if in_grid else _NOTES_SHARE)) if aside else 0
        if width - beside < theme.px(_LEAST_LOG):
            beside = width - theme.px(_LEAST_LOG) if in_grid else 0  # The notes are in Ctrl+J.
        self.tables.setGeometry(0, 0, width, top)
        self._log.setGeometry(0, top + 1, width - beside - bool(beside), height - top - 1)
        for part in (self._notes, self._grid_help):
            part.setGeometry(width - beside, top + 1, beside, height - top - 1)
            part.setVisible(part is aside and beside > 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
