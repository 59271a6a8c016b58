"""The bar that says that something is not saved."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame

from gm_tracker.play.session import Session
from gm_tracker.storage.errors import FileFault
from gm_tracker.text.language import _
from gm_tracker.text.refusals import explain
from gm_tracker.ui.widgets.announcing import announce
from gm_tracker.ui.widgets.basic import Button, Label
from gm_tracker.ui.widgets.layouts import row


class WarningBar(QFrame):
    """Stays for as long as something is not saved."""

    def __init__(self, run: Callable[[str], None]) -> None:
        super().__init__()
        self.setObjectName("warning")
        self.text = Label()
        self.retry = Button(_("Retry"), lambda: run("retry"))
        elsewhere = Button(_("Save elsewhere…"), lambda: run("save_as"))
        layout = row(self.text, self.retry, elsewhere, margins=(14, 4, 14, 4))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()

    def refresh(self, session: Session) -> None:
        if session.trouble:
            template = (
                _(
                    "Your latest actions are not saved in the campaign’s file. {cause} "
                    "You can play on: they are kept with the backups."
                )
                if session.is_kept_with_backups
                else _(
                    "Your latest actions are not saved. {cause} "
                    "You can play on, but keep this window open."
                )
            )
            is_replaced = session.trouble.reason is FileFault.REPLACED
            self.retry.say(_("Keep both…") if is_replaced else _("Retry"))
            self.text.say(template.format(cause=explain(session.trouble)))
            if self.isHidden():
                announce(self, self.text.plain, is_urgent=True)
        self.setVisible(session.trouble is not None)
