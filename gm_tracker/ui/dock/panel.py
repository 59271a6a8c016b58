"""The dialog of an open `Dialogue`. It draws whatever is asked, and says what each key does."""

from collections.abc import Callable
from typing import Any, Self

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent

from gm_tracker.core.errors import Refusal
from gm_tracker.play.exchange.dialogue import Dialogue
from gm_tracker.play.questions.base import Question
from gm_tracker.text.language import _
from gm_tracker.text.refusals import explain
from gm_tracker.text.rich import Tone, join, toned
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.frame import Frame
from gm_tracker.ui.dock.header import Header
from gm_tracker.ui.dock.leaving import Leaving
from gm_tracker.ui.dock.question_stages import Stages
from gm_tracker.ui.dock.stops import Stop
from gm_tracker.ui.widgets.announcing import announce
from gm_tracker.ui.widgets.key_button import KeyButton
from gm_tracker.ui.widgets.keys import MODIFIER_KEYS, Hint, key_name, key_text, secret_key


class Panel(Frame):
    def __init__(self, context: CommandContext) -> None:
        header = Header(
            lambda: self.attempt(self.back),
            lambda: self.attempt(self.leaving.dismiss),
            self.confirm,
        )
        super().__init__(context, header, self._remark_key)
        self.dialogue: Dialogue
        self._stages = Stages(self)
        self.leaving = Leaving(self, self._stages, self._show_stage)
        self._then: Callable[[], object] = bool
        self._secret = KeyButton(lambda: self.attempt(self.dialogue.toggle_secrecy))
        self._secret.setCheckable(True)
        self._last_row.addWidget(self._secret, 0, Qt.AlignmentFlag.AlignRight)
        self._remark.textEdited.connect(self._describe)

    @classmethod
    def on(cls, context: CommandContext) -> Self:
        """An empty one, which shows itself with its first stage."""
        spare = context.spare_dialogs.get(cls)
        return spare if isinstance(spare, cls) else cls(context)

    def draw(self, dialogue: Dialogue, then: Callable[[], object] = bool) -> None:
        """`then` is called once it has closed, unless it was cancelled."""
        self.dialogue, self._then = dialogue, then
        self.follow()
        self.refresh()

    def _clear(self) -> None:
        super()._clear()
        self.leaving.forget()
        self._stages.forget()

    @property
    def has_dice(self) -> bool:
        return bool(self.dialogue.progress.lines)

    @property
    def is_under_way(self) -> bool:
        """Whether it has come to dice or holds a description. Either may be a player's work."""
        if not self.is_open:
            return False
        progress = self.dialogue.progress
        return bool(progress.lines or (progress.remark and progress.remark.text))

    # Following the dialogue.

    def follow(self) -> None:
        """Catch up with the dialogue, after anything that the GM does."""
        if not self.dialogue.is_open:
            self._close()
        elif not self.leaving.is_asking:
            self.header.title.say(self.dialogue.progress.title)
            self._show_warnings()
            self._show_remark()
            self._show_question(self.dialogue.interruption)
            self._stages.drop_unused(self.dialogue)

    def _show_warnings(self) -> None:
        warnings = (toned(each, Tone.ACCENT) for each in self.dialogue.progress.warnings)
        self.warning.say_or_hide(join(warnings, "\n"))

    def _show_question(self, question: Question[Any] | None) -> None:
        assert question is not None
        stage, is_new = self._stages.stage_for(self.dialogue, question)
        if is_new or stage is not self._stage:
            self._show_stage(stage)

    def refresh(self) -> None:
        if not self.is_open or self._stage is None:
            return
        self._outcome.say_or_hide(self.stage.outcome())
        self.header.main.offer(self.stage.primary(), key_text(self.stage.enter_key()))
        self.header.cancel.offer(self.stage.cancel_label() or _("Cancel"))
        self.header.cancel.setEnabled(bool(self.stage.cancel_label()))
        self.header.back.setEnabled(self.can_go_back)
        self._secret.setVisible(self.dialogue.offers_secrecy)
        self._secret.setChecked(self.dialogue.is_secret)
        self._secret.offer(_("✓ Secret") if self.dialogue.is_secret else _("Secret"))
        self.context.panel_changed.emit()

    def resume(self) -> None:
        self.stage.activate()
        self.refresh()

    def hints(self) -> list[Hint]:
        if self._remark.hasFocus():
            does = self.header.main.label if self.stage.is_answered else _("Done")
            return [Hint(("Enter",), does)]
        leave = Hint(("Esc",), self.stage.cancel_label() or _("Close"))
        if self.stop is Stop.WHOLE:
            return [Hint(("Backspace",), _("Mend it")), Hint(("Right",), _("Go on typing")), leave]
        hints = [Hint((self.stage.enter_key(),), self.header.main.label), *self.stage.hints()]
        if self.can_go_back:
            hints.append(Hint(("Shift+Tab",), _("Back")))
        if (remark := self.dialogue.progress.remark) and all("Tab" not in h.keys for h in hints):
            hints.append(Hint(("Tab",), remark.button))
        if self.dialogue.offers_secrecy:
            hints.append(Hint((secret_key(),), _("Secret")))
        return [*hints, leave]

    # Going back, and closing.

    @property
    def can_go_back(self) -> bool:
        return self.dialogue.can_go_back or self.leaving.is_asking

    def back(self) -> None:
        if self.can_go_back:
            self.leaving.leave_stage(self.stage, self.dialogue.back)

    def cancel(self) -> None:
        """Close it, whatever it holds."""
        self._then = bool
        self.dialogue.cancel()
        self._close()

    def _close(self) -> None:
        if self.is_open:
            self.is_open = False
            self.context.panel_closed.emit(self)
            self.context.attempt(self._then)

    # Refusals.

    def attempt(self, work: Callable[[], object]) -> None:
        """Do what the GM clicked for, or say beside the field why not."""
        self.context.slips.forget()
        self._set_stop(Stop.NONE)
        self._try(work, is_typed=False)

    def _try(self, work: Callable[[], object], is_typed: bool) -> bool:
        """Work that gives False has done nothing, and so does this."""
        if not self.is_open:
            return False
        try:
            if work() is False:
                return False
        except Refusal as refusal:
            self.follow()
            if self.is_open:
                stop = self.stop.after_refusal(refusal, self.stage) if is_typed else Stop.SHOWN
                self.show_refusal(refusal, stop)
            if self.is_open and self.stop is not Stop.SHOWN:
                self.context.keys_stopped.emit()
        else:
            self.follow()
        self.refresh()
        return True

    def show_refusal(self, refusal: Refusal, stop: Stop = Stop.WHOLE) -> None:
        self.stage.refuse(refusal)
        self.stage.point_at(refusal)
        self._reveal_refusal()
        self._set_stop(stop)
        self.context.sound()
        announce(self, explain(refusal), is_urgent=True)

    # Keys.

    def confirm(self) -> None:
        self.attempt(self.stage.confirm)

    def take_key(self, event: QKeyEvent) -> bool:
        """Every field of a stage offers its keys here first. True if the field must not type it."""
        name = key_name(event)
        self.context.slips.note(event)
        if not self.is_open or self._is_held_back(name, event):
            return True
        if name == "Esc":
            self._try(self._escape, is_typed=True)
        elif name == "Ctrl+H" and self.dialogue.offers_secrecy:
            self._try(self.dialogue.toggle_secrecy, is_typed=True)
        elif name in ("Tab", "Shift+Tab"):
            self._try(lambda: self._tab(name == "Tab"), is_typed=True)
        elif name == "Enter":
            # A held Enter must not run on through the stages that follow.
            if not event.isAutoRepeat():
                self._try(self._enter, is_typed=True)
        else:
            return self._try(lambda: self._offer_key(name, event), is_typed=True)
        return True

    def _escape(self) -> None:
        self.dialogue.back() if self.dialogue.is_interrupted else self.leaving.dismiss()

    def _enter(self) -> None:
        self.stage.confirm()
        if self.stop is not Stop.NONE:
            self.follow()
            if self.is_open:
                self._set_stop(Stop.NONE)

    def _offer_key(self, name: str, event: QKeyEvent) -> bool:
        return self.stage.key(name, event)

    def _has_key(self, name: str) -> bool:
        """Whether it goes to this dialog, though a menu may have it too."""
        return any(name in hint.keys for hint in self.hints())

    def _is_held_back(self, name: str, event: QKeyEvent) -> bool:
        is_modifier = name.removeprefix("Ctrl+") in MODIFIER_KEYS
        if self.stop is Stop.NONE or is_modifier:
            return False
        self._set_stop(self.stop.after_key(name, event.text()))
        self.refresh()
        return self.stop is Stop.WHOLE

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """For the keys of a form, whose fields pass on only those that they do not use."""
        if not self._remark.hasFocus():
            self.take_key(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            name = key_name(event)
            event.setAccepted(self.is_open and (name in ("Enter", "Esc") or self._has_key(name)))
            return event.isAccepted()
        return super().eventFilter(watched, event)

    def _tab(self, forward: bool) -> None:
        if self.stage.tab(forward):
            self.reveal()
        elif not forward:
            self.back()
        elif self.dialogue.progress.remark:
            self._remark.setFocus()

    # The remark is an optional line of the GM's own, a Tab away from every stage.

    def _show_remark(self) -> None:
        remark = self.dialogue.progress.remark
        if remark and self._remark.text().strip() != remark.text:
            self._remark.setText(remark.text)
        if remark:
            self._remark.setPlaceholderText(remark.caption)
            self._remark.setAccessibleName(remark.caption)
        self._remark.setVisible(remark is not None)

    def _describe(self, text: str) -> None:
        self.dialogue.set_remark(text)
        self._show_warnings()

    def _remark_key(self, event: QKeyEvent) -> bool:
        if key_name(event) not in ("Enter", "Esc", "Tab", "Shift+Tab"):
            return False
        self.resume()
        if key_name(event) == "Enter" and self.stage.is_answered:
            self.take_key(event)
        return True
