"""Backing up the open campaign: once it is on screen, after each fight and on leaving."""

from threading import Lock, Thread

from PySide6.QtCore import QObject, Qt, Signal

from gm_tracker.core.records import Fight
from gm_tracker.play.history import Update
from gm_tracker.play.session import Session
from gm_tracker.storage.backups import Backups
from gm_tracker.storage.errors import FileTrouble
from gm_tracker.storage.home import Home
from gm_tracker.ui.widgets.before_paint import after_first_paint


class AutoBackup(QObject):
    failed = Signal(object)
    """The `FileTrouble` that kept a backup from being made."""
    found_behind = Signal(object)
    """The `Divergence` of the file from its last backup, which has play that it lacks."""
    _raised, _compared = Signal(object), Signal(object)

    def __init__(self, session: Session, home: Home) -> None:
        super().__init__()
        self._session, self._home = session, home
        self._one_at_a_time = Lock()
        self._workers: list[Thread] = []
        self._is_due = False
        self._backed_up_to = session.last_entry
        self._opening = after_first_paint(self, self.begin)
        self._raised.connect(self._report, Qt.ConnectionType.QueuedConnection)
        self._compared.connect(self.found_behind, Qt.ConnectionType.QueuedConnection)
        session.listeners.append(self._updated)

    def begin(self) -> None:
        self._session.keep_standby_copy()
        self._back_up()

    def _updated(self, update: Update) -> None:
        if self._is_due or any(
            isinstance(record, Fight) and record.ended for record in update.writes.values()
        ):
            self._back_up()

    def _back_up(self) -> None:
        # While something waits to be saved, the file is not yet what should be kept.
        self._is_due = self._session.trouble is not None
        if not self._is_due:
            self._backed_up_to = self._session.last_entry
            worker = Thread(target=self._make, args=(self._home.backups(self._session.path),))
            self._workers = [*filter(Thread.is_alive, self._workers), worker]
            worker.start()

    def _make(self, backups: Backups) -> None:
        with self._one_at_a_time:
            try:
                if divergence := backups.make():
                    self._compared.emit(divergence)
            except Exception as error:
                self._raised.emit(error)

    def _report(self, error: Exception) -> None:
        """Back on the window's thread, where a bug reaches the crash dialog like any other."""
        if not isinstance(error, FileTrouble):
            raise error
        self.failed.emit(error)

    def wait(self) -> None:
        for worker in self._workers:
            worker.join()

    def stop(self) -> None:
        self._opening.stop()
        self._session.listeners.remove(self._updated)
        # The file may be replaced before it is next opened, and then only this has the evening.
        if self._backed_up_to != self._session.last_entry:
            self._back_up()
        self.wait()
