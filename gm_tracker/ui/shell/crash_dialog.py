"""The dialog shown for an uncaught exception, after which play goes on."""

import sys
import traceback
from types import TracebackType

import PySide6
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QDialog

from gm_tracker.core.errors import Refusal
from gm_tracker.text.language import _
from gm_tracker.text.refusals import explain
from gm_tracker.ui.shell.window import MainWindow
from gm_tracker.ui.widgets.basic import Button, Label
from gm_tracker.ui.widgets.layouts import STRETCH, column, row


class CrashDialog(QObject):
    _caught = Signal(object)

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._seen: set[tuple[object, ...]] = set()
        self._is_waiting = False
        # Queued, because the exception may come from the middle of a paint.
        self._caught.connect(self._respond, Qt.ConnectionType.QueuedConnection)

    def catch(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        """For `sys.excepthook`, where Qt sends what a slot or an event handler raises."""
        if not self._is_waiting:
            self._is_waiting = True
            self._caught.emit(error)

    def _respond(self, error: BaseException) -> None:
        try:
            self._tell(error)
        except Exception:
            sys.__excepthook__(*sys.exc_info())
        finally:
            self._is_waiting = False

    def _tell(self, error: BaseException) -> None:
        window = self._window
        if isinstance(error, Refusal):
            window.complain(explain(error))
            return
        frames = traceback.extract_tb(error.__traceback__)
        origin = (type(error), *((frame.filename, frame.lineno) for frame in frames[-3:]))
        is_new = origin not in self._seen
        self._seen.add(origin)
        sorry = _("Sorry, something went wrong in GM Tracker. Check your last action and play on.")
        # A bug that comes back at every paint must not bury the fight under dialogs.
        if is_new:
            self._apologise(sorry, error)
        if campaign_page := window.campaign_page:
            if campaign_page.panel and is_new and not campaign_page.panel.leaving.has_changes:
                campaign_page.panel.cancel()
            if not campaign_page.panel:
                # Or else the next action would take these rolls for its own.
                campaign_page.session.drop_offers()
                campaign_page.session.cancel()
        if not (is_new and campaign_page):
            window.complain(sorry)

    def _apologise(self, sorry: str, error: BaseException) -> None:
        from gm_tracker.storage.bug_reports import write_report  # Launch need not wait for it.

        sys.__excepthook__(type(error), error, error.__traceback__)
        dialog = QDialog(self._window)
        dialog.setWindowTitle(_("GM Tracker"))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setMinimumWidth(560)
        labels = [Label(sorry)]
        if report := write_report(self._window.home.logs, error, f"PySide {PySide6.__version__}"):
            labels.append(Label(_("A report is in {path}.").format(path=report), role="dim"))
            labels[-1].setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        close = Button(_("Close"), dialog.accept, "primary", focusable=True)
        dialog.setLayout(column(*labels, row(STRETCH, close), spacing=12, margins=(22, 16, 22, 16)))
        close.setFocus()
        dialog.open()
