"""A list of options under a field, each with a label and a detail."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, QStringListModel, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QResizeEvent, QTextLayout
from PySide6.QtWidgets import QFrame, QListView, QStyledItemDelegate, QStyleOptionViewItem

from gm_tracker.text.rich import runs_of
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.indexes import Index
from gm_tracker.ui.widgets.rich_layout import paragraph, write_in_row

_ROW_HEIGHT, _PADDING, _ABOVE, _GAP, _NARROWEST = 23, 7, 3, 10, 200
_AROUND_BUTTON = 7


def _fits(option: tuple[str, str], width: int) -> bool:
    return theme.advance("body", option[0]) + _GAP + theme.advance("small", option[1]) <= width


def _stacked(option: tuple[str, str], width: int) -> list[tuple[QTextLayout, int]]:
    """The detail goes under a label that leaves it no room."""
    parts = zip(option, ("body", "small"), ("text", "dim"), strict=True)
    return [paragraph(runs_of(text), font, ink, width) for text, font, ink in parts if text]


class _Delegate(QStyledItemDelegate):
    def __init__(self, owner: "OptionList") -> None:
        super().__init__(owner)
        self._owner = owner

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, self._owner.row_height(self._owner.labels[index.row()]))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        label, detail = self._owner.labels[index.row()]
        is_current, around = index.row() == self._owner.current, self._owner.around
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(theme.colour("chip_strong") if is_current else Qt.BrushStyle.NoBrush)
        painter.setPen(
            theme.colour("accent" if is_current else "edge") if around else Qt.PenStyle.NoPen
        )
        edge = 0.5 + around // 3 if around else 0
        painter.drawRoundedRect(QRectF(option.rect).adjusted(0.5, edge, -0.5, -edge), 4, 4)
        box = option.rect.adjusted(_PADDING, around, -_PADDING, -around)
        width = self._owner.text_width()
        if not _fits((label, detail), width):
            top = box.top() + _ABOVE
            for layout, height in _stacked((label, detail), width):
                layout.draw(painter, QPointF(box.left(), top))
                top += height
            return
        used = write_in_row(painter, box, label, "body", "text")
        write_in_row(painter, box.adjusted(used + _GAP, 0, 0, 0), detail, "small", "dim")


class OptionList(QListView):
    """Never takes the focus: the field above it keeps that, and moves its highlight."""

    def __init__(self) -> None:
        super().__init__()
        self.labels: Sequence[tuple[str, str]] = ()
        self._rows, self._model = 0, QStringListModel(self)
        self._fitted_to: int | None = None
        self.around = 0
        """Options that are drawn as buttons have this much room above and below."""
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self))
        self.setObjectName("options")
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    @property
    def current(self) -> int:
        """-1 when none is chosen."""
        return self.currentIndex().row()

    def fill(self, labels: Sequence[tuple[str, str]], chooses_first: bool = True) -> None:
        self.labels = labels
        self._model.setStringList([", ".join(filter(None, each)) for each in labels])
        self._fit_rows()
        if chooses_first:
            self.highlight(0)

    def text_width(self) -> int:
        """As if beside a scroll bar, so that no row changes when one comes."""
        return max(self.width() - 2 * _PADDING - theme.SCROLL_BAR, _NARROWEST)

    def row_height(self, option: tuple[str, str]) -> int:
        if _fits(option, width := self.text_width()):
            return theme.px(_ROW_HEIGHT) + 2 * self.around
        return sum(height for _layout, height in _stacked(option, width)) + 2 * (
            _ABOVE + self.around
        )

    def _fit_rows(self) -> None:
        width = self._fitted_to = self.text_width()
        self.setUniformItemSizes(all(_fits(each, width) for each in self.labels))
        wanted = sum(map(self.row_height, self.labels[: self._rows]))
        # It never shrinks under the GM's typing, so that the dock stays still.
        self.setFixedHeight(max(self.maximumHeight(), wanted))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.text_width() != self._fitted_to:
            self.setFixedHeight(0)
            self._fit_rows()
        super().resizeEvent(event)

    def start_anew(self, name: str, rows: int, as_buttons: bool) -> None:
        self._rows, self.around = rows, _AROUND_BUTTON * as_buttons
        self.setAccessibleName(name)
        self.setFixedHeight(0)

    def highlight(self, at: int) -> None:
        if self.labels:
            self.setCurrentIndex(self._model.index(at % len(self.labels)))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second click of a pair would land on the next stage's options."""
