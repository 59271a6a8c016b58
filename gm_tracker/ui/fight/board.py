"""The left of the Play page. The list takes the height of its rows, over the log and the notes."""

from collections.abc import Callable

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.fight.log.pane import LogPane
from gm_tracker.ui.fight.notes_pane import NotesPane
from gm_tracker.ui.fight.table.party_grid import PartyGrid
from gm_tracker.ui.fight.table.view import ROW_HEIGHT, CombatantTable
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.before_paint import BeforePaint
from gm_tracker.ui.widgets.layouts import column, give_ground

_FEWEST_ROWS, _LEAST_LOG = 3, 210
_NOTES_SHARE, _SCENE_SHARE, _HELP_SHARE = 0.36, 0.6, 0.5


class Board(QWidget):
    def __init__(
        self, parent: QWidget, context: CommandContext, run: Callable[[str], None]
    ) -> None:
        super().__init__(parent)
        give_ground(self, "line")  # It shows in the gaps, as their borders.
        self.tables, self._grid_help = QStackedWidget(self), QWidget(self)
        self.log, self.notes = LogPane(self, context), NotesPane(self, context, run)
        self.refit = BeforePaint(self, self._fit)
        self.tables.currentChanged.connect(lambda: self.refit())

    def add_table(self, table: CombatantTable) -> None:
        self.tables.addWidget(table)
        table.verticalHeader().sectionResized.connect(lambda: self.refit())
        table.rows.modelReset.connect(self.refit)

    def add_grid_help(self, content: QWidget) -> None:
        self._grid_help.setLayout(column(content))

    def _fit(self) -> None:
        table, width, height = self.tables.currentWidget(), self.width(), self.height()
        assert isinstance(table, CombatantTable)
        rows = max(table.verticalHeader().length(), _FEWEST_ROWS * theme.px(ROW_HEIGHT))
        wanted = table.horizontalHeader().height() + rows
        in_grid = isinstance(table, PartyGrid)
        in_scene = self.notes.is_of_scene and not in_grid
        below = max(self.log.least_height(), height // 2 * in_scene)
        top = min(wanted, height - below - 1)
        self.tables.setGeometry(0, 0, width, top)
        aside = self._grid_help if in_grid else self.notes if self.notes.is_wanted else None
        share = _HELP_SHARE if in_grid else _SCENE_SHARE if in_scene else _NOTES_SHARE
        beside = round(width * share) if aside else 0
        if in_scene and min(beside, width - beside) < theme.px(_LEAST_LOG):
            self._stack(top)
            return
        if width - beside < theme.px(_LEAST_LOG):
            beside = width - theme.px(_LEAST_LOG) if in_grid else 0  # The notes are in Ctrl+J.
        log_width = width - beside - bool(beside)
        self.log.setGeometry((width - log_width) * in_scene, top + 1, log_width, height - top - 1)
        for part in (self.notes, self._grid_help):
            part.setGeometry(0 if in_scene else width - beside, top + 1, beside, height - top - 1)
            part.setVisible(part is aside and beside > 0)

    def _stack(self, list_height: int) -> None:
        """A narrow scene has its notes between the list and the end of the log."""
        width, height = self.width(), self.height()
        top, bottom = min(list_height, height // 3), height - height // 4
        self.tables.setGeometry(0, 0, width, top)
        self.notes.setGeometry(0, top + 1, width, bottom - top - 2)
        self.log.setGeometry(0, bottom, width, height - bottom)
        self.notes.show()
        self._grid_help.hide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
