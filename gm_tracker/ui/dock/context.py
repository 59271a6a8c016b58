"""What commands and dialogs work with: the session, the selection, and signals to the window."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QWidget

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight import turns
from gm_tracker.core.progress import Reporter
from gm_tracker.core.state import State
from gm_tracker.play.commands.base import Command
from gm_tracker.play.session import Session
from gm_tracker.storage.home import Preferences
from gm_tracker.text.games import words_for
from gm_tracker.text.language import _
from gm_tracker.text.refusals import explain
from gm_tracker.ui.dock.slips import Slips
from gm_tracker.ui.widgets.progress import with_progress

_PORTRAITS_KEPT = 24


def _watch_replay(work: Callable[[Reporter], object]) -> bool:
    return bool(with_progress(_("Playing the later steps again…"), lambda report: [work(report)]))


class CommandContext(QObject):
    noticed = Signal(str)
    informed = Signal(str)
    log_wanted = Signal(object)
    """Show the part of the log that passes a `LogFilter`."""
    panel_opened, panel_closed = Signal(object), Signal(object)
    panel_changed = Signal()
    selection_wanted = Signal(list)
    single_out_wanted = Signal(int)
    """Select one combatant alone, even out of a folded group."""
    keys_stopped = Signal()
    """A dialog has refused what was typed, and holds back what follows."""
    offers_changed = Signal()
    asking_changed = Signal()
    phone_spoke = Signal()
    """A player may have answered or declared something, or come or gone."""

    def __init__(self, session: Session, preferences: Preferences) -> None:
        super().__init__()
        self.session = session
        session.watch_replay = _watch_replay
        self.preferences = preferences
        self.words = words_for(session.state.game)
        self.slips = Slips(self, session)
        self.selection: list[int] = []
        self.clicked: list[int] = []
        """These were selected by a click, and the selection has not moved since."""
        self.is_by_mouse = False
        """Whether the command that is being run came from a button or a menu."""
        self.roller: int | None = None
        """Whose dice the open dialog is waiting for."""
        self.is_describing: Callable[[], bool] = bool
        """Whether the GM is writing in the open dialog, which a phone must then not end."""
        self.spare_dialogs: dict[type[QWidget], QWidget] = {}
        """One of each kind that has been closed and cleared. Building one takes a frame or two."""
        self.portrait = lru_cache(_PORTRAITS_KEPT)(self._read_portrait)

    def _read_portrait(self, digest: str) -> QImage:
        """A picture that cannot be read is no reason to stop the fight."""
        if digest:
            with suppress(Refusal):
                return QImage.fromData(self.session.portrait(digest))
        return QImage()

    @property
    def state(self) -> State:
        return self.session.state

    def selected(self) -> tuple[int, ...]:
        if not self.selection:
            raise Refusal(Fault.NOBODY_SELECTED)
        return tuple(self.selection)

    def select(self, members: Sequence[int]) -> None:
        self.selection_wanted.emit(list(members))

    def actor(self, out_of_turn: bool = False) -> int:
        """Whoever acts now. Out of turn, or with no turn to go by, the selected one."""
        acting = None if out_of_turn else turns.actor(self.state, self.selection)
        return self.selected()[0] if acting is None else acting

    def by_mouse(self, run: Callable[[str], None], command: str) -> None:
        self.is_by_mouse = True
        try:
            run(command)
        finally:
            self.is_by_mouse = False

    def sound(self) -> None:
        """For a refusal, which a GM who is looking at the players would not see."""
        if self.preferences.sound:
            QApplication.beep()

    def attempt(self, work: Callable[[], object]) -> None:
        """Do `work`, or tell the GM why not."""
        try:
            work()
        except Refusal as refusal:
            self.sound()
            self.noticed.emit(explain(refusal))

    def make_step(self, command: Command, portraits: Mapping[str, bytes] = {}) -> None:
        self.session.perform(command, portraits=portraits)
