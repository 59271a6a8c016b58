"""The notes of the fight or scene on screen."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gm_tracker.core.state import State
from gm_tracker.text.language import _
from gm_tracker.ui.widgets.basic import Button, Label
from gm_tracker.ui.widgets.layouts import STRETCH, column, give_ground, row
from gm_tracker.ui.widgets.markdown import MarkdownView


class NotesPane(QWidget):
    def __init__(self, edit: Callable[[], object]) -> None:
        super().__init__()
        give_ground(self, "ground")
        self._shown = ""
        self.text = MarkdownView(_("Notes"))
        self.text.setObjectName("notes")
        self.text.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        title, button = Label(_("Notes"), "caption", wrap=False), Button(_("Edit"), edit, "small")
        head = row(title, STRETCH, button, margins=(12, 7, 12, 0))
        self.setLayout(column(head, self.text, spacing=0))

    @property
    def has_notes(self) -> bool:
        return bool(self._shown)

    def refresh(self, state: State) -> None:
        notes = state.fight.notes if state.in_fight else ""
        if notes != self._shown:
            self._shown = notes
            self.text.show_markdown(notes.replace("\n", "  \n"))  # A GM's lines stay lines.
