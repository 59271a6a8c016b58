"""A last look at what a dialog is about to do."""

from gm_tracker.core.state import Action
from gm_tracker.text.language import _
from gm_tracker.text.rich import join
from gm_tracker.ui.dock.form_stage import FormStage
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.dock.stage import Stage
from gm_tracker.ui.widgets.basic import column


class ConfirmStage(Stage):
    def __init__(self, panel: Panel, action: Action, summary: str, succeeded: bool) -> None:
        super().__init__(panel)
        self._action, self._summary, self._succeeded = action, summary, succeeded
        self.setLayout(column(self.error))

    def activate(self) -> None:
        super().activate()
        self.setFocus()

    def confirm(self) -> None:
        self.panel.finish(self._action, self._succeeded)

    def outcome(self) -> str:
        return self._summary

    def primary(self) -> str:
        return _("Apply")


def finish_or_confirm(
    panel: Panel, action: Action, verdict: str = "", succeeded: bool = False
) -> None:
    """With a verdict or effects that the GM has not seen yet, wait for one more Enter."""
    summary = join([verdict, panel.preview(action)], "\n")
    # A form of consequences has just shown them.
    if verdict or (summary and not isinstance(panel.stage, FormStage)):
        panel.ask(ConfirmStage(panel, action, summary, succeeded))
    else:
        panel.finish(action, succeeded)
