"""The log with its search field and filter."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QModelIndex, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QAbstractItemView, QFrame, QListView, QWidget

from gm_tracker.core.game import roll_kinds
from gm_tracker.core.log.events import Changed, Note
from gm_tracker.core.log.exchanges import Exchange, kind_of
from gm_tracker.play.history import Update
from gm_tracker.storage.log_reader import LogFilter
from gm_tracker.text.language import _
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.fight.log.delegate import ExchangeDelegate, line_height, mendings
from gm_tracker.ui.fight.log.model import Item, LogModel
from gm_tracker.ui.fight.viewpoint import LogViewpoint
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.basic import Button, Label
from gm_tracker.ui.widgets.fields import DropDown, KeyedEdit
from gm_tracker.ui.widgets.keys import key_name
from gm_tracker.ui.widgets.layouts import STRETCH, column, give_ground, give_viewport, row
from gm_tracker.ui.widgets.windows import context_menu

_SEARCH_DELAY_MS, _FEWEST_KEPT, _PAGES_FOR_END, _FEWEST_LINES = 120, 8, 12, 5
_FOR_WHOLE_HEAD = 330


class _List(QListView):
    end_wanted = Signal()
    command_wanted = Signal(str)

    def __init__(self, model: LogModel) -> None:
        super().__init__()
        self._model, self._width, self._tallest = model, 0, 0
        give_viewport(self, "ground")
        self.setModel(model)
        self._delegate = ExchangeDelegate(self, model)
        self.setItemDelegate(self._delegate)
        self._pressed_at = QPoint()
        self.clicked.connect(self._clicked)
        model.retold.connect(self._retold)

    def _retold(self, row: int, before: Item) -> None:
        if self._delegate.size_of(before) == self._delegate.size_of(self._model.items[row]):
            self.update(self._model.index(row))
        else:
            self.doItemsLayout()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        self._pressed_at = point - self.visualRect(self.indexAt(point)).topLeft()
        super().mousePressEvent(event)

    def _clicked(self, index: QModelIndex) -> None:
        command = self._delegate.command_at(index.row(), self._pressed_at)
        if command is None:
            self._unfold(not self._model.items[index.row()].is_unfolded)
        elif self.hasFocus():  # Beside a dialog it has none, and the command would be the list's.
            self.command_wanted.emit(command)

    def _unfold(self, is_unfolded: bool) -> None:
        if (index := self.currentIndex()).isValid():
            self._model.unfold(index.row(), is_unfolded)
            self.scrollTo(index)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            self._delegate.paint_rows(painter, event.rect())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (name := key_name(event)) in ("Right", "Left"):
            self._unfold(name == "Right")
            return
        if name in ("End", "Ctrl+End"):
            self.end_wanted.emit()
        super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() != Qt.FocusReason.MouseFocusReason and not self.selectedIndexes():
            self.setCurrentIndex(self.model().index(0, 0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Only the width changes how rows wrap."""
        super().resizeEvent(event)
        self._tallest = max(self._tallest, self.height())
        if self.width() != self._width:
            self._width = self.width()
            self.scheduleDelayedItemsLayout()

    def enough_rows(self) -> int:
        """To leave something to scroll to, even once the list above has shrunk."""
        return max(self._tallest // line_height("small") + 2, _FEWEST_KEPT)

    def keyboardSearch(self, search: str) -> None:
        """A stray letter must not move the selection."""


class LogPane(QWidget):
    left = Signal()
    command_wanted = Signal(str)

    def __init__(self, parent: QWidget, context: CommandContext) -> None:
        super().__init__(parent)
        give_ground(self, "ground")
        self._context = context
        self._part: LogFilter | None = None
        self.model = LogModel(context.session)
        self.model.setParent(self)
        self.list = self._make_list()
        self.search = KeyedEdit(self._search_key, _("Search the log"))
        self.search.setPlaceholderText(_("Search"))
        self.search.setFont(theme.font("small"))
        self.search.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.kind = DropDown()
        self.kind.setAccessibleName(_("Show"))
        self.kind.setFont(theme.font("small"))
        self.kind.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.kind.addItems([_("Everything"), _("Rolls"), _("Changes"), _("Notes"), _("This fight")])
        self.kind.setPlaceholderText(_("One part"))
        self.empty = Label(font="small")
        self.empty.setContentsMargins(16, 4, 16, 0)
        self._title = Label(_("Log"), "caption", wrap=False)
        self._note = Button(_("Note"), lambda: self.command_wanted.emit("note"), "small")
        self.search.setMinimumWidth(self.search.fontMetrics().horizontalAdvance(_("Search")) + 20)
        head = row(
            self._title,
            STRETCH,
            self.search,
            self.kind,
            self._note,
            spacing=6,
            margins=(16, 7, 16, 3),
        )
        self._head = head
        self.setLayout(column(head, self.empty, self.list, spacing=0))
        self._delay = QTimer(self, singleShot=True, interval=_SEARCH_DELAY_MS)
        self._delay.timeout.connect(self._filter)
        self.search.textChanged.connect(self._typed)
        self.kind.currentIndexChanged.connect(self._choose_kind)
        self._filter()

    def least_height(self) -> int:
        return self._head.sizeHint().height() + _FEWEST_LINES * line_height("body")

    def _make_list(self) -> _List:
        view = _List(self.model)
        view.setAccessibleName(_("Log"))
        view.setFrameShape(QFrame.Shape.NoFrame)
        view.setMinimumHeight(1)
        view.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        view.verticalScrollBar().valueChanged.connect(self._scrolled)
        view.end_wanted.connect(self._read_to_the_end)
        view.command_wanted.connect(self.command_wanted)
        view.doubleClicked.connect(lambda: self.command_wanted.emit("edit"))
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        view.customContextMenuRequested.connect(self._pop_up)
        return view

    def _pop_up(self, point: QPoint) -> None:
        if self.list.hasFocus() and (index := self.list.indexAt(point)).isValid():
            commands = mendings(self.model.items[index.row()].exchange) | {"secret": _("Secret")}
            with context_menu(self.list, point) as menu:
                for name, label in commands.items():
                    menu.addAction(label, partial(self.command_wanted.emit, name))

    def _wanted(self) -> LogFilter:
        state = self._context.state
        filters = (
            LogFilter(),
            LogFilter(kinds=roll_kinds(state.game)),
            LogFilter(kinds=(kind_of(Changed),)),
            LogFilter(kinds=(kind_of(Note),)),
            LogFilter(fight=state.campaign.fight or 0),
        )
        return replace(
            (self._part or filters[self.kind.currentIndex()]), text=self.search.text().strip()
        )

    def _typed(self) -> None:
        # Only now, since its icon loads Qt's picture plugins, and a launch should not wait.
        self.search.setClearButtonEnabled(True)
        self._delay.start()

    def _filter(self) -> None:
        self._delay.stop()
        self._context.attempt(lambda: self.model.show(self._wanted()))
        self.list.scrollToTop()
        self._fill()
        self._explain_empty()

    def _fill(self) -> None:
        """Scrolling reads older entries, so there must be enough to scroll."""
        while self.list.isVisible() and self.model.has_more:
            self.list.executeDelayedItemsLayout()
            if self.list.verticalScrollBar().maximum():
                return
            shown = len(self.model.items)
            self._context.attempt(self.model.load_older)
            if len(self.model.items) == shown:
                return  # A read that failed would fail again.

    def showEvent(self, event: QShowEvent) -> None:
        self._fill()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._note.setVisible(self.width() >= theme.px(_FOR_WHOLE_HEAD))
        self._title.setVisible(self.width() >= theme.px(_FOR_WHOLE_HEAD))
        self._fill()

    def _explain_empty(self) -> None:
        text = _("Every roll and every change will appear here.")
        if self.model.filter != LogFilter():
            text = _("Nothing in the log matches.")
        self.empty.say_or_hide("" if self.model.items else text)

    def _scrolled(self, value: int) -> None:
        if value and value == self.list.verticalScrollBar().maximum():
            self._context.attempt(self.model.load_older)

    def _read_to_the_end(self) -> None:
        """Of an evening. A whole campaign would take too long, so each press reads on."""
        for _page in range(_PAGES_FOR_END):
            self._context.attempt(self.model.load_older)

    def refresh(self, update: Update) -> None:
        if not update.exchanges:
            return
        if update.is_only_secrecy:
            self._context.attempt(partial(self.model.retell, update.exchanges[0]))
            return
        if self._part and update.writes:
            self.kind.setCurrentIndex(0)  # What has just happened is not in that part.
        if (self.search.text() or self.list.hasFocus()) and self._has_moved_on(update):
            self._give_way()
        if self.model.filter.fight is not None:
            self.model.filter = self._wanted()
        self._context.attempt(lambda: self.model.refresh(update.exchanges, self.list.enough_rows()))
        # The current row goes too, or Qt would scroll back to it each time the log reappears.
        self.list.selectionModel().clear()
        self.list.executeDelayedItemsLayout()  # Left to the paint, it asks for a second one.
        self.list.scrollToTop()
        self._fill()
        self._explain_empty()

    def _give_way(self) -> None:
        """A search would hide all that comes next, and keys in the log reach no combatant."""
        if self.search.text():
            self.search.clear()
            self._filter()
        if self.list.hasFocus():
            self.left.emit()

    def _has_moved_on(self, update: Update) -> bool:
        """Say whether play goes on, as against mending what a search has found."""
        is_new = self._context.session.log.exchange(update.exchanges[0]).is_in_story
        return is_new or update.before.campaign.fight != self._context.state.campaign.fight

    def set_reachable(self, reachable: bool) -> None:
        """While a dialog is open, a click here must not take the keys from it."""
        none = Qt.FocusPolicy.NoFocus
        self.list.setFocusPolicy(Qt.FocusPolicy.StrongFocus if reachable else none)
        self.search.setFocusPolicy(Qt.FocusPolicy.ClickFocus if reachable else none)

    def current(self) -> Exchange | None:
        index = self.list.currentIndex()
        return self.model.items[index.row()].exchange if index.isValid() else None

    def viewpoint(self) -> LogViewpoint:
        chosen = self.current() if self.list.hasFocus() else None
        return LogViewpoint(
            self.kind.currentIndex(),
            self._part,
            self.search.text(),
            frozenset(self.model.unfolded),
            chosen.id if chosen else None,
            self.search.hasFocus(),
        )

    def return_to(self, viewpoint: LogViewpoint) -> None:
        self.kind.setCurrentIndex(viewpoint.kind)
        self.search.setText(viewpoint.search)
        self._part, self.model.unfolded = viewpoint.part, set(viewpoint.unfolded)
        self._filter()
        if viewpoint.is_searching:
            self.search.setFocus()
        elif viewpoint.chosen:
            self.go_to(viewpoint.chosen)

    def go_to(self, exchange: int) -> None:
        self.list.setFocus()
        self._context.attempt(lambda: self.list.setCurrentIndex(self.model.read_back_to(exchange)))

    def start_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def show_part(self, part: LogFilter) -> None:
        """Another fight, or an evening, until Esc, the next filter or the next step."""
        self.kind.setCurrentIndex(-1)
        self._part = part
        self._filter()
        self.list.setFocus()

    def _choose_kind(self) -> None:
        self._part = None
        self._filter()

    def next_filter(self) -> None:
        self.kind.setCurrentIndex((self.kind.currentIndex() + 1) % self.kind.count())

    def _search_key(self, event: QKeyEvent) -> bool:
        if key_name(event) not in ("Enter", "Down"):
            return False
        self._filter()
        self.list.setFocus()
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if key_name(event) != "Esc":
            event.ignore()
            return
        self.search.clear()
        if self._part:
            self.kind.setCurrentIndex(0)
        self._filter()
        self.left.emit()

    def stop(self) -> None:
        """The campaign is closing, so a search that is waiting must not run."""
        self._delay.stop()
