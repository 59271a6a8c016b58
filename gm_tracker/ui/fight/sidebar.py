"""The column right of the list: the verdict, the dock and the sheet."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QWidget

from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.fight.idle import IdlePrompt
from gm_tracker.ui.fight.sheet_view import SheetView
from gm_tracker.ui.fight.verdict_view import VerdictView
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.layouts import give_ground

if TYPE_CHECKING:  # A launch needs no dialog.
    from gm_tracker.ui.dock.panel import Panel

_USUAL_DOCK = 348
"""It holds an attack's pages and a Vault sheet's form, so the sheet under them stays still."""
_LEAST_DOCK, _LEAST_SHEET = 200, 104
_FOR_WHOLE_VERDICT, _FOR_VERDICT_AND_DIALOG = 420, 340


class Sidebar(QFrame):
    """A tall dialog takes its room from the sheet, so that its top never moves."""

    width_wanted = Signal(int)

    def __init__(
        self,
        parent: QWidget,
        context: CommandContext,
        run: Callable[[str], None],
        key_of: Callable[[str], str],
    ) -> None:
        super().__init__(parent)
        give_ground(self, "line")  # It shows in the gaps, as their borders.
        self.panel: Panel | None = None
        self._dock = QFrame(self)
        give_ground(self._dock, "raised")
        self.verdict, self.sheet = VerdictView(self, context), SheetView(self, context)
        self.idle = IdlePrompt(self._dock, context, run, key_of)
        self._dock.installEventFilter(self)
        self.setMinimumHeight(_LEAST_DOCK)

    def show_panel(self, panel: "Panel | None") -> None:
        if self.panel:
            self.panel.hide()
            self.panel.put_away()
        self.panel = panel
        self.idle.setVisible(panel is None)
        if panel and panel.parentWidget() is not self._dock:
            panel.setParent(self._dock)
        if panel:  # With none, Qt's request for a layout is soon enough.
            self.fit()
            panel.show()

    def fit(self) -> None:
        self.width_wanted.emit(self.panel.least_width() if self.panel else 0)
        width, shown = self.width(), self.panel or self.idle
        has_verdict = not self.panel or self.height() >= theme.px(_FOR_VERDICT_AND_DIALOG)
        self.verdict.setVisible(has_verdict)
        above, wanted = (self.verdict.height() + 1) * has_verdict, shown.wanted_height(width)
        usual = theme.px(_USUAL_DOCK) if self.panel or self.idle.has_buttons else 0
        room, dock = self.height() - above, max(wanted + 1, usual)
        has_sheet = room - dock >= theme.px(_LEAST_SHEET)
        dock = dock if has_sheet else room
        self.verdict.resize(width, self.verdict.height())
        self._dock.setGeometry(0, above, width, dock - 1)
        shown.setGeometry(0, 0, width, min(wanted, dock - 1))
        self.sheet.setGeometry(0, above + dock, width, room - dock)
        self.sheet.setVisible(has_sheet)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.verdict.set_brief(self.height() < theme.px(_FOR_WHOLE_VERDICT))
        self.fit()

    def showEvent(self, event: QShowEvent) -> None:
        self.fit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.fit()
        return False
