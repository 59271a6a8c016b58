"""The page for playing. It wires the list, the dock, the sheet and the log together."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QWidget

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight import turns
from gm_tracker.core.state import State
from gm_tracker.play.history import Update
from gm_tracker.text.language import _
from gm_tracker.text.phrases import slot_name
from gm_tracker.ui.dialogs.command import OnSelection
from gm_tracker.ui.dock import playing
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.offers import key_after_step, offer_hints
from gm_tracker.ui.dock.page import Messages, Page
from gm_tracker.ui.dock.stage import FieldStage
from gm_tracker.ui.fight.astray import Astray
from gm_tracker.ui.fight.board import Board
from gm_tracker.ui.fight.hints import Focus, hints_for
from gm_tracker.ui.fight.idle import grid_help
from gm_tracker.ui.fight.offer_keys import OfferKeys
from gm_tracker.ui.fight.sidebar import Sidebar
from gm_tracker.ui.fight.table.fight_list import FightList
from gm_tracker.ui.fight.table.party_grid import PartyGrid
from gm_tracker.ui.fight.table.view import CombatantTable
from gm_tracker.ui.fight.viewpoint import Viewpoint
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.announcing import announce
from gm_tracker.ui.widgets.before_paint import BeforePaint, after_first_paint
from gm_tracker.ui.widgets.dropping import holds_picture
from gm_tracker.ui.widgets.keys import Hint
from gm_tracker.ui.widgets.layouts import column
from gm_tracker.ui.widgets.split import Room, Split
from gm_tracker.ui.widgets.widths import full_width

if TYPE_CHECKING:  # A launch needs no dialog.
    from gm_tracker.ui.dock.panel import Panel

_ROOM = Room(share=0.381, usual=430, least=360, for_main=520)


def _stage_of_play(state: State) -> tuple[int | None, int]:
    return state.campaign.fight, state.round


class PlayPage(Page):
    menu_wanted = Signal(QPoint)
    """At that point of the table."""

    def __init__(
        self,
        parent: QWidget,
        context: CommandContext,
        run: Callable[[str], None],
        key_of: Callable[[str], str],
    ) -> None:
        """`run` runs a command by its name, and `key_of` gives its key."""
        super().__init__(parent)
        self.context, self.session = context, context.session
        self._before_panel: tuple[list[int], tuple[int, ...]] = ([], ())
        self._left_log: tuple[int, State] | None = None
        """The line of the log from which the open dialog came, and the state then."""

        self._run, self._on_selection = run, ""
        by_mouse = partial(context.by_mouse, run)
        self._redraw_side = BeforePaint(self, self._show_side)
        self._redraw_selection = BeforePaint(self, self._show_selection)
        self.split = Split(self, _ROOM, context.preferences.dividers.get("play"))
        self.board = board = Board(self.split, context, by_mouse)
        self.list, self.log, self.notes = FightList(board.tables, context), board.log, board.notes
        self._grid: PartyGrid | None = None
        self.table: CombatantTable = self.list
        """The one that is shown."""
        self.sidebar = sidebar = Sidebar(self.split, context, by_mouse, key_of)
        self.verdict, self.idle, self.sheet = sidebar.verdict, sidebar.idle, sidebar.sheet
        self.split.hold(self.board, self.sidebar)
        self.setLayout(column(self.split))

        self._add_table(self.list)
        self.list.picked.connect(self._picked)
        self.log.command_wanted.connect(run)
        self.log.left.connect(self.take_focus)
        self.split.dragged.connect(self.divider_dragged)
        self.sidebar.width_wanted.connect(self.split.borrow)
        self.sheet.command_wanted.connect(run)
        self.sheet.portrait_wanted.connect(partial(run, "portrait"))
        self.sheet.picture_dropped.connect(
            lambda data: context.attempt(partial(self._portray, data))
        )
        self.messages = Messages(self.idle.notice, self.idle.news)
        self._listen_to_context()
        context.log_wanted.connect(self.log.show_part)
        context.selection_wanted.connect(lambda members: self.table.select(members))
        context.single_out_wanted.connect(self._single_out)
        context.offers_changed.connect(self._refresh)
        context.asking_changed.connect(self._redraw_side)
        context.phone_spoke.connect(self._redraw_side)
        offer_keys = OfferKeys(context)
        for view in (self.list, self.log.list):
            view.installEventFilter(offer_keys)
        self.list.installEventFilter(context.slips)
        self.list.viewport().installEventFilter(context.slips)
        self._astray = Astray(context, self.list, lambda: self.panel)
        self.session.listeners.append(self._updated)

    def _add_table(self, table: CombatantTable) -> None:
        self.board.add_table(table)
        table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        table.customContextMenuRequested.connect(self.menu_wanted)
        table.selected.connect(self._selected)
        table.command_wanted.connect(self._run)
        table.editor.toggled.connect(self.mode_changed)

    def start(self) -> None:
        state = self.session.state
        self.list.select(turns.acting(state), fallback=0)
        self.show_table(self.list if state.present or state.in_fight else self.grid)
        after_first_paint(self, partial(playing.load_ahead, self.context))

    def viewpoint(self) -> Viewpoint:
        unfolded = frozenset(self.list.rows.unfolded)
        return Viewpoint(self.in_grid, unfolded, self.context.selection, self.log.viewpoint())

    def return_to(self, viewpoint: Viewpoint) -> None:
        self.list.rows.unfolded = set(viewpoint.unfolded)
        self.show_table(self.grid if viewpoint.in_grid else self.list)
        self.table.select(viewpoint.selection)
        self.log.return_to(viewpoint.log)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._make_room()

    def _make_room(self) -> None:
        """In a small window, the party grid needs all of it."""
        is_needed = not self.in_grid or self.panel or self.idle.notice.plain or self.idle.news.plain
        self.sidebar.setVisible(
            bool(is_needed)
            or self.width() - full_width(self.grid.rows.columns) >= theme.px(_ROOM.usual)
        )

    def offers(self, command: str) -> bool:
        return True

    def run(self, command: str, usual: Callable[[CommandContext], object]) -> None:
        self.table.editor.save_or_drop()
        self._on_selection = command if isinstance(usual, OnSelection) else ""
        data = QApplication.clipboard().mimeData() if command == "paste" else None
        if data and holds_picture(data):
            self._portray(data)
        else:
            usual(self.context)
        if self.panel is None:
            self._on_selection = ""

    def _portray(self, data: QMimeData) -> None:
        from gm_tracker.ui.dialogs.portrait import set_portrait
        from gm_tracker.ui.widgets.pictures import picture_in

        self.sheet.refresh()
        if self.sheet.character is None or self.panel:
            raise Refusal(Fault.NOBODY_SELECTED)
        set_portrait(self.context, self.sheet.character, picture_in(data))

    @property
    def grid(self) -> PartyGrid:
        """Built when it is first wanted, so that opening a fight does not wait for it."""
        if self._grid is None:
            self._grid = PartyGrid(self.board.tables, self.context)
            self.board.add_grid_help(grid_help(self._run))
            self._add_table(self._grid)
            self._astray.watch(self._grid)
        return self._grid

    @property
    def in_grid(self) -> bool:
        return self.table is not self.list

    @property
    def panel(self) -> "Panel | None":
        return self.sidebar.panel

    @property
    def is_typing(self) -> bool:
        return self.in_grid or self.list.editor.is_open or self.log.search.hasFocus()

    def _single_out(self, member: int) -> None:
        self.list.single_out(member)
        self.table.select([member])

    def show_table(self, table: CombatantTable) -> None:
        self.table.editor.save_or_drop()
        self.table = table
        self.board.tables.setCurrentWidget(table)
        table.refresh()
        if self.in_grid:
            self.grid.start()
        self._selected()
        self._refresh()
        self.take_focus()

    def take_focus(self) -> None:
        if self.panel:
            self.panel.resume()
        else:
            self.table.setFocus()

    def notice(self, text: str) -> None:
        self.list.is_stopped = False
        super().notice(text)

    def _open_panel(self, panel: "Panel") -> None:
        if panel is self.panel:
            return
        self.notice("")
        self._before_panel = (self.context.selection, turns.acting(self.session.state))
        line = self.log.current() if self.log.list.hasFocus() else None
        self._left_log = (line.id, self.session.state) if line else None
        self.sidebar.show()
        self.sidebar.show_panel(panel)
        self._set_picking(True)
        self._redraw_side()

    def _close_panel(self, panel: "Panel") -> None:
        if panel is not self.panel:
            return
        # Faces typed after the last roll of an exchange must not fall into a cell.
        if panel.has_dice:
            self.list.leave_cell()
        self._on_selection = ""
        self._set_picking(False)
        self.table.setFocus()
        self.sidebar.show_panel(None)
        self.context.roller = None
        self.context.asking_changed.emit()
        selection, acting = self._before_panel
        if selection != self.context.selection and acting == turns.acting(self.session.state):
            self.table.select(selection)
        if self._left_log and self._left_log[1] is self.session.state:
            self.log.go_to(self._left_log[0])  # In the list, the next Del would remove someone.
        self._refresh()

    def _set_picking(self, picking: bool) -> None:
        self.list.set_picking(picking)
        if self._grid:
            self._grid.setEnabled(not (picking and self.in_grid))
        self.log.set_reachable(not picking)
        self.sheet.set_free(not picking)
        self.notes.is_free = not picking

    def _picked(self, member: int, adding: bool) -> None:
        def click(panel: "Panel") -> None:
            if not panel.stage.clicked(member, adding):
                self._redirect(panel, member)

        if self.panel:
            self.panel.attempt(partial(click, self.panel))

    def _redirect(self, panel: "Panel", member: int) -> None:
        """A dialog that is about the selection begins again for whoever is clicked."""
        if (command := self._on_selection) and not (panel.can_go_back or panel.leaving.has_changes):
            typed = panel.stage.field.text() if isinstance(panel.stage, FieldStage) else ""
            panel.cancel()
            self.list.select([member])
            QTimer.singleShot(0, self, partial(self._run_again, command, typed))

    def _run_again(self, command: str, typed: str) -> None:
        self._run(command)
        if typed and self.panel and isinstance(self.panel.stage, FieldStage):
            self.panel.stage.field.setText(typed)

    def _selected(self) -> None:
        self.context.selection = self.table.members()
        if self.context.clicked != self.context.selection and not self.panel:
            self.context.clicked = []
        self._redraw_selection()

    def _updated(self, update: Update) -> None:
        state = self.session.state
        self.context.slips.follow(update)
        if update.writes:
            self.notice("")
            self.table.refresh()
            if self.in_grid:  # Second, since its reset reads the selection from the grid.
                self.list.refresh()
            elif self._grid and state.campaign.regulars != update.before.campaign.regulars:
                self.grid.refresh()  # Even out of sight, it must hold no row of one who is gone.
            if (
                self.in_grid
                and state.in_fight
                and _stage_of_play(state) != _stage_of_play(update.before)
            ):
                self.show_table(self.list)
            acting = turns.acting(state)
            if (acting, state.round) != (turns.acting(update.before), update.before.round):
                self.context.clicked = []
                self.list.select(acting)
                self.list.leave_cell()
                if acting:
                    announce(self, _("{names}’s turn").format(names=slot_name(state.who(acting))))
        self.log.refresh(update)
        self.context.attempt(lambda: self.verdict.follow(update))
        self._refresh()

    def _refresh(self) -> None:
        self._make_room()
        self._redraw_selection.cancel()  # The whole side includes it.
        self._redraw_side()
        self.mode_changed.emit()

    def _show_side(self) -> None:
        self.sheet.refresh()
        before = (self.notes.is_wanted, self.notes.is_of_scene)
        self.notes.refresh()
        if before != (self.notes.is_wanted, self.notes.is_of_scene):
            self.board.refit()
        self.verdict.set_free(self.panel is None, self.in_grid)
        if self.panel is None:
            self.idle.refresh(self.in_grid)

    def _show_selection(self) -> None:
        self.sheet.refresh()
        if self.panel is None:
            self.idle.follow_selection(self.in_grid)

    def hints(self, keys: Mapping[str, tuple[str, ...]]) -> list[Hint]:
        if self.panel:
            return self.panel.hints()
        focused = (
            (self.table.editor.is_open, Focus.CELL),
            (self.log.search.hasFocus(), Focus.SEARCH),
            (self.log.list.hasFocus(), Focus.LOG),
            (self.in_grid, Focus.GRID),
        )
        focus = next((focus for holds, focus in focused if holds), Focus.LIST)
        offers = (
            offer_hints(self.session.offers, key_after_step(self.session))
            if focus is Focus.LIST
            else []
        )
        return [*offers, *hints_for(focus, self.session.state, keys)]

    def detach(self) -> None:
        self.table.editor.save_or_drop()
        if self.panel:
            self.panel.cancel()
        self.log.stop()
        self._redraw_side.cancel()
        self._redraw_selection.cancel()
        self.board.refit.cancel()
        self.session.listeners.remove(self._updated)
