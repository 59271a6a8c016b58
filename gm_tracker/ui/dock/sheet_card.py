"""A character's sheet, laid out as on paper. A picture dropped on it becomes the portrait."""

from collections.abc import Sequence

from PySide6.QtCore import QMimeData, QRectF, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from gm_tracker.core.records import Character
from gm_tracker.text.characters import ratings_now, subtitle, track_figures, whole_sheet
from gm_tracker.text.language import _
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.basic import Paragraph, tooltip
from gm_tracker.ui.widgets.dropping import is_picture_to_drop
from gm_tracker.ui.widgets.layouts import (
    STRETCH,
    Scrolled,
    boxed,
    column,
    give_ground,
    row,
    scrolling,
)
from gm_tracker.ui.widgets.markdown import NotesText
from gm_tracker.ui.widgets.portraits import paint_portrait
from gm_tracker.ui.widgets.ratings import RatingsView, TracksView

_PORTRAIT = 44


class _Portrait(QPushButton):
    def __init__(self) -> None:
        super().__init__()
        self._shown = (QImage(), "", "neutral")
        self.setAccessibleName(_("Portrait"))
        self.setToolTip(tooltip(_("Drop or paste a picture on the sheet, or click to choose one.")))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFixedSize(theme.px(_PORTRAIT), theme.px(_PORTRAIT))

    def show_portrait(self, picture: QImage, character: Character) -> None:
        before, self._shown = self._shown, (picture, character.name, character.side)
        if self._shown != before:
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_portrait(painter, QRectF(self.rect()), *self._shown)


class SheetCard(QFrame):
    """The heading stays, and the rest scrolls. A subclass says what follows the ratings."""

    portrait_wanted = Signal()
    picture_dropped = Signal(QMimeData)

    def __init__(self, parent: QWidget, context: CommandContext) -> None:
        super().__init__(parent)
        self.context = context
        self.character: Character | None = None
        give_ground(self, "panel")
        self.setAcceptDrops(True)
        self.portrait, self.tracks, self.ratings = _Portrait(), TracksView(), RatingsView()
        self.portrait.clicked.connect(self.portrait_wanted)
        self.name, self.kind = Paragraph("title", narrowest=60), Paragraph("small", "dim", 60)
        self.lines, self.notes = Paragraph(font="sheet"), NotesText()
        names = column(STRETCH, self.name, self.kind, STRETCH, spacing=0)
        heading = row(self.portrait, names, self.tracks, margins=(16, 8, 16, 0))
        heading.setStretch(1, 1)
        self.body = column(
            self.ratings, self.lines, self.notes, STRETCH, spacing=5, margins=(16, 0, 16, 4)
        )
        self.foot = column()
        whole = column(heading, scrolling(Scrolled(self.body), "panel"), self.foot)
        whole.setStretch(1, 1)
        self.setLayout(column(whole, boxed(column(), "rule"), spacing=0))

    def show_character(self, character: Character) -> Sequence[tuple[str, str]]:
        """Gives the sections that are left to show."""
        context, state, sheet = self.context, self.context.state, character.sheet
        self.character, parts = character, whole_sheet(state, character)
        self.portrait.show_portrait(context.portrait(character.portrait), character)
        self.portrait.show()
        self.name.say(character.name)
        self.kind.say(subtitle(state, character))
        self.tracks.show_tracks(
            [
                (track_figures(context.words, each), each.current, each.full)
                for each in (state.game.tracks(sheet) if sheet else ())
            ]
        )
        self.ratings.show_ratings(ratings_now(state, character, parts.ratings))
        self.notes.show_notes(character.notes)
        return parts.sections

    def show_text(self, title: str, text: str, notes: str = "") -> None:
        """In place of a sheet."""
        self.character = None
        self.portrait.hide()
        self.tracks.show_tracks(())
        self.ratings.show_ratings(())
        self.name.say(title)
        self.kind.say("")
        self.lines.say(text)
        self.notes.show_notes(notes)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(self.character is not None and is_picture_to_drop(event.mimeData()))

    def dropEvent(self, event: QDropEvent) -> None:
        self.picture_dropped.emit(event.mimeData())
