"""The page for an open campaign. It wires the list, the dock, the log and the bars together."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QStackedWidget, QWidget

from gm_tracker.core import turns
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.play.history import Update
from gm_tracker.play.session import Session
from gm_tracker.storage.home import Preferences
from gm_tracker.text.language import _
from gm_tracker.ui.dialogs.character import open_editor
from gm_tracker.ui.dialogs.command import Command, Menu, commands_for
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.exchange_panel import ExchangePanel, show_exchange
from gm_tracker.ui.dock.frame import Frame
from gm_tracker.ui.dock.offers import lingering_key, offer_hints
from gm_tracker.ui.fight.bars import KeyBar, TopBar, WarningBar
from gm_tracker.ui.fight.commands import fight_commands, remove
from gm_tracker.ui.fight.idle import IdlePrompt
from gm_tracker.ui.fight.log.pane import LogPane
from gm_tracker.ui.fight.offer_keys import OfferKeys
from gm_tracker.ui.fight.sheet_view import SheetView
from gm_tracker.ui.fight.sidebar import Sidebar
from gm_tracker.ui.fight.table.fight_list import FightList
from gm_tracker.ui.fight.table.party_grid import PartyGrid
from gm_tracker.ui.fight.table.view import Table
from gm_tracker.ui.fight.verdict_view import VerdictView
from gm_tracker.ui.preferences.bindings import rebound
from gm_tracker.ui.prepare.commands import campaign_commands
from gm_tracker.ui.shell.hints import WINDOW_KEYS, Focus, hints_for
from gm_tracker.ui.widgets.basic import column, row, settle_layouts
from gm_tracker.ui.widgets.keys import Hint, key_text, removal_keys, secret_key


class CampaignPage(QWidget):
    mode_changed = Signal()

    def __init__(
        self, session: Session, preferences: Preferences, run: Callable[[str], None]
    ) -> None:
        """`run` runs a command by its name."""
        super().__init__()
        self.session = session
        self.context = context = CommandContext(session, preferences)
        context.setParent(self)
        self.commands = rebound(self._commands(), preferences.keys)
        self._before_panel: tuple[list[int], tuple[int, ...]] = ([], ())
        self.list, self.grid = FightList(context), PartyGrid(context)
        self._tables = QStackedWidget()
        self.top, self.warning, self.keys = (
            TopBar(run, preferences.turn_seconds),
            WarningBar(run),
            KeyBar(),
        )
        self.idle = IdlePrompt(context, run, self._key_of)
        self.sheet, self.log = SheetView(context), LogPane(context)
        self.verdict = VerdictView(context)
        self.sidebar = Sidebar(self.verdict, self.idle, self.sheet, self.log)
        middle = row(self._tables, self.sidebar, spacing=0)
        layout = column(self.top, self.warning, middle, self.keys, spacing=0)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        for table in (self.list, self.grid):
            self._tables.addWidget(table)
            table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            table.selected.connect(self._selected)
            table.command_wanted.connect(run)
            table.editor.toggled.connect(self._show_mode)
        self.list.picked.connect(self._picked)
        self.log.command_wanted.connect(run)
        self.log.left.connect(self.take_focus)
        context.noticed.connect(self.notice)
        context.informed.connect(self.idle.news.say_or_hide)
        context.log_wanted.connect(self.log.show_fight)
        context.panel_opened.connect(self._open_panel)
        context.selection_wanted.connect(lambda members: self.table.select(members))
        context.single_out_wanted.connect(self._single_out)
        context.offers_changed.connect(self._show_offers)
        offer_keys = OfferKeys(context)
        for view in (self.list, self.log.list):
            view.installEventFilter(offer_keys)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._show_mode)
        session.listeners.append(self._updated)
        self.list.select(turns.acting(session.state), fallback=0)
        self._show_table(
            self.list if session.state.present or session.state.in_fight else self.grid
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.sidebar.take_share(self.width())

    def _commands(self) -> list[Command]:
        edit, view = Menu.EDIT, Menu.VIEW
        return [
            Command("undo", edit, _("Undo"), ("Ctrl+Z",), lambda context: context.session.undo()),
            Command(
                "redo",
                edit,
                _("Redo"),
                ("Ctrl+Shift+Z", "Ctrl+Y"),
                lambda context: context.session.redo(),
            ),
            Command(
                "edit",
                edit,
                _("Edit the combatant, or correct the roll…"),
                ("F2",),
                self._edit,
                starts_section=True,
            ),
            Command(
                "remove",
                edit,
                _("Remove the combatant, or strike out the roll"),
                removal_keys(),
                self._remove,
            ),
            *fight_commands(self.context),
            Command(
                "secret",
                Menu.DICE,
                _("Keep the last roll secret"),
                (secret_key(),),
                self._keep_secret,
            ),
            *commands_for(self.session.state.game).commands(),
            *campaign_commands(),
            Command(
                "party", view, _("Party grid"), ("P",), lambda context: self._show_table(self.grid)
            ),
            Command(
                "leave_grid", view, _("Combatants"), (), lambda context: self._show_table(self.list)
            ),
            Command("fold", view, _("Fold or unfold the group"), ("Space",), self._fold),
            Command(
                "search",
                view,
                _("Search the log"),
                ("Ctrl+F",),
                lambda context: self.log.start_search(),
                starts_section=True,
            ),
            Command(
                "filter",
                view,
                _("Next log filter"),
                ("Ctrl+Shift+F",),
                lambda context: self.log.next_filter(),
            ),
        ]

    def _key_of(self, name: str) -> str:
        keys = next(command.keys for command in self.commands if command.name == name)
        return key_text(keys[0]) if keys else ""

    @property
    def table(self) -> Table:
        return self.grid if self.in_grid else self.list

    @property
    def in_grid(self) -> bool:
        return self._tables.currentWidget() is self.grid

    @property
    def panel(self) -> Frame | None:
        return self.sidebar.panel

    @property
    def is_typing(self) -> bool:
        """Whether plain letters are text right now, and not commands."""
        return self.in_grid or self.list.editor.is_open or self.log.search.hasFocus()

    def _edit(self, context: CommandContext) -> None:
        if self.log.list.hasFocus():
            show_exchange(context, self.session.correct(self.log.current()))
        else:
            open_editor(context)

    def _remove(self, context: CommandContext) -> None:
        if self.log.list.hasFocus():
            show_exchange(context, self.session.strike_out(self.log.current()))
        else:
            remove(context)

    def _keep_secret(self, context: CommandContext) -> None:
        chosen, verdict = (
            self.log.current() if self.log.list.hasFocus() else None,
            self.verdict.verdict,
        )
        if not (exchange := chosen.id if chosen else verdict and verdict.exchange):
            raise Refusal(Fault.NO_ROLL_YET)
        self.session.keep_secret(exchange)

    def _single_out(self, member: int) -> None:
        self.list.single_out(member)
        self.table.select([member])

    def _fold(self, context: CommandContext) -> None:
        self.list.rows.toggle_fold(context.selected()[0])

    def _show_table(self, table: Table) -> None:
        self.table.editor.save_or_drop()
        self._tables.setCurrentWidget(table)
        if table is self.grid:
            self.grid.rows.refresh()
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
        self.idle.notice.say_or_hide(text)
        self.idle.news.say_or_hide("")

    def _open_panel(self, panel: Frame) -> None:
        if panel is self.panel:
            return
        self.notice("")
        self._before_panel = (self.context.selection, turns.acting(self.session.state))
        self.sidebar.show_panel(panel)
        self._set_picking(True)
        panel.changed.connect(self._show_mode)
        panel.closed.connect(self._close_panel)
        self.top.refresh(self.session, is_free=False)
        self.verdict.set_free(False)

    def _close_panel(self) -> None:
        # Faces typed after the last roll of an exchange must not fall into a cell.
        if isinstance(self.panel, ExchangePanel) and self.panel.exchange.progress.lines:
            self.list.leave_cell()
        self._set_picking(False)
        self.table.setFocus()
        self.sidebar.show_panel(None)
        selection, acting = self._before_panel
        if acting == turns.acting(self.session.state):
            self.table.select(selection)
        self._refresh()

    def _set_picking(self, picking: bool) -> None:
        self.list.set_picking(picking)
        self.grid.setEnabled(not picking)
        self.log.set_reachable(not picking)

    def _picked(self, member: int, adding: bool) -> None:
        if panel := self.panel:
            self.list.select([member])
            panel.attempt(lambda: panel.stage.clicked(member, adding))

    def _selected(self) -> None:
        self.context.selection = self.table.members()
        self.sheet.refresh()

    def _updated(self, update: Update) -> None:
        state = self.session.state
        if update.writes:
            self.notice("")
            # The table on screen goes first: the other one's reset reads the selection from it.
            for table in (self.table, self.list if self.in_grid else self.grid):
                table.rows.refresh()
            acting = turns.acting(state)
            if (acting, state.round) != (turns.acting(update.before), update.before.round):
                self.list.select(acting)
                self.list.leave_cell()
            self._selected()
        self.log.refresh(update)
        self.context.attempt(lambda: self.verdict.follow(update))
        self._refresh()

    def _refresh(self) -> None:
        self.top.refresh(self.session, is_free=self.panel is None)
        self.warning.refresh(self.session)
        self.verdict.set_free(self.panel is None)
        if self.panel is None:
            self.idle.refresh(self.in_grid)
            settle_layouts()
        self._show_mode()

    def _show_offers(self) -> None:
        self.verdict.set_free(self.panel is None)
        self._show_mode()

    def _show_mode(self) -> None:
        self.keys.show_hints(self._hints())
        self.mode_changed.emit()

    def _hints(self) -> list[Hint]:
        if self.panel:
            return self.panel.hints()
        focused = (
            (self.table.editor.is_open, Focus.CELL),
            (self.log.search.hasFocus(), Focus.SEARCH),
            (self.log.list.hasFocus(), Focus.LOG),
            (self.in_grid, Focus.GRID),
        )
        focus = next((focus for holds, focus in focused if holds), Focus.LIST)
        keys = {**WINDOW_KEYS, **self.context.preferences.keys}
        keys |= {each.name: each.keys for each in self.commands}
        offers = (
            offer_hints(self.session.offers, lingering_key(self.session))
            if focus is Focus.LIST
            else []
        )
        return offers + hints_for(focus, bool(self.session.state.round), keys)

    def detach(self) -> None:
        self.table.editor.save_or_drop()
        if self.panel:
            self.panel.cancel()
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.disconnect(self._show_mode)
        self.log.stop()
        self.session.listeners.remove(self._updated)
