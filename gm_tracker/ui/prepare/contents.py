"""The list of Prepare's sections."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QDate, QLocale, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFrame, QListView, QStyledItemDelegate, QStyleOptionViewItem

from gm_tracker.text import language
from gm_tracker.text.language import _
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.basic import tooltip
from gm_tracker.ui.widgets.indexes import ROOT, Index
from gm_tracker.ui.widgets.rich_layout import write_in_row

_ROW_HEIGHT, _GAP = 28, 14
_RIGHT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight


class Entry(NamedTuple):
    key: object
    """A section's name, the id of a fight or a Hunt, or a recap. None is only a heading."""
    title: str
    detail: str = ""
    is_heading: bool = False
    is_nested: bool = False


def long_date(iso: str) -> str:
    return QLocale(language.current()).toString(QDate.fromString(iso, "yyyy-MM-dd"), "d MMMM yyyy")


class _Model(QAbstractListModel):
    entries: Sequence[Entry] = ()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def flags(self, index: Index) -> Qt.ItemFlag:
        leads_somewhere = index.isValid() and self.entries[index.row()].key is not None
        return super().flags(index) if leads_somewhere else Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid():
            return None
        text = ", ".join(filter(None, self.entries[index.row()][1:3]))
        if role == Qt.ItemDataRole.ToolTipRole:
            return tooltip(text)
        return (
            text
            if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole)
            else None
        )


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: QListView, model: _Model) -> None:
        super().__init__(view)
        self._view, self._model = view, model

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, theme.px(_ROW_HEIGHT) + _GAP * self._model.entries[index.row()].is_heading)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry = self._model.entries[index.row()]
        box = option.rect.adjusted(0, _GAP * entry.is_heading, 0, 0)
        if is_open := index == self._view.currentIndex():
            painter.fillRect(box, theme.colour("chip"))
        if is_open and self._view.hasFocus():
            painter.fillRect(box.left(), box.top(), 3, box.height(), theme.colour("cursor"))
        box.adjust(14 + 12 * entry.is_nested, 0, -10, 0)
        font = "caption" if entry.is_heading else "body"
        used = write_in_row(painter, box, entry.title, font, "dim" if entry.is_heading else "text")
        if used + theme.advance("small", entry.detail) + 6 <= box.width():
            painter.setFont(theme.font("small"))
            painter.setPen(theme.colour("dim"))
            painter.drawText(box, _RIGHT, entry.detail)


class Contents(QListView):
    opened = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._model = _Model(self)
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self, self._model))
        self.setObjectName("contents")
        self.setAccessibleName(_("Parts of the campaign"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    @property
    def entries(self) -> Sequence[Entry]:
        return self._model.entries

    def fill(self, entries: Sequence[Entry], current: object) -> None:
        with QSignalBlocker(self):
            if entries != self.entries:
                self._model.beginResetModel()
                self._model.entries = entries
                self._model.endResetModel()
            at = next(at for at, each in enumerate(entries) if each.key == current)
            self.setCurrentIndex(self._model.index(at))

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid():
            self.opened.emit(self.entries[current.row()].key)

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here."""
