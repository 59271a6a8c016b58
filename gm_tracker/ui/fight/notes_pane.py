"""The notes of the fight or scene on screen, with its clues to tick and its pictures to show."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QWidget

from gm_tracker.core.fight import clues, hunts
from gm_tracker.play.commands.hunts import ShowPicture, TickClue
from gm_tracker.text.language import _
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.fight.notes_page import CHECK, CLUE, PICTURE, SceneNotes, write_notes
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.basic import Button, Label
from gm_tracker.ui.widgets.dropping import is_picture_to_drop
from gm_tracker.ui.widgets.layouts import STRETCH, column, give_ground, row
from gm_tracker.ui.widgets.markdown import MarkdownView


class NotesPane(QWidget):
    def __init__(
        self, parent: QWidget, context: CommandContext, run: Callable[[str], None]
    ) -> None:
        """`run` runs a command by its name."""
        super().__init__(parent)
        give_ground(self, "ground")
        self.setAcceptDrops(True)
        self._context, self._shown, self.is_free = context, SceneNotes(), True
        self.text = MarkdownView(_("Notes"))
        self.text.setObjectName("notes")
        self.text.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.text.setAcceptDrops(False)
        self.text.anchorClicked.connect(lambda url: context.attempt(partial(self._follow, url)))
        self._picture = Button(_("Picture"), partial(run, "pictures"), "small")
        edit = Button(_("Edit"), partial(run, "rename_fight"), "small")
        title = Label(_("Notes"), "caption", wrap=False)
        head = row(title, STRETCH, self._picture, edit, margins=(12, 7, 12, 0))
        self.setLayout(column(head, self.text, spacing=0))

    @property
    def is_of_scene(self) -> bool:
        return self._shown.is_scene

    @property
    def is_wanted(self) -> bool:
        return bool(self._shown.is_scene or self._shown.notes or self._shown.pictures)

    def refresh(self) -> None:
        state, shown = self._context.state, SceneNotes()
        if state.in_fight:
            fight, hunt = state.fight, hunts.hunt_of(state, state.fight_id)
            of_hunt = f"\n\n---\n\n{hunt.notes}" if hunt and hunt.notes else ""
            shown = SceneNotes(
                fight.id,
                fight.is_scene,
                fight.notes + of_hunt,
                frozenset(clues.found(state) if clues.in_notes(state) else ()),
                fight.pictures,
                fight.showing,
            )
        if shown != self._shown:
            bar, page = self.text.verticalScrollBar(), self.text.document()
            place = bar.value() if shown.fight == self._shown.fight else 0
            self._shown = shown
            page.setDefaultFont(theme.font("aloud" if shown.is_scene else "body"))
            write_notes(page, shown, self._context.words, self._context.portrait)
            self._picture.setVisible(shown.is_scene)
            bar.setValue(place)

    def _follow(self, link: QUrl) -> None:
        """A link that the GM has written leads nowhere."""
        from gm_tracker.ui.dialogs.scene import open_check_for

        context, kind, at = self._context, link.scheme(), link.port()
        if not self.is_free:
            return
        if kind == PICTURE and 0 <= at < len(self._shown.pictures):
            digest = self._shown.pictures[at].digest
            context.make_step(ShowPicture(digest, digest != self._shown.showing))
        elif kind in (CLUE, CHECK) and 0 <= at < len(written := clues.in_notes(context.state)):
            clue = written[at]
            if kind == CLUE:
                context.make_step(TickClue(clue.text, clue.text not in self._shown.found))
            else:
                open_check_for(context, clue)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(self.is_free and is_picture_to_drop(event.mimeData()))

    def dropEvent(self, event: QDropEvent) -> None:
        self._context.attempt(partial(self._keep, event.mimeData()))

    def _keep(self, data: QMimeData) -> None:
        from gm_tracker.ui.dialogs.scene import keep_picture

        keep_picture(self._context, data)
