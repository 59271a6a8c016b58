"""The frame of every dialog in the dock, and the one place that decides what a key does there."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Self

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.state import State
from gm_tracker.core.typed.numbers import as_digits
from gm_tracker.text.language import _
from gm_tracker.text.refusals import explain
from gm_tracker.text.rich import Tone, join, toned
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.stage import Stage
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.announcing import announce
from gm_tracker.ui.widgets.basic import Button, Label, Paragraph
from gm_tracker.ui.widgets.fields import KeyedEdit
from gm_tracker.ui.widgets.keys import Hint, key_name, secret_key
from gm_tracker.ui.widgets.layouts import STRETCH, boxed, column, row, scrolling

_WIDEST_DIALOG = 520
_MENDING = ("Backspace", "Del", "Left", "Right", "Home", "End", "Ctrl+A", "Shift+Tab", "Esc")
"""Keys that nobody types ahead, so they show that the GM has looked."""


class Stop(Enum):
    """How far a refusal has stopped the line."""

    NONE = auto()
    SHOWN = auto()
    """The GM is looking, or it was only a spare Enter, so any key goes on."""
    DIGITS_ONLY = auto()
    WHOLE = auto()


class Frame(QWidget):
    """A title, one stage, an optional remark, and the buttons. A subclass supplies the stages."""

    def __init__(self, context: CommandContext) -> None:
        super().__init__()
        self.context = context
        self.is_open = True
        self.stop = Stop.NONE
        self.has_been_clicked = False
        self._stage: Stage | None = None
        self._title, self._stopped = Paragraph(font="title"), Label(font="verdict", role="error")
        self.warning = Label(font="small")
        self._stack = column(spacing=7)
        self._remark = KeyedEdit(self._remark_key)
        self._remark_hint = ""
        parts = (self._title, self.warning, self._stack, self._remark, STRETCH)
        self._parts = column(*parts, margins=(16, 10, 16, 4))
        self.body = boxed(self._parts)
        self._scroll = scrolling(self.body)
        self._outcome = Paragraph(font="figure")
        self._remark_button = Button("", self._open_remark)
        self._secret = Button(_("Secret"), lambda: self.attempt(self.make_secret))
        self._back = Button(_("Back"), lambda: self.attempt(self.back))
        self._cancel = Button(_("Cancel"), lambda: self.attempt(self.dismiss))
        self._primary = Button("", self.confirm, "primary")
        self._buttons = row(
            self._remark_button, self._secret, STRETCH, self._back, self._cancel, self._primary
        )
        self._foot = column(self._stopped, self._outcome, self._buttons, margins=(16, 2, 16, 10))
        self._footer = boxed(self._foot)
        self.setLayout(column(self._scroll, self._footer, spacing=0))
        self._hide_extras()
        self.body.installEventFilter(self)
        # `QTimer.singleShot(0)` posts a call, which would come before the paint.
        self._after_paint = QTimer(self, singleShot=True, interval=0)
        self._after_paint.timeout.connect(self._keep_or_delete)

    @classmethod
    def on(cls, context: CommandContext) -> Self:
        """An empty one, which shows itself with its first stage."""
        spare = context.spare_dialogs.get(cls)
        return spare if isinstance(spare, cls) else cls(context)

    def _hide_extras(self) -> None:
        for unused in (
            self.warning,
            self._stopped,
            self._remark,
            self._remark_button,
            self._secret,
            self._outcome,
        ):
            unused.hide()

    def expect_clicks(self) -> None:
        """It then gets room to grow, so that its buttons stay under the pointer."""
        if not self.has_been_clicked:
            self.has_been_clicked = True
            self.updateGeometry()

    def put_away(self) -> None:
        """For its page, once it is closed and hidden. The rest waits until the step is painted."""
        self._after_paint.start()

    def _keep_or_delete(self) -> None:
        if self.context.spare_dialogs.setdefault(type(self), self) is self:
            self._clear()
        else:
            self.deleteLater()

    def _clear(self) -> None:
        """Back to how it was built."""
        self._set_stop(Stop.NONE)
        self.is_open, self._stage, self._remark_hint = True, None, ""
        self.has_been_clicked = False
        self._remark.clear()
        self._hide_extras()
        self._cancel.show()
        self._cancel.say(_("Cancel"))
        self.set_title("")
        self._scroll.verticalScrollBar().setValue(0)

    # For a subclass.

    @property
    def can_go_back(self) -> bool:
        raise NotImplementedError

    @property
    def is_secret(self) -> bool:
        raise NotImplementedError

    @property
    def has_dice(self) -> bool:
        return False

    def back(self) -> None:
        raise NotImplementedError

    def make_secret(self) -> None:
        raise NotImplementedError

    @property
    def has_changes(self) -> bool:
        """Whether closing it would lose work of the GM's."""
        return False

    def may_close(self, then: Callable[[], object]) -> bool:
        """False if the GM has to be asked first. `then` follows an answer that closes it."""
        return True

    def keep_changes(self) -> None:
        """For when the program must end, and nobody can be asked."""

    def escape(self) -> None:
        self.dismiss()

    def dismiss(self) -> None:
        """What its Cancel button does."""
        self.cancel()

    def cancel(self) -> None:
        """Close it, whatever it holds."""
        if self.is_open:
            self.is_open = False
            self.context.panel_closed.emit(self)

    def _follow(self) -> None:
        """Called after anything that the GM does."""

    def _offer_key(self, name: str, event: QKeyEvent) -> bool:
        return self.stage.key(name, event)

    def _has_key(self, name: str) -> bool:
        """Whether it goes to this dialog, though a menu may have it too."""
        return any(name in hint.keys for hint in self.hints())

    # What is shown.

    @property
    def state(self) -> State:
        return self.context.state

    @property
    def stage(self) -> Stage:
        assert self._stage is not None
        return self._stage

    def _show_stage(self, stage: Stage) -> None:
        earlier, self._stage = self._stage, stage
        if self._stack.indexOf(stage) < 0:
            self._stack.insertWidget(0, stage)
        if earlier is None:
            if self.context.spare_dialogs.get(type(self)) is self:
                del self.context.spare_dialogs[type(self)]
            stage.show()
            self.context.panel_opened.emit(self)
        stage.activate()
        if earlier and earlier is not stage:
            earlier.hide()

    def set_title(self, title: str) -> None:
        self._title.say(title)

    def warn(self, *warnings: str) -> None:
        self.warning.say_or_hide(join((toned(each, Tone.ACCENT) for each in warnings), "\n"))

    def offer_secrecy(self) -> None:
        self._secret.show()

    def resume(self) -> None:
        self.stage.activate()
        self.refresh()

    def refresh(self) -> None:
        if not self.is_open or self._stage is None:
            return
        self._outcome.say_or_hide(self.stage.outcome())
        self._primary.say(self.stage.primary())
        self._back.setVisible(self.can_go_back)
        if self.is_secret != (self._secret.property("role") == "on"):
            self._secret.say(_("✓ Secret") if self.is_secret else _("Secret"))
            self._secret.setProperty("role", "on" if self.is_secret else "")
            self._secret.style().polish(self._secret)
        self.context.panel_changed.emit()

    def hints(self) -> list[Hint]:
        if self._remark.hasFocus():
            return [Hint(("Enter",), _("Done"))]
        leave = Hint(("Esc",), _("Close") if self._cancel.isHidden() else self._cancel.text())
        if self.stop is Stop.WHOLE:
            return [Hint(("Backspace",), _("Mend it")), Hint(("Right",), _("Go on typing")), leave]
        hints = [Hint(("Enter",), self.stage.primary()), *self.stage.hints()]
        if self.can_go_back:
            hints.append(Hint(("Shift+Tab",), _("Back")))
        if self._remark_hint and not any("Tab" in each.keys for each in hints):
            hints.append(Hint(("Tab",), self._remark_hint))
        if not self._secret.isHidden():
            hints.append(Hint((secret_key(),), _("Secret")))
        return [*hints, leave]

    # Refusals.

    def attempt(self, work: Callable[[], object]) -> None:
        """Do what the GM clicked for, or say beside the field why not."""
        self.expect_clicks()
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
            self._follow()
            if self.is_open:
                self.stage.refuse(refusal)
                self.stage.point_at(refusal)
                self._set_stop(self._stop_for(refusal) if is_typed else Stop.SHOWN)
                self.context.sound()
                announce(self, explain(refusal), is_urgent=True)
        else:
            self._follow()
        self.refresh()
        return True

    def _stop_for(self, refusal: Refusal) -> Stop:
        is_spare_enter = refusal.reason in (Fault.NO_NUMBER, Fault.NOTHING_CHOSEN)
        if not self.stage.is_typed_ahead or (is_spare_enter and not self.stage.has_commands):
            return Stop.SHOWN
        is_first = self.stop is Stop.NONE
        return Stop.DIGITS_ONLY if is_first and self.stage.may_be_completed(refusal) else Stop.WHOLE

    def _set_stop(self, stop: Stop) -> None:
        if stop is not self.stop:
            self.stop = stop
            stopped = _("Stopped. Press Backspace to mend it, or Esc.")
            self._stopped.say_or_hide(stopped if stop is Stop.WHOLE else "")
            if stop is Stop.NONE:
                self.stage.refuse(None)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.stop is not Stop.NONE:
            with QPainter(self) as painter:
                painter.fillRect(self.rect(), theme.colour("chip_bad"))
                painter.setPen(QPen(theme.colour("track_low"), 10))
                painter.drawRect(self.rect())

    # Keys.

    def confirm(self) -> None:
        self.attempt(self.stage.confirm)

    def take_key(self, event: QKeyEvent) -> bool:
        """Every field of a stage offers its keys here first. True if the field must not type it."""
        name = key_name(event)
        if not self.is_open or self._is_held_back(name, event):
            return True
        if name == "Esc":
            self._try(self.escape, is_typed=True)
        elif name == "Ctrl+H" and not self._secret.isHidden():
            self._try(self.make_secret, is_typed=True)
        elif name in ("Tab", "Shift+Tab"):
            self._try(lambda: self._tab(name == "Tab"), is_typed=True)
        elif name == "Enter":
            # A held Enter must not run on through the stages that follow.
            if not event.isAutoRepeat():
                self._try(self._enter, is_typed=True)
        else:
            return self._try(lambda: self._offer_key(name, event), is_typed=True)
        return True

    def _enter(self) -> None:
        self.stage.confirm()
        self._follow()
        if self.is_open:
            self._set_stop(Stop.NONE)

    def _is_held_back(self, name: str, event: QKeyEvent) -> bool:
        """After a refusal, what was typed ahead was meant for something else."""
        is_modifier = name.removeprefix("Ctrl+") in ("Shift", "Control", "Alt", "Meta", "")
        if self.stop is Stop.NONE or is_modifier:
            return False
        if self.stop is Stop.SHOWN or name in _MENDING:
            self._set_stop(Stop.NONE)
            self.refresh()
            return False
        if self.stop is Stop.DIGITS_ONLY and (name == "Enter" or as_digits(event.text()).isdigit()):
            return False
        self._set_stop(Stop.WHOLE)
        self.refresh()
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """For the keys of a form, whose fields pass on only those that they do not use."""
        if not self._remark.hasFocus():
            self.take_key(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab then arrives as a key, and the focus stays in the dialog."""
        return False

    def _tab(self, forward: bool) -> None:
        if self.stage.tab(forward):
            self.reveal()
        elif not forward:
            self.back()
        elif self._remark_hint:
            self._open_remark()

    # The remark.

    def offer_remark(self, button: str, placeholder: str, text: str = "") -> None:
        """An optional line of the GM's own, a Tab away from every stage."""
        self._remark_hint = button
        self._remark_button.say(button)
        self._remark_button.setVisible(not text)
        self._remark.setPlaceholderText(placeholder)
        self._remark.setAccessibleName(placeholder)
        self._remark.setText(text)
        self._remark.setVisible(bool(text))

    @property
    def remark(self) -> str:
        return self._remark.text().strip()

    def _open_remark(self) -> None:
        self._remark_button.hide()
        self._remark.show()
        self._remark.setFocus()

    def _remark_key(self, event: QKeyEvent) -> bool:
        if key_name(event) not in ("Enter", "Esc", "Tab", "Shift+Tab"):
            return False
        self.resume()
        return True

    # Room.

    def reveal(self) -> None:
        """A stage that has the focus itself is read from its top."""
        focused = self.focusWidget()
        if focused and focused is not self._stage and focused.height() < self._scroll.height():
            self._scroll.ensureWidgetVisible(focused, 0, 60)

    def least_width(self) -> int:
        """Buttons cannot wrap, so they get all that they need."""
        bar = self._scroll.verticalScrollBar().sizeHint().width()
        body = self.body.minimumSizeHint().width() + bar
        wanted = min(max(body, self._footer.sizeHint().width()), theme.px(_WIDEST_DIALOG))
        margins = self._foot.contentsMargins()
        return max(wanted, self._buttons.sizeHint().width() + margins.left() + margins.right())

    def wanted_height(self, width: int) -> int:
        """Enough even beside a scroll bar, which would otherwise wrap a row and so keep itself."""
        beside_bar = width - self._scroll.verticalScrollBar().sizeHint().width()
        return sum(
            part.heightForWidth(room) if part.hasHeightForWidth() else part.sizeHint().height()
            for part, room in ((self.body, beside_bar), (self._footer, width))
        )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        elif event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            event.setAccepted(self.is_open and self._has_key(key_name(event)))
            return event.isAccepted()
        elif event.type() == QEvent.Type.Resize:
            self.reveal()
        elif event.type() == QEvent.Type.Show and self._parts.geometry() != self.body.rect():
            self._parts.invalidate()  # Qt does not tell a layout of a resize during the showing.
        return False
