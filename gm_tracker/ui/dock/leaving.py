"""Leaving a form that has changes. The GM is asked whether to keep them."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from gm_tracker.core.errors import Refusal
from gm_tracker.play.questions.options import Option
from gm_tracker.text.language import _
from gm_tracker.ui.dock.pick import Go, PickStage
from gm_tracker.ui.dock.question_stages import Stages
from gm_tracker.ui.dock.stage import Host, Stage
from gm_tracker.ui.widgets.layouts import discard


class _KeepOrDiscard(PickStage[Go]):
    def cancel_label(self) -> str:
        return ""  # Beside Discard, Cancel could mean either.


class Leaving:
    def __init__(self, panel: Host, stages: Stages, show: Callable[[Stage], None]) -> None:
        self._panel, self._stages, self._show = panel, stages, show
        self._asking: tuple[Stage, Stage] | None = None
        """This is the question, and the form that it is about."""

    @property
    def is_asking(self) -> bool:
        return self._asking is not None

    @property
    def has_changes(self) -> bool:
        """Whether closing the dialog would lose work of the GM's."""
        return self._panel.is_open and any(each.has_changes for each in self._stages.forms)

    def forget(self) -> None:
        if self._asking:
            discard(self._asking[0])
        self._asking = None

    def _back_to_form(self) -> bool:
        if asking := self._asking:
            self._show(asking[1])
            self.forget()
        return asking is not None

    def leave_stage(self, stage: Stage, leave: Go) -> None:
        if not self._back_to_form():
            self._ask(leave) if stage.has_changes else leave()

    def dismiss(self) -> None:
        """This is what the Cancel button does."""
        if not self._back_to_form() and self.may_close(then=self._panel.cancel):
            self._panel.cancel()

    def may_close(self, then: Go) -> bool:
        """Give False if the GM has to be asked first. `then` follows an answer that closes it."""
        self._back_to_form()
        if self._panel.stage.is_kept_on_leaving:
            self.keep_changes()
        if self.has_changes:
            self._ask(self._panel.cancel, then)
        return not self.has_changes

    def may_end(self, then: Go) -> bool:
        """Quitting also asks about a roll that is under way, which `Esc` gives up on purpose."""
        self._back_to_form()
        if not self._panel.is_under_way:
            return self.may_close(then)
        ways: dict[str, Go] = {
            _("Go back to it"): bool,
            _("Give it up, and leave"): self._panel.cancel,
        }
        self._offer(_("This is not applied yet. Leave all the same?"), ways, then)
        return False

    def keep_changes(self) -> None:
        """This also serves when the program must end, and nobody can be asked."""
        self._back_to_form()
        if self.has_changes:
            with suppress(Refusal):  # It then stays open, with its changes.
                self._panel.stage.confirm()
            self._panel.follow()

    def _ask(self, discard_changes: Go, then: Go | None = None) -> None:
        keep = self._panel.stage.confirm
        ways = {_("Keep the changes"): keep, _("Discard the changes"): discard_changes}
        self._offer(_("Keep what you changed?"), ways, then)

    def _offer(self, caption: str, ways: Mapping[str, Go], then: Go | None) -> None:
        panel, form = self._panel, self._panel.stage

        def answer(way: Go) -> None:
            self._back_to_form()
            way()
            panel.follow()
            if then and not panel.is_open:
                then()

        options = [Option(label, way) for label, way in ways.items()]
        question = _KeepOrDiscard(panel, caption, options, answer, primary=_("Choose"))
        self._asking = (question, form)
        self._show(question)
        panel.refresh()
