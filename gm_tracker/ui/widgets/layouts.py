"""Rows, columns and frames in few words."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPalette
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from gm_tracker.ui.widgets import theme

Margins = tuple[int, int, int, int]


STRETCH = None


def _fill(
    layout: QBoxLayout, items: tuple[QWidget | QLayout | None, ...], spacing: int, margins: Margins
) -> None:
    layout.setSpacing(spacing)
    layout.setContentsMargins(*margins)
    for item in items:
        if item is STRETCH:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)


def row(
    *items: QWidget | QLayout | None, spacing: int = 8, margins: Margins = (0, 0, 0, 0)
) -> QHBoxLayout:
    layout = QHBoxLayout()
    _fill(layout, items, spacing, margins)
    return layout


def column(
    *items: QWidget | QLayout | None, spacing: int = 6, margins: Margins = (0, 0, 0, 0)
) -> QVBoxLayout:
    layout = QVBoxLayout()
    _fill(layout, items, spacing, margins)
    return layout


def boxed(layout: QLayout, name: str = "") -> QFrame:
    """A frame around `layout`. `name` is what the style sheet knows it by."""
    frame = QFrame()
    frame.setObjectName(name)
    frame.setLayout(layout)
    return frame


class _ScrollArea(QScrollArea):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The arrows belong to the dialog around it."""
        event.ignore()


class Scrolled(QFrame):
    """What an area scrolls. The bar has a place in its right margin, so it keeps one width."""

    def __init__(self, layout: QLayout) -> None:
        super().__init__()
        margins = layout.contentsMargins()
        margins.setRight(max(margins.right() - theme.SCROLL_BAR, 0))
        layout.setContentsMargins(margins)
        self._layout = layout
        self.setLayout(layout)

    def sizeHint(self) -> QSize:
        """Qt's own would wrap every text once more, for a width that it will never have."""
        return self._layout.sizeHint()


def scrolling(content: Scrolled, ground: str) -> QScrollArea:
    area = _ScrollArea()
    bar = area.verticalScrollBar()
    bar.hide()
    bar.rangeChanged.connect(lambda least, most: bar.setVisible(most > least))
    give_ground(area, ground)  # It shows in the bar's place.
    give_ground(content, ground)
    area.setWidget(content)
    area.setWidgetResizable(True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setMinimumHeight(1)
    return area


def scroll_to(widget: QWidget, part: QRect) -> None:
    """Bring a part of a widget into sight, in the area that scrolls it."""
    area = widget.parentWidget()
    while area and not isinstance(area, QScrollArea):
        area = area.parentWidget()
    if isinstance(area, QScrollArea) and (content := area.widget()):
        middle = widget.mapTo(content, part.center())
        area.ensureVisible(middle.x(), middle.y(), 0, part.height())


def height_at(widget: QWidget, width: int) -> int:
    return (
        widget.heightForWidth(width) if widget.hasHeightForWidth() else widget.sizeHint().height()
    )


def discard(widget: QWidget) -> None:
    """Remove a widget safely, even from inside one of its own events."""
    widget.hide()
    widget.deleteLater()


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            discard(widget)


def give_viewport(view: QAbstractScrollArea, ground: str) -> None:
    """To wrap the one that Qt made, PySide would first load every class of widget that it has."""
    view.setViewport(viewport := QWidget())
    # The style sheet would take back a colour that was set on the viewport itself.
    palette = view.palette()
    palette.setColor(QPalette.ColorRole.Base, theme.colour(ground))
    view.setPalette(palette)
    viewport.setBackgroundRole(QPalette.ColorRole.Base)
    viewport.setAutoFillBackground(True)


def give_ground(widget: QWidget, colour: str) -> None:
    """Unlike one from the style sheet, it tells Qt that nothing behind it needs painting."""
    palette = widget.palette()
    palette.setColor(widget.backgroundRole(), theme.colour(colour))
    widget.setPalette(palette)
    widget.setAutoFillBackground(True)
