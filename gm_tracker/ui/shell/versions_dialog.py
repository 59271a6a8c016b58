"""Choosing one of a campaign's versions to go on with."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDialog, QListWidget, QWidget

from gm_tracker.text.language import _
from gm_tracker.ui.widgets.basic import Button, Label
from gm_tracker.ui.widgets.layouts import STRETCH, column, row


class Version(NamedTuple):
    title: str
    holds: str
    take: Callable[[], None]


class VersionsDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        versions: Sequence[Version],
        *,
        title: str,
        cause: str,
        advice: str,
        verb: str,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.list = QListWidget()
        self.list.setAccessibleName(title)
        self.list.setSpacing(3)
        self.list.setWordWrap(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.addItems([f"{each.title}\n{each.holds}" for each in versions])
        self.list.setCurrentRow(0)
        self.list.itemDoubleClicked.connect(self.accept)
        self.accepted.connect(lambda: versions[self.list.currentRow()].take())
        confirm = Button(verb, self.accept, "primary", focusable=True)
        confirm.setDefault(True)
        confirm.setEnabled(bool(versions))
        warning = Label(cause, role="bubble")
        self.setLayout(
            column(
                Label(title, "title"),
                warning,
                Label(advice, role="dim"),
                self.list,
                row(STRETCH, Button(_("Cancel"), self.reject, focusable=True), confirm),
                spacing=12,
                margins=(22, 16, 22, 16),
            )
        )
        warning.setVisible(bool(cause))
        self.resize(760, 460)
        self.list.setFocus()

    def open_soon(self) -> None:
        """At launch the window is not up yet, and a dialog has to open over it."""
        QTimer.singleShot(0, self, self.open)
