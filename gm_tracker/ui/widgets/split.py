"""A page's two sides, with a divider that can be dragged."""

from msgspec import Struct
from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QWidget

from gm_tracker.text.language import _
from gm_tracker.ui.widgets import theme

_WIDEST_SIDE, _LEAST_MAIN = 640, 150


class Room(Struct, frozen=True):
    """What the right side takes until the divider is dragged. Sizes follow the text zoom."""

    share: float
    usual: int
    least: int
    for_main: int
    """What the left side needs before the right has its `usual` width."""


class Split(QSplitter):
    dragged = Signal(float)
    """The right side's share of the width, once the divider is let go."""

    def __init__(self, parent: QWidget, room: Room, share: float | None) -> None:
        super().__init__(parent)
        self._room, self._share, self._borrowed = room, share, 0
        self.setChildrenCollapsible(False)
        self.setHandleWidth(1)

    def hold(self, main: QWidget, side: QWidget) -> None:
        """Build them as its children: Qt styles all that a widget holds again when that moves."""
        for part, least in ((main, _LEAST_MAIN), (side, self._room.least)):
            part.setMinimumWidth(theme.px(least))
            self.addWidget(part)
        self.handle(1).setAccessibleName(_("Divider"))
        self.splitterMoved.connect(self._moved)
        self.handle(1).installEventFilter(self)

    def _moved(self) -> None:
        self._share = self.sizes()[1] / self.width()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonRelease and self._share is not None:
            self.dragged.emit(self._share)
        return False

    def borrow(self, width: int) -> None:
        """A wide dialog takes from the left side, until 0 gives it back."""
        borrowed = width and max(self._borrowed, width)
        if borrowed != self._borrowed:
            self._borrowed = borrowed
            self._fit()

    def _fit(self) -> None:
        room, whole = self._room, self.width()
        if self._share is None:
            side = max(round(whole * room.share), theme.px(room.usual))
            side = min(side, theme.px(_WIDEST_SIDE), whole - theme.px(room.for_main))
        else:
            side = round(whole * self._share)
        side = max(side, theme.px(room.least), self._borrowed)
        sizes = [max(whole - side - self.handleWidth(), 1), side]
        if sizes != self.sizes():
            self.setSizes(sizes)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()
