"""The page for preparing. It wires the contents, the table, the sheet and a dialog together."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Literal

from PySide6.QtCore import QEvent, QMimeData, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QWidget

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.limits import BATCH
from gm_tracker.core.records import Character, Fight
from gm_tracker.core.typed.numbers import as_digits, read_number
from gm_tracker.play.history import Update
from gm_tracker.storage.log_reader import LogFilter
from gm_tracker.text.language import _
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.page import Messages, Page
from gm_tracker.ui.prepare.building import Building
from gm_tracker.ui.prepare.characters import Characters
from gm_tracker.ui.prepare.contents import Contents
from gm_tracker.ui.prepare.context import PrepareContext
from gm_tracker.ui.prepare.fights import open_new_fight
from gm_tracker.ui.prepare.hunts import open_new_hunt
from gm_tracker.ui.prepare.listing import Item
from gm_tracker.ui.prepare.outline import Outline
from gm_tracker.ui.prepare.section import Act, Listed, Section
from gm_tracker.ui.prepare.sheet_pane import SheetPane
from gm_tracker.ui.prepare.workspace import Workspace
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.basic import without_mnemonics
from gm_tracker.ui.widgets.before_paint import BeforePaint
from gm_tracker.ui.widgets.dropping import holds_picture
from gm_tracker.ui.widgets.keys import Hint, key_name
from gm_tracker.ui.widgets.layouts import column, give_ground, row
from gm_tracker.ui.widgets.split import Room, Split
from gm_tracker.ui.widgets.windows import context_menu

if TYPE_CHECKING:  # A launch needs no dialog.
    from gm_tracker.ui.dock.panel import Panel

_ROOM = Room(share=0.337, usual=360, least=270, for_main=620)
_CONTENTS_SHARE, _LEAST_CONTENTS, _WIDEST_CONTENTS, _LEAST_TABLE = 0.15, 130, 240, 230
_AS_IN_PLAY = (
    *("undo", "redo", "play", "prepare", "settings", "end_evening"),
    *("import", "export", "copy_from"),
)


class PreparePage(Page):
    context: PrepareContext

    def __init__(
        self, parent: QWidget, in_play: CommandContext, run: Callable[[str], None]
    ) -> None:
        """`run` runs a command by its name."""
        super().__init__(parent)
        self.context = context = PrepareContext(in_play.session, in_play.preferences)
        context.setParent(self)
        self._in_play, self._run = in_play, run
        self._panel: Panel | None = None
        self.outline = Outline(self)
        self._acts: list[Act] = []

        self.split = Split(self, _ROOM, context.preferences.dividers.get("prepare"))
        self._main, self._side = QFrame(self.split), QFrame(self.split)
        self.split.hold(self._main, self._side)
        give_ground(self._side, "raised")
        self.contents, self.workspace = Contents(), Workspace(self._main, context)
        self.table, self.sheet = self.workspace.table, SheetPane(self._side, context, run)
        self._slot = column(self.sheet)
        self._redraw_sheet = BeforePaint(self, self._show_sheet)
        self._main.setLayout(row(self.contents, self.workspace, spacing=0))
        self._side.setLayout(self._slot)
        self.setLayout(column(self.split))

        self.contents.opened.connect(self._open)
        self.table.selected.connect(self._selected)
        self.table.doubleClicked.connect(lambda: run("edit"))
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.table.customContextMenuRequested.connect(self._pop_up)
        self.workspace.act_wanted.connect(self._click)
        self.sheet.picture_dropped.connect(
            lambda data: context.attempt(partial(self._portray, data))
        )
        self.split.dragged.connect(self.divider_dragged)
        self.messages = Messages(self.workspace.notice, self.workspace.news)
        self._listen_to_context()
        context.single_out_wanted.connect(
            lambda member: self.table.choose(lambda each: each.id == member)
        )
        workspace = self.workspace
        for watched in (
            self.contents,
            self.table,
            workspace.search,
            workspace.count,
        ):
            watched.installEventFilter(self)
        workspace.recap_built.connect(lambda recap: recap.installEventFilter(self))
        for side in (self._main, self._side):
            side.installEventFilter(self)
        context.session.listeners.append(self._updated)

    # What a section needs.

    @property
    def target(self) -> Fight | None:
        return self.outline.target

    def chosen(self) -> list[Item]:
        return self.table.chosen() if isinstance(self.section, Listed) else []

    def take_count(self) -> int:
        text = self.workspace.count.text().strip()
        self.workspace.count.clear()
        return read_number(text, BATCH) if text else 1

    def play(self, part: LogFilter | None = None) -> None:
        self._run("play")
        if part:
            self._in_play.log_wanted.emit(part)

    def refresh(self) -> None:
        self._acts = self._all_acts()
        self.contents.fill(self.outline.entries(), self.outline.key)
        self.workspace.show_section(self.section, self._acts)
        self._selected()
        self._fit()
        self.mode_changed.emit()

    # Sections.

    @property
    def section(self) -> Section:
        return self.outline.section

    def enter(self, key: object = None) -> None:
        """On turning to this page, at the section that is named or else where it was left."""
        self.context.attempt(self.outline.read_evenings)
        self._open(key or self.outline.key)

    def _open(self, key: object) -> None:
        self.outline.open(key)
        self.notice("")
        self.refresh()

    def go_to(self, key: object) -> None:
        self._open(key)
        self.take_focus()

    def _selected(self) -> None:
        state, chosen = self.context.state, self.chosen()
        self.context.selection = [each.id for each in chosen if state.find(Character, each.id)]
        self._redraw_sheet()

    def _show_sheet(self) -> None:
        self.sheet.show_item(next(iter(self.chosen()), None))

    def _updated(self, update: Update) -> None:
        if update.writes and self.isVisible():
            self.notice("")
            self.outline.follow(update)
            self.refresh()
        else:
            self.mode_changed.emit()

    # Commands and keys.

    def _all_acts(self) -> list[Act]:
        is_table = isinstance(self.section, Listed)
        listed = [
            Act(_("Search"), self._start_search, "search"),
            Act(_("Sort"), self.table.sort_by_next, key="S"),
        ]
        button: Literal["", "plain", "primary"] = (
            "plain" if isinstance(self.section, Building) else "" if is_table else "primary"
        )
        return [
            *self.section.acts(),
            *(listed if is_table else ()),
            Act(
                _("Print"),
                self._print,
                "print",
                button=button,
            ),
            Act(_("Paste"), self._paste, "paste"),
            *(Act("", partial(self.go_to, name), name) for name in ("party", "library", "fights")),
            Act("", partial(open_new_fight, self.context), "create"),
            Act("", partial(open_new_hunt, self.context), "new_hunt"),
            Act("", lambda: self.go_to(self.outline.latest_evening()), "recap"),
            *(Act("", command=name) for name in _AS_IN_PLAY),
        ]

    def _act_for(self, command: str) -> Act | None:
        """A section's button may only name a command whose work is this page's."""
        acts = (each for each in self._acts if each.command == command)
        return min(acts, key=lambda each: each.do is None, default=None)

    def offers(self, command: str) -> bool:
        return self._act_for(command) is not None

    def run(self, command: str, usual: Callable[[CommandContext], object]) -> None:
        act = self._act_for(command)
        act.do() if act and act.do else usual(self.context)

    def _act(self, act: Act) -> None:
        if act.command:
            self._run(act.command)
        elif act.do:
            self.context.attempt(act.do)

    def _click(self, act: Act) -> None:
        self.context.by_mouse(self._run, act.command) if act.command else self._act(act)

    def _pop_up(self, point: QPoint) -> None:
        with context_menu(self.table, point) as menu:
            for act in (each for each in self.section.acts() if each.label):
                menu.addAction(without_mnemonics(act.label), partial(self._act, act))

    def _start_search(self) -> None:
        self.workspace.search.setFocus()
        self.workspace.search.selectAll()

    def _print(self) -> None:
        from gm_tracker.ui.prepare.printing import open_printing

        open_printing(self.context, self.section.documents())

    def _paste(self) -> None:
        data = QApplication.clipboard().mimeData()
        if data and holds_picture(data):
            self._portray(data)
        else:
            from gm_tracker.ui.prepare.importing import import_clipboard

            import_clipboard(self.context)

    def _portray(self, data: QMimeData) -> None:
        from gm_tracker.ui.dialogs.portrait import set_portrait
        from gm_tracker.ui.widgets.pictures import picture_in

        self._show_sheet()
        if self.sheet.character is None or not isinstance(self.section, Characters):
            raise Refusal(Fault.NOBODY_SELECTED)
        set_portrait(self.context, self.sheet.character, picture_in(data))

    @property
    def is_typing(self) -> bool:
        return self.workspace.search.hasFocus() or self.workspace.count.hasFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched in (self._main, self._side):
            if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
                self._fit()
            return False
        if event.type() != QEvent.Type.KeyPress:
            return False
        assert isinstance(event, QKeyEvent)
        return self._field_key(key_name(event)) if self.is_typing else self._key_pressed(event)

    def _field_key(self, name: str) -> bool:
        is_counted = name == "Enter" and self.workspace.count.hasFocus()
        if name == "Esc":
            self.workspace.search.clear()
            self.workspace.count.clear()
        if name in ("Enter", "Down", "Esc"):
            self.take_focus()
        if is_counted:
            self._run("add")
        return name in ("Enter", "Down", "Esc")

    def _key_pressed(self, event: QKeyEvent) -> bool:
        name, workspace, digit = key_name(event), self.workspace, as_digits(event.text())
        if name == "Esc" and (workspace.search.text() or workspace.count.text()):
            return self._field_key(name)
        if name == "Esc":
            self.play()
        elif name == "Left":
            self.contents.setFocus()
        elif name == "Right" or (name == "Enter" and self.contents.hasFocus()):
            self.take_focus()
        elif digit.isdigit() and self.section.takes_count:
            workspace.count.insert(digit)
        elif act := next((each for each in self._acts if each.key == name), None):
            self._act(act)
        else:
            return False
        return True

    def hints(self, keys: Mapping[str, tuple[str, ...]]) -> list[Hint]:
        if self._panel:
            return self._panel.hints()
        if self.is_typing:
            return [Hint(("Enter",), _("To the table")), Hint(("Esc",), _("Clear"))]
        hints = [Hint(("Esc",), _("Back to play")), Hint(("Left", "Right"), _("Contents, table"))]
        for act in self._acts:
            if act.label and (shown := (act.key,) if act.key else keys[act.command][:1]):
                is_counted = act.command == "add" and self.section.takes_count
                hints.append(
                    Hint(("3", *shown), _("Add three")) if is_counted else Hint(shown, act.label)
                )
        return hints

    # The dialog, and messages.

    @property
    def panel(self) -> "Panel | None":
        return self._panel

    def _open_panel(self, panel: "Panel") -> None:
        self.notice("")
        self._panel = panel
        self.sheet.hide()
        self._slot.addWidget(panel)
        self._fit()
        panel.show()
        self._main.setEnabled(False)

    def _close_panel(self, panel: "Panel") -> None:
        if panel is not self._panel:
            return
        self._panel = None
        self._main.setEnabled(True)
        self.take_focus()
        self._slot.removeWidget(panel)
        panel.hide()
        panel.put_away()
        self.sheet.show()
        self._fit()
        self.mode_changed.emit()

    def _fit(self) -> None:
        """Where a dialog leaves little room, the table keeps it."""
        self._side.setVisible(self._panel is not None or isinstance(self.section, Listed))
        self.split.borrow(self._panel.least_width() if self._panel else 0)
        width = round(self.width() * _CONTENTS_SHARE)
        width = min(max(width, theme.px(_LEAST_CONTENTS)), theme.px(_WIDEST_CONTENTS))
        self.contents.setFixedWidth(width)
        self.contents.setVisible(
            not self._panel or self._main.width() - width >= theme.px(_LEAST_TABLE)
        )

    def take_focus(self) -> None:
        self._panel.resume() if self._panel else self.workspace.view.setFocus()

    def detach(self) -> None:
        self._redraw_sheet.cancel()
        if self._panel:
            self._panel.cancel()
        self.context.session.listeners.remove(self._updated)
