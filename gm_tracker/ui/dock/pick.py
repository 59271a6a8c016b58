"""A stage that picks one option by a few letters, the arrows or a click."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.matching import best_matches
from gm_tracker.text.language import _
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.dock.stage import FieldStage, Hint
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.basic import Label, column
from gm_tracker.ui.widgets.fields import KeyedEdit

T = TypeVar("T")
Go = Callable[[], object]
_ROW_HEIGHT = 23


class Option(NamedTuple, Generic[T]):
    label: str
    value: T
    detail: str = ""


def matching(text: str, options: Sequence[Option[T]]) -> list[Option[T]]:
    return best_matches(text, options, lambda option: option.label)


class OptionList(QWidget):
    """Never takes the focus: the field above it keeps that, and moves its highlight."""

    chosen = Signal()

    def __init__(self, rows: int) -> None:
        super().__init__()
        self.labels: list[tuple[str, str]] = []
        self.current = 0
        self._top = 0
        self._rows = rows

    def fill(self, labels: list[tuple[str, str]]) -> None:
        self.labels, self._top = labels, 0
        # It never shrinks, so that the dock stays still under the GM's typing.
        self.setMinimumHeight(
            max(self.minimumHeight(), min(len(labels), self._rows) * theme.px(_ROW_HEIGHT))
        )
        self.highlight(0)

    def highlight(self, at: int) -> None:
        self.current = at % len(self.labels) if self.labels else 0
        self._top = min(max(self._top, self.current - self._rows + 1), self.current)
        self.setAccessibleName(" ".join(self.labels[self.current]) if self.labels else "")
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        step = (event.angleDelta().y() < 0) - (event.angleDelta().y() > 0)
        self._top = max(min(self._top + step, len(self.labels) - self._rows), 0)
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = self._top + int(event.position().y()) // theme.px(_ROW_HEIGHT)
        hidden = len(self.labels) - self._rows
        if hidden > 0 and event.position().x() > self.width() - 12:
            self._top = round(hidden * event.position().y() / self.height())
            self.update()
        elif at < len(self.labels):
            self.highlight(at)
            self.chosen.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second click of a pair would land on the next stage's options."""

    def paintEvent(self, event: QPaintEvent) -> None:
        middle, elide = Qt.AlignmentFlag.AlignVCenter, Qt.TextElideMode.ElideRight
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for at, (label, detail) in enumerate(self.labels[self._top : self._top + self._rows]):
                box = QRect(0, at * theme.px(_ROW_HEIGHT), self.width() - 8, theme.px(_ROW_HEIGHT))
                if at + self._top == self.current:
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.setBrush(theme.colour("chip_strong"))
                    painter.drawRoundedRect(box, 4, 4)
                box.adjust(7, 0, -7, 0)
                for text, font, ink in ((label, "body", "text"), (detail, "small", "dim")):
                    shown = theme.metrics(font).elidedText(text, elide, box.width())
                    painter.setFont(theme.font(font))
                    painter.setPen(theme.colour(ink))
                    painter.drawText(box, middle, shown)
                    box.adjust(theme.metrics(font).horizontalAdvance(shown) + 10, 0, 0, 0)
            if len(self.labels) > self._rows:
                unit = self._rows * theme.px(_ROW_HEIGHT) / len(self.labels)
                thumb = QRect(
                    self.width() - 5, int(self._top * unit), 5, max(int(self._rows * unit), 8)
                )
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(theme.colour("edge"))
                painter.drawRoundedRect(thumb, 2, 2)


class PickStage(FieldStage, Generic[T]):
    """`options` is a list to match against, or a function from the typed text to the options."""

    def __init__(
        self,
        panel: Panel,
        caption: str,
        options: Sequence[Option[T]] | Callable[[str], Sequence[Option[T]]],
        then: Callable[[T], object],
        *,
        hint: str = "",
        text: str = "",
        preview: Callable[[T], str] | None = None,
        primary: str = "",
        rows: int = 5,
    ) -> None:
        super().__init__(panel)
        self._offer = options if callable(options) else lambda typed: matching(typed, options)
        self._then, self._preview, self._primary = then, preview, primary
        self.options: Sequence[Option[T]] = ()
        self.field = KeyedEdit(panel.take_key, caption)
        self.field.setPlaceholderText(hint)
        self.field.setText(text)
        self.field.selectAll()
        self.list = OptionList(rows)
        self._lines = column(
            Label(caption, "caption"), self.field, self.error, self.list, spacing=4
        )
        self.setLayout(self._lines)
        self.field.textChanged.connect(self._typed)
        self.list.chosen.connect(self.option_clicked)
        self._refill()

    @staticmethod
    def of_steps(
        panel: Panel,
        caption: str,
        options: Sequence[Option[Go]] | Callable[[str], Sequence[Option[Go]]],
        **looks: Any,
    ) -> "PickStage[Go]":
        """Each option's value is what to do when it is chosen."""
        return PickStage(panel, caption, options, lambda go: go(), **looks)

    def show_above(self, widget: QWidget) -> None:
        self._lines.insertWidget(0, widget)

    def option_clicked(self) -> None:
        self.panel.confirm()

    def _typed(self) -> None:
        self._refill()
        self.panel.refresh()

    def _refill(self) -> None:
        try:
            self.options = self._offer(self.field.text())
            self.refuse(None)
        except Refusal as refusal:
            self.options = ()
            self.refuse(refusal)
        self.list.fill([(option.label, option.detail) for option in self.options])

    def activate(self) -> None:
        super().activate()
        self.field.setFocus()
        self.field.selectAll()

    def confirm(self) -> None:
        if not self.options:
            text = self.field.text().strip()
            self._offer(text)
            raise Refusal(Fault.NO_MATCH, text=text) if text else Refusal(Fault.NOTHING_CHOSEN)
        self.choose(self.options[self.list.current].value)

    def choose(self, value: T) -> None:
        self._then(value)

    def key(self, name: str, event: QKeyEvent) -> bool:
        step = {"Up": -1, "Down": 1}.get(name, 0)
        self.list.highlight(self.list.current + step)
        return bool(step)

    def primary(self) -> str:
        return self._primary or super().primary()

    def hints(self) -> list[Hint]:
        return [Hint(("Up", "Down"), _("Choose"))]

    def outcome(self) -> str:
        if self._preview and self.options:
            return self._preview(self.options[self.list.current].value)
        return ""
