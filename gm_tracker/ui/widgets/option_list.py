"""A list of options under a field, each with a label and a detail."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QFrame, QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.indexes import ROOT, Index

_ROW_HEIGHT = 23
_TEXT_ROLES = (Qt.ItemDataRole.DisplayRole.value, Qt.ItemDataRole.AccessibleTextRole.value)


class _Model(QAbstractListModel):
    labels: Sequence[tuple[str, str]] = ()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.labels)

    def data(self, index: Index, role: int = _TEXT_ROLES[0]) -> Any:
        is_text = role in _TEXT_ROLES and index.isValid()
        return ", ".join(filter(None, self.labels[index.row()])) if is_text else None


class _Delegate(QStyledItemDelegate):
    def __init__(self, model: _Model) -> None:
        super().__init__(model)
        self._model = model

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, theme.px(_ROW_HEIGHT))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        label, detail = self._model.labels[index.row()]
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("chip_strong"))
            painter.drawRoundedRect(option.rect, 4, 4)
        box = option.rect.adjusted(7, 0, -7, 0)
        for text, font, ink in ((label, "body", "text"), (detail, "small", "dim")):
            shown = theme.elide(font, text, box.width())
            painter.setFont(theme.font(font))
            painter.setPen(theme.colour(ink))
            painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, shown)
            box.adjust(theme.advance(font, shown) + 10, 0, 0, 0)


class OptionList(QListView):
    """Never takes the focus: the field above it keeps that, and moves its highlight."""

    def __init__(self) -> None:
        super().__init__()
        self._rows, self._model = 0, _Model(self)
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self._model))
        self.setObjectName("options")
        self.setUniformItemSizes(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    @property
    def labels(self) -> Sequence[tuple[str, str]]:
        return self._model.labels

    @property
    def current(self) -> int:
        """-1 when none is chosen."""
        return self.currentIndex().row()

    def fill(self, labels: Sequence[tuple[str, str]], chooses_first: bool = True) -> None:
        self._model.beginResetModel()
        self._model.labels = labels
        self._model.endResetModel()
        # It never shrinks, so that the dock stays still under the GM's typing.
        wanted = min(len(labels), self._rows) * theme.px(_ROW_HEIGHT)
        self.setFixedHeight(max(self.maximumHeight(), wanted))
        if chooses_first:
            self.highlight(0)

    def start_anew(self, name: str, rows: int) -> None:
        self._rows = rows
        self.setAccessibleName(name)
        self.setFixedHeight(0)

    def highlight(self, at: int) -> None:
        if self.labels:
            self.setCurrentIndex(self._model.index(at % len(self.labels)))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second click of a pair would land on the next stage's options."""
