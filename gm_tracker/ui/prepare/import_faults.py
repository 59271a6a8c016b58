"""The faults of an import and what it did not understand, where the GM can say what a line is."""

from collections.abc import Iterable, Sequence
from itertools import islice

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QPlainTextEdit, QWidget

from gm_tracker.text.language import _
from gm_tracker.text.phrases import labelled
from gm_tracker.transfer.roster.formats import Field
from gm_tracker.ui.widgets.fields import DropDown
from gm_tracker.ui.widgets.layouts import row

_MOST_SHOWN = 200


class Faults(QWidget):
    retitled = Signal()

    def __init__(self, text: QPlainTextEdit, fields: Sequence[Field]) -> None:
        super().__init__()
        self._text, self._fields = text, fields
        self.list, self.meaning = QListWidget(), DropDown()
        self.list.setAccessibleName(_("Faults"))
        self.list.setMaximumHeight(110)
        self.list.currentItemChanged.connect(self._show_line)
        self.meaning.setPlaceholderText(_("Read that line as…"))
        self.meaning.setAccessibleName(self.meaning.placeholderText())
        self.meaning.addItems([_(each.title) for each in fields])
        self.meaning.activated.connect(self._retitle)
        layout = row(self.list, self.meaning)
        layout.setStretch(0, 1)
        layout.setAlignment(self.meaning, Qt.AlignmentFlag.AlignTop)
        self.setLayout(layout)

    def list_them(self, faults: Iterable[tuple[int | None, str]]) -> None:
        """Each comes with its line of the text, if it has one."""
        self.list.clear()
        for line, text in islice(faults, _MOST_SHOWN):
            QListWidgetItem(text, self.list).setData(Qt.ItemDataRole.UserRole, line)
        self.setVisible(bool(self.list.count()))
        self.meaning.setVisible(not self._text.document().isEmpty())
        self.meaning.setEnabled(False)

    def _show_line(self, item: QListWidgetItem | None) -> None:
        line = item and item.data(Qt.ItemDataRole.UserRole)
        self.meaning.setEnabled(bool(line))
        if line:
            cursor = QTextCursor(self._text.document().findBlockByNumber(line - 1))
            cursor.movePosition(cursor.MoveOperation.EndOfBlock, cursor.MoveMode.KeepAnchor)
            self._text.setTextCursor(cursor)

    def _retitle(self, at: int) -> None:
        """The new title replaces any that it had, but an item of a list keeps its name."""
        field, cursor = self._fields[at], self._text.textCursor()
        said = cursor.selectedText()
        value = said if field.is_list else said.split(":", 1)[-1].strip()
        cursor.insertText(labelled(_(field.title), value))
        self.meaning.setCurrentIndex(-1)
        self.retitled.emit()
