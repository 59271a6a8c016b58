"""A note for the log."""

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.log.events import Note
from gm_tracker.text.language import _
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.form_stage import FormStage
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.widgets.form import Form


def open_note(context: CommandContext) -> None:
    panel, form = Panel.on(context), Form()
    panel.set_title(_("A note for the log"))
    form.lines("note", _("Note"), "", _("Shift+Enter starts a new line"), count=4)

    def submit() -> None:
        if not form.text("note"):
            raise Refusal(Fault.NO_NOTE, field="note")
        panel.finish(lambda draft: draft.log(Note(form.text("note"))))

    stage = FormStage(panel, form, submit, _("Save"))
    stage.is_kept_on_leaving = True
    panel.ask(stage)
