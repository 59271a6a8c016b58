"""Noticing that keys have gone astray, because the one that opens their dialog was dropped."""

import re
from itertools import pairwise, takewhile

from msgspec import Struct
from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from gm_tracker.core.fight.secrets import is_hidden
from gm_tracker.core.log.events import Roll
from gm_tracker.core.typed.numbers import has_words
from gm_tracker.play.history import Update
from gm_tracker.play.questions.options import Option, combatant_options, named
from gm_tracker.play.session import Session
from gm_tracker.text.games import usable_powers
from gm_tracker.ui.widgets.keys import MODIFIER_KEYS, key_name

_PAUSE_MS, _MOST_KEYS = 800, 120
_SECOND_TRY = re.compile(r"^\w\n", re.MULTILINE)
"""One letter and Enter, between two throws."""


class _Key(Struct, frozen=True):
    text: str
    time: int
    since: int | None
    """The log stood here, if it was typed in the list, where it is a command."""


class Slip(Struct, frozen=True):
    word: str
    since: int
    """Every step after this entry of the log is its doing."""


class Slips(QObject):
    """It is told each key that is typed in the list or in a dialog, and forgets them at a click."""

    paused = Signal()

    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent)
        self._session, self._keys = session, list[_Key]()
        self._fields: list[QObject] = []
        self._typing = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._typing.timeout.connect(self._release)
        self.holds_reveal = False
        """Players are shown nothing new meanwhile, since the reveal may yet prove a slip."""

    def watch_fields(self, *fields: QObject) -> None:
        """Letters are text there, not commands."""
        self._fields += fields
        for field in fields:
            field.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            self.note(event, None if watched in self._fields else self._session.last_entry)
        elif isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonPress:
            self.forget()
        return False

    def note(self, event: QKeyEvent, since: int | None = None) -> None:
        name, text = key_name(event), event.text()
        if name == "Enter" or (text and text.isprintable() and "+" not in name[1:]):
            key = _Key("\n" if name == "Enter" else text, event.timestamp(), since)
            self._keys = [*self._keys[-_MOST_KEYS:], key]
            self._typing.start()
        elif name not in MODIFIER_KEYS:
            self.forget()

    def forget(self) -> None:
        self._keys = []

    @property
    def follows_enter(self) -> bool:
        """Say whether nothing came between an Enter and the latest key."""
        return [key.text for key in self._keys[-2:-1]] == ["\n"]

    def slip(self) -> Slip | None:
        """Find a name that was typed into the list, made a step, and had only dice after it."""
        for at, first in enumerate(self._keys):
            word, _enter, rest = "".join(key.text for key in self._keys[at:]).partition("\n")
            times = [key.time for key in self._keys[at : at + len(word)]]
            is_in_one_go = all(later - time <= _PAUSE_MS for time, later in pairwise(times))
            if first.since is None or has_words(_SECOND_TRY.sub("", rest)) or not is_in_one_go:
                continue
            if self._is_name(word) and self._made_step_without_dice(first.since):
                return Slip(word, first.since)
        return None

    def _is_name(self, word: str) -> bool:
        state = self._session.state
        everyone = state.characters(state.present)
        powers = (power.name for each in everyone for power in usable_powers(state, each))
        options = [*combatant_options(state, everyone), *(Option(name, 0) for name in powers)]
        first = re.split("[, ]", word)[0]
        return has_words(first) and bool(named(first, options))

    def _made_step_without_dice(self, since: int) -> bool:
        """`A` `c3` spells the start of Acolyte 3, but is an attack all the same."""
        made = list(takewhile(lambda step: step.exchange > since, self._session.steps_back()))
        events = self._session.log.exchange(made[-1].exchange).events if made else ()
        return bool(made) and not any(isinstance(each, Roll) for each in events)

    def follow(self, update: Update) -> None:
        before, state = update.before, self._session.state
        if self._typing.isActive() and update.writes:
            self.holds_reveal |= any(not is_hidden(state, each) for each in before.hidden)

    def _release(self) -> None:
        if self.holds_reveal:
            self.holds_reveal = False
            self.paused.emit()
