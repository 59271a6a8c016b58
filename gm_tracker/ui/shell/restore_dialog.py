"""Choosing a backup to restore."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QListWidget, QWidget

from gm_tracker.storage.backups import Backup, content_of
from gm_tracker.storage.errors import FileTrouble
from gm_tracker.text.files import describe
from gm_tracker.text.language import _
from gm_tracker.ui.widgets.basic import STRETCH, Button, Label, column, row


class RestoreDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        backups: Sequence[Backup],
        restore: Callable[[Backup], None],
        cause: str,
    ) -> None:
        """`cause` says why the campaign itself would not open, if it would not."""
        super().__init__(parent)
        title = _("Restore a backup")
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.list = QListWidget()
        self.list.setAccessibleName(title)
        self.list.setSpacing(3)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        readable = []
        for backup in backups:
            try:
                content = describe(content_of(backup.path))
            except FileTrouble:
                continue
            readable.append(backup)
            self.list.addItem(f"{backup.made:%Y-%m-%d %H:%M}    {content}")
        self.list.setCurrentRow(0)
        self.list.itemDoubleClicked.connect(self.accept)
        self.accepted.connect(lambda: restore(readable[self.list.currentRow()]))
        confirm = Button(_("Restore"), self.accept, "primary", focusable=True)
        confirm.setDefault(True)
        confirm.setEnabled(bool(readable))
        advice = (
            _("The backup opens as a new campaign. The present file is kept as it is.")
            if readable
            else _("There is no backup yet. One is made on opening and after each fight.")
        )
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
        self.resize(760, 420)
        self.list.setFocus()
