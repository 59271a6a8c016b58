"""The frame of every dialog in the dock: its parts, and the room that they need."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from gm_tracker.text.language import _
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.header import Header
from gm_tracker.ui.dock.stage import Stage
from gm_tracker.ui.dock.stops import Stop
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.basic import Label, Paragraph
from gm_tracker.ui.widgets.before_paint import BeforePaint, settle_layouts
from gm_tracker.ui.widgets.fields import KeyedEdit
from gm_tracker.ui.widgets.layouts import (
    STRETCH,
    Scrolled,
    boxed,
    column,
    height_at,
    row,
    scrolling,
)

_NARROWEST_DIALOG, _WIDEST_DIALOG = 360, 520


class Frame(QWidget):
    """It has a header, one stage and an optional remark. `Panel` makes them work."""

    def __init__(
        self, context: CommandContext, header: Header, remark_key: Callable[[QKeyEvent], bool]
    ) -> None:
        super().__init__()
        self.context, self.header = context, header
        self.is_open = True
        self.stop = Stop.NONE
        self._stage: Stage | None = None
        self._stopped, self.warning = Label(role="bubble"), Label(font="small")
        self._pinned, self._stack = column(margins=(16, 0, 16, 0)), column(spacing=7)
        self._parts = column(self.warning, self._stack, STRETCH, margins=(16, 4, 16, 4))
        self.body = Scrolled(self._parts)
        self._scroll = scrolling(self.body, "raised")
        self._outcome, self._remark = Paragraph(font="figure"), KeyedEdit(remark_key)
        self._remark.setObjectName("remark")
        self._remark.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._last_row = row(self._remark)
        self._foot = column(self._stopped, self._outcome, self._last_row, margins=(16, 2, 16, 8))
        self._footer = boxed(self._foot)
        self.setLayout(column(header, self._pinned, self._scroll, self._footer, spacing=0))
        self._hide_extras()
        self.body.installEventFilter(self)
        # An area learns how far it can scroll only after its content has grown.
        self._reveal_once_laid_out = BeforePaint(self, self.reveal)
        # `QTimer.singleShot(0)` posts a call, which would come before the paint.
        self._after_paint = QTimer(self, singleShot=True, interval=0)
        self._after_paint.timeout.connect(self._keep_or_delete)

    def _hide_extras(self) -> None:
        for unused in (self.warning, self._stopped, self._remark, self._outcome):
            unused.hide()

    def put_away(self) -> None:
        """For its page, once it is closed and hidden. The rest waits until the step is painted."""
        self._after_paint.start()

    def _keep_or_delete(self) -> None:
        if self.context.spare_dialogs.setdefault(type(self), self) is self:
            self._clear()
        else:
            self.deleteLater()

    def _clear(self) -> None:
        """Put it back as it was built."""
        self._set_stop(Stop.NONE)
        if self._stage and self._stage.pinned:
            self._stage.pinned.hide()
        self.is_open, self._stage = True, None
        self._remark.clear()
        self._hide_extras()
        self.header.title.say("")
        self._scroll.verticalScrollBar().setValue(0)

    @property
    def stage(self) -> Stage:
        assert self._stage is not None
        return self._stage

    def _show_stage(self, stage: Stage) -> None:
        earlier, self._stage = self._stage, stage
        if earlier and earlier is not stage:
            # It is hidden only once it has lost the focus, and must take no room until then.
            self._stack.removeWidget(earlier)
        if self._stack.indexOf(stage) < 0:
            self._stack.insertWidget(0, stage)
        if stage.pinned and self._pinned.indexOf(stage.pinned) < 0:
            self._pinned.addWidget(stage.pinned)
        for each in (earlier, stage):
            if each and each.pinned:
                each.pinned.setVisible(each is stage)
        if earlier is None:
            if self.context.spare_dialogs.get(type(self)) is self:
                del self.context.spare_dialogs[type(self)]
            stage.show()
            self.context.panel_opened.emit(self)
        stage.activate()
        if earlier and earlier is not stage:
            earlier.hide()

    def _set_stop(self, stop: Stop) -> None:
        if stop is not self.stop:
            self.stop = stop
            stopped = _(
                "Keys are held back until you mend that: press Backspace, or click. Esc cancels."
            )
            self._stopped.say_or_hide(stopped if stop is Stop.WHOLE else "")
            if stop is Stop.NONE:
                self.stage.refuse(None)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab then arrives as a key, and the focus stays in the dialog."""
        return False

    def reveal(self) -> None:
        """A stage that has the focus itself is read from its top."""
        focused = self.focusWidget()
        if focused and focused is not self._stage and focused.height() < self._scroll.height():
            self._scroll.ensureWidgetVisible(focused, 0, max(focused.height(), 60))

    def _reveal_refusal(self) -> None:
        """Where there is no room for both the message and its field, the field comes first."""
        settle_layouts()
        if (message := self.stage.message).isVisible():
            self._scroll.ensureWidgetVisible(message, 0, 0)
        self.reveal()

    def least_width(self) -> int:
        """Only a form widens the dock, since that would move the faces."""
        least = theme.px(_NARROWEST_DIALOG)
        if self._stage is None or self._stage.is_typed_ahead:
            return least
        wanted = self.body.minimumSizeHint().width() + theme.SCROLL_BAR
        return max(min(wanted, theme.px(_WIDEST_DIALOG)), least)

    def wanted_height(self, width: int) -> int:
        above = self.header.height_at(width) + self._pinned.sizeHint().height()
        return (
            above + height_at(self.body, width - theme.SCROLL_BAR) + height_at(self._footer, width)
        )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        elif event.type() == QEvent.Type.Resize:
            self._reveal_once_laid_out()
        elif event.type() == QEvent.Type.Show and self._parts.geometry() != self.body.rect():
            self._parts.invalidate()  # Qt does not tell a layout of a resize during the showing.
        return False
