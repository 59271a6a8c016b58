"""A note for the log."""

from collections.abc import Callable

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.play.commands.base import Command
from gm_tracker.play.commands.campaign import WriteNote
from gm_tracker.play.flows.asker import Asker
from gm_tracker.text.language import _
from gm_tracker.ui.dock.asking import ask_form, open_dialog
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.widgets.form import Form


def open_note(context: CommandContext) -> None:
    open_dialog(context, ask_note)


def ask_note(ask: Asker, text: str = "") -> Command:
    def fill(form: Form) -> Callable[[], Command]:
        form.lines(
            "note", _("Note, for the GM alone"), text, _("Shift+Enter starts a new line"), count=4
        )

        def read() -> Command:
            if not form.text("note"):
                raise Refusal(Fault.NO_NOTE, field="note")
            return WriteNote(form.text("note"))

        return read

    ask.set_title(_("A note for the log"))
    return ask_form(ask, "note", fill, is_kept_on_leaving=not text)
