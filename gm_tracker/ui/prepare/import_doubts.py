"""Settling the words of an import that are nearly a known trait."""

from collections.abc import Mapping

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gm_tracker.core.errors import Refusal
from gm_tracker.text.imports import ImportFault
from gm_tracker.text.language import _
from gm_tracker.text.refusals import explain
from gm_tracker.text.rich import Tone, toned
from gm_tracker.transfer.roster.roster import Doubt
from gm_tracker.transfer.roster.values import word_key
from gm_tracker.ui.widgets.basic import Button, Label
from gm_tracker.ui.widgets.layouts import row


class Doubts(QWidget):
    """Asks about one at a time."""

    answered = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.settled: dict[str, str | None] = {}
        self.doubt: Doubt | None = None
        self._question = Label()
        self.known = Button("", lambda: self._answer(True), focusable=True)
        own = Button(_("Keep it as written"), lambda: self._answer(False), focusable=True)
        layout = row(self._question, self.known, own)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def ask(self, doubts: Mapping[str, Doubt]) -> None:
        self.doubt = next(iter(doubts.values()), None)
        if self.doubt:
            refusal = Refusal(
                ImportFault.NEARLY_KNOWN, text=self.doubt.word, known=self.doubt.known
            )
            self._question.say(toned(explain(refusal), Tone.ACCENT))
            self.known.say(self.doubt.known)
            self.known.setAccessibleDescription(explain(refusal))
        self.setVisible(self.doubt is not None)

    def _answer(self, is_a_slip: bool) -> None:
        if self.doubt:
            self.settled[word_key(self.doubt.word)] = self.doubt.known if is_a_slip else None
            self.answered.emit()
