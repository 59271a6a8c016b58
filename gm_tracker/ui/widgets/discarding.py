"""Asking before a dialog with changes is closed."""

from PySide6.QtWidgets import QDialog, QMessageBox

from gm_tracker.text.language import _


def may_discard(dialog: QDialog) -> bool:
    button, text = QMessageBox.StandardButton, _("Discard what you changed?")
    ways = button.Discard | button.Cancel
    answer = QMessageBox.warning(dialog, dialog.windowTitle(), text, ways, button.Cancel)
    return answer == button.Discard
