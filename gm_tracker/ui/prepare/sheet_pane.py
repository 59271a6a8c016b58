"""The whole sheet of the selected character, beside Prepare's table."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from gm_tracker.core.fight.clues import with_ticks
from gm_tracker.core.records import Character, Order
from gm_tracker.text.campaign import fight_name, fight_progress
from gm_tracker.text.characters import ability_sections
from gm_tracker.text.counting import aloud
from gm_tracker.text.language import _
from gm_tracker.text.rich import sentence
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.sheet_card import SheetCard
from gm_tracker.ui.prepare.listing import Item
from gm_tracker.ui.widgets.basic import Button, Label
from gm_tracker.ui.widgets.button_row import ButtonRow
from gm_tracker.ui.widgets.layouts import column


class _Box(Label):
    """One section's text. A click opens the form that has it."""

    clicked = Signal()

    def __init__(self) -> None:
        super().__init__(role="box")
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()


class SheetPane(SheetCard):
    def __init__(
        self, parent: QWidget, context: CommandContext, run: Callable[[str], None]
    ) -> None:
        """`run` runs a command by its name."""
        super().__init__(parent, context)
        self._run, self._sections = run, column(spacing=3)
        self._boxes: list[tuple[Label, _Box]] = []
        self._commands: list[str] = []
        self.body.insertLayout(2, self._sections)
        self.buttons = ButtonRow(
            [
                Button(_("Edit"), partial(run, "edit")),
                Button(_("Powers and attacks"), partial(run, "abilities")),
                Button(_("Print"), partial(run, "print")),
            ]
        )
        self.foot.addWidget(self.buttons)
        self.foot.setContentsMargins(16, 0, 16, 10)
        self.notes.clicked.connect(partial(run, "edit"))
        self.portrait_wanted.connect(partial(run, "portrait"))

    def show_item(self, item: Item | None) -> None:
        state, sections = self.context.state, list[tuple[str, str, str]]()
        if isinstance(item, Character):
            own = [*self.show_character(item), (_("Tags"), ", ".join(item.tags))]
            sections += [(*each, "abilities") for each in ability_sections(state, item)]
            sections += [(title, text, "edit") for title, text in own if text]
            self.lines.say("")
        elif item:
            everyone = state.who(state.get(Order, item.id).members)
            self.show_text(fight_name(item.name), "", with_ticks(item.notes, item.found))
            self.kind.say(fight_progress(state, item))
            own = [(_("Cast"), sentence(aloud(everyone)))]
            sections += [(title, text, "edit") for title, text in own if text]
        else:
            self.show_text("", "")
        self.lines.setVisible(bool(self.lines.plain))
        self.buttons.setVisible(isinstance(item, Character))
        self._show_sections(sections)

    def _show_sections(self, sections: Sequence[tuple[str, str, str]]) -> None:
        """Each is its title, its text, and the command that edits it."""
        self._commands = [command for _title, _text, command in sections]
        for at in range(len(self._boxes), len(sections)):
            title, box = Label(font="caption"), _Box()
            title.setContentsMargins(0, 5, 0, 0)
            box.clicked.connect(lambda at=at: self._run(self._commands[at]))
            self._boxes.append((title, box))
            self._sections.addWidget(title)
            self._sections.addWidget(box)
        for at, (title, box) in enumerate(self._boxes):
            title.say_or_hide(sections[at][0] if at < len(sections) else "")
            box.say_or_hide(sections[at][1] if at < len(sections) else "")
