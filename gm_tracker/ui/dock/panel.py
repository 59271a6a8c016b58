"""A dialog that rolls no dice: a stack of stages, which ends in one step at most."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, cast

from gm_tracker.core.errors import Refusal
from gm_tracker.core.state import Action, rehearse
from gm_tracker.play.questions.options import Option
from gm_tracker.text.language import _
from gm_tracker.text.previews import preview
from gm_tracker.text.refusals import explain
from gm_tracker.text.rich import Tone, toned
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.frame import Frame
from gm_tracker.ui.dock.pick import Go, PickStage
from gm_tracker.ui.dock.stage import Stage
from gm_tracker.ui.widgets.layouts import discard

S = TypeVar("S", bound=Stage)


class Panel(Frame):
    def __init__(self, context: CommandContext) -> None:
        super().__init__(context)
        self._stages: list[tuple[Stage, str]] = []
        """Each with the title that it had."""
        self._is_secret = False
        self._kept: dict[object, Stage] = {}
        self._keep_or_discard: Stage | None = None

    def kept(self, build: Callable[["Panel"], S]) -> S:
        """The same stage each time, for one that opens often. Building it takes a frame."""
        if build not in self._kept:
            self._kept[build] = build(self)
        return cast(S, self._kept[build])

    def ask(self, stage: Stage) -> None:
        self._stages.append((stage, self._title.plain))
        if stage.is_kept_on_leaving:
            self.drop_cancel()
        self._show_stage(stage)
        self.refresh()

    def _clear(self) -> None:
        super()._clear()
        self._stages, self._is_secret, self._keep_or_discard = [], False, None
        for stage in self.body.findChildren(Stage):
            stage.hide() if stage in self._kept.values() else discard(stage)

    @property
    def can_go_back(self) -> bool:
        return len(self._stages) > 1 and self.stage is not self._keep_or_discard

    def back(self) -> None:
        if self.can_go_back and self.stage.has_changes:
            self._ask_to_keep(discard_changes=self._drop_stage)
        elif self.can_go_back:
            self._drop_stage()

    def _drop_stage(self) -> None:
        left, _title = self._stages.pop()
        stage, title = self._stages[-1]
        self.set_title(title)
        self._show_stage(stage)
        discard(left)

    def _drop_question(self) -> bool:
        """Back to the form, if the GM is being asked whether to keep its changes."""
        is_asking = self.stage is self._keep_or_discard
        if is_asking:
            self._drop_stage()
            self._cancel.say(_("Cancel"))
            self._cancel.setHidden(self.stage.is_kept_on_leaving)
        return is_asking

    @property
    def has_changes(self) -> bool:
        return self.is_open and any(stage.has_changes for stage, _title in self._stages)

    def dismiss(self) -> None:
        if not self._drop_question() and self.may_close(then=self.cancel):
            self.cancel()

    def may_close(self, then: Go) -> bool:
        self._drop_question()
        if self.stage.is_kept_on_leaving:
            self.keep_changes()
        if self.has_changes:
            self._ask_to_keep(discard_changes=self.cancel, then=then)
        return not self.has_changes

    def keep_changes(self) -> None:
        self._drop_question()
        if self.has_changes:
            with suppress(Refusal):  # It then stays open, with its changes.
                self.stage.confirm()

    def _ask_to_keep(self, discard_changes: Go, then: Go | None = None) -> None:
        def answer(way: Go) -> None:
            self._drop_question()
            way()
            if then and not self.is_open:
                then()

        options: list[Option[Go]] = [
            Option(_("Keep the changes"), self.stage.confirm),
            Option(_("Discard the changes"), discard_changes),
        ]
        caption, hint = _("Keep what you changed?"), _("Esc goes back to the form")
        self._keep_or_discard = PickStage(
            self, caption, options, answer, hint=hint, primary=_("Choose")
        )
        self._cancel.say(_("Back"))  # Beside Discard, Cancel could mean either.
        self._cancel.show()
        self.ask(self._keep_or_discard)

    @property
    def is_secret(self) -> bool:
        return self._is_secret

    def make_secret(self) -> None:
        """Nothing is logged before the end, so here the GM can think better of it."""
        self._is_secret = not self._is_secret

    def preview(self, action: Action, otherwise: str = "") -> str:
        """What `action` would do, worked out by the very function that will do it."""
        try:
            return preview(rehearse(self.state, action), otherwise)
        except Refusal as refusal:
            return toned(explain(refusal), Tone.BAD)

    def finish(self, action: Action) -> None:
        self.context.make_step(action)
        self.cancel()

    def drop_cancel(self) -> None:
        """For a panel that tells of what is already done, or keeps whatever is typed."""
        self._cancel.hide()
