"""Labels, buttons and layouts that show a GM's text as text, whatever it looks like."""

from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QEvent, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMainWindow,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from gm_tracker.text.rich import Tone, runs_of, to_html
from gm_tracker.ui.widgets import theme

Margins = tuple[int, int, int, int]
STRETCH = None


def tooltip(text: str) -> str:
    return f"<qt>{to_html(text, theme.tone_styles())}</qt>" if text else ""


def without_mnemonics(text: str) -> str:
    return text.replace("&", "&&")


_NESTING = 6
_NARROWEST = 300


class Label(QLabel):
    """Wraps, and shows the emphasis of a `Rich` text."""

    def __init__(
        self, text: str = "", font: str = "body", role: str = "", wrap: bool = True
    ) -> None:
        super().__init__()
        self.plain = ""
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self.setFont(theme.font(font))
        self.setProperty("role", role or font)
        self.setWordWrap(wrap)
        if wrap:
            self.setMinimumWidth(1)  # One long word must not widen the dock.
        self.say(text)

    def say(self, text: str) -> None:
        self.plain = str(text)
        self.setText(to_html(text, theme.tone_styles()))

    def say_or_hide(self, text: str) -> None:
        self.say(text)
        if self.parentWidget() is not None or not text:
            self.setHidden(not text)


class Paragraph(Label):
    """For a text that changes at every turn, in a column whose width is given.

    Qt would lay it out many times over, for the same width and for widths that nobody asks for.
    """

    def say(self, text: str) -> None:
        self._heights: dict[int, int] = {}
        super().say(text)

    def heightForWidth(self, width: int) -> int:
        width = max(width, _NARROWEST)
        if width not in self._heights:
            self._heights[width] = super().heightForWidth(width)
        return self._heights[width]

    def sizeHint(self) -> QSize:
        return QSize(1, self.fontMetrics().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


class Painted(QLabel):
    """Paints itself. A screen reader takes it for a label, and reads its accessible name."""

    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)


class Elided(Painted):
    """One line that gives way, with an ellipsis, when room is short."""

    def __init__(self, font: str = "body", colour: str = "text") -> None:
        super().__init__()
        self.plain = ""
        self._font, self._colour = font, colour
        self.setMinimumHeight(theme.metrics(font).height())
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Preferred)

    def say(self, text: str) -> None:
        if runs_of(text) != runs_of(self.plain):
            self.plain = text
            self.setAccessibleName(text)
            self.updateGeometry()
            self.update()

    def _font_of(self, tone: Tone | None) -> str:
        return self._font if tone in (None, Tone.DIM) else "strong"

    def sizeHint(self) -> QSize:
        widths = (
            theme.metrics(self._font_of(run.tone)).horizontalAdvance(run.text) + 1
            for run in runs_of(self.plain)
        )
        return QSize(sum(widths), theme.metrics(self._font).height())

    def paintEvent(self, event: QPaintEvent) -> None:
        room = self.rect()
        with QPainter(self) as painter:
            for run in runs_of(self.plain):
                font = self._font_of(run.tone)
                metrics = theme.metrics(font)
                shown = metrics.elidedText(run.text, Qt.TextElideMode.ElideRight, room.width())
                painter.setFont(theme.font(font))
                painter.setPen(
                    theme.tone_colour(run.tone) if run.tone else theme.colour(self._colour)
                )
                painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, shown)
                room.adjust(metrics.horizontalAdvance(shown), 0, 0, 0)
                if shown != run.text:
                    break


class Button(QPushButton):
    """Takes no focus unless asked to, so that a click never leaves the keys dead."""

    def __init__(
        self, text: str, on_click: Callable[[], object], role: str = "", focusable: bool = False
    ) -> None:
        super().__init__()
        self.say(text)
        self.setProperty("role", role)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if focusable else Qt.FocusPolicy.NoFocus)
        self.setAutoDefault(focusable)
        if role == "small":
            self.setFont(theme.font("small"))
        self.clicked.connect(lambda: on_click())

    def say(self, text: str, width: int = 800) -> None:
        shown = theme.metrics("body").elidedText(text, Qt.TextElideMode.ElideRight, width)
        self.setText(without_mnemonics(shown))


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


def scrolling(content: QWidget) -> QScrollArea:
    area = _ScrollArea()
    area.setWidget(content)
    area.setWidgetResizable(True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setMinimumHeight(1)
    return area


def discard(widget: QWidget) -> None:
    """Remove a widget safely, even from inside one of its own events."""
    widget.hide()
    widget.deleteLater()


def settle_layouts() -> None:
    """Qt lays out one level of nesting per pass of its loop, and would paint after each."""
    for _level in range(_NESTING):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            discard(widget)


def mark_wrong(editor: QWidget, wrong: bool) -> None:
    if bool(editor.property("wrong")) != wrong:
        editor.setProperty("wrong", wrong)
        editor.style().polish(editor)


def application() -> QApplication:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    return app


def front_window() -> QWidget | None:
    """What a dialog opens over. No window is active just after another dialog has closed."""
    shown = filter(QWidget.isVisible, QApplication.topLevelWidgets())
    main = sorted(
        (each for each in shown if isinstance(each, QMainWindow)), key=QWidget.isActiveWindow
    )
    return QApplication.activeModalWidget() or (main[-1] if main else None)
