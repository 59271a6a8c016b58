"""A dialog in the dock: a stack of stages that ends in one step."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from gm_tracker.core import turns
from gm_tracker.core.errors import Refusal
from gm_tracker.core.events import ActionOverspent, Caution, ConditionSet
from gm_tracker.core.records import Character
from gm_tracker.core.state import Action, State, rehearse
from gm_tracker.text.changes import tell_effects
from gm_tracker.text.events import tell
from gm_tracker.text.language import _
from gm_tracker.text.refusals import explain
from gm_tracker.text.rich import Tone, join, toned
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.stage import Hint, Stage
from gm_tracker.ui.widgets.basic import (
    STRETCH,
    Button,
    Label,
    boxed,
    column,
    discard,
    row,
    scrolling,
)
from gm_tracker.ui.widgets.fields import KeyedEdit, key_name


class Panel(QWidget):
    changed = Signal()
    closed = Signal()

    def __init__(self, context: CommandContext) -> None:
        super().__init__()
        self.context = context
        self.stages: list[Stage] = []
        self.is_open = True
        self.prelude: Action | None = None
        """Done first, in the same step as whatever the stages finish with."""
        self.on_success: Action | None = None
        """Done last, if the stages finish with a roll that succeeded."""
        self._titles: list[str] = []
        self._title = Label(font="title")
        self.warning = Label(font="small")
        self._stack = column(spacing=7)
        self._remark = KeyedEdit(self._remark_key)
        self._remark_hint = ""
        self._body = boxed(
            column(
                self._title,
                self.warning,
                self._stack,
                self._remark,
                STRETCH,
                margins=(16, 10, 16, 4),
            )
        )
        self._scroll = scrolling(self._body)
        self._outcome = Label(font="figure")
        self._remark_button = Button("", self._open_remark)
        self._secret = Button(_("Secret"), self.toggle_secret)
        self._can_be_secret = False
        self._back = Button(_("Back"), self.back)
        self._cancel = Button(_("Cancel"), self.cancel)
        self._primary = Button("", self.confirm, "primary")
        buttons = row(
            self._remark_button,
            self._secret,
            STRETCH,
            self._back,
            self._cancel,
            self._primary,
        )
        self._footer = boxed(column(self._outcome, buttons, margins=(16, 2, 16, 10)))
        self.setLayout(column(self._scroll, self._footer, spacing=0))
        for unused in (self.warning, self._remark, self._remark_button, self._secret):
            unused.hide()
        self._body.installEventFilter(self)

    @property
    def state(self) -> State:
        return self.context.state

    @property
    def likely(self) -> list[Character]:
        """Everyone present, starting with the selection and whoever acts."""
        state = self.state
        present = dict.fromkeys(state.present)
        first = (
            member
            for member in (*self.context.selection, *turns.acting(state))
            if member in present
        )
        return state.characters(dict.fromkeys((*first, *present)))

    @property
    def stage(self) -> Stage:
        return self.stages[-1]

    def set_title(self, title: str) -> None:
        self._title.say(title)

    def warn(self, *warnings: str) -> None:
        self.warning.say_or_hide(join((toned(each, Tone.ACCENT) for each in warnings), "\n"))

    def ask(self, stage: Stage) -> None:
        if self.stages:
            self.stage.collapse()
        self.stages.append(stage)
        self._titles.append(self._title.plain)
        self._stack.addWidget(stage)
        if len(self.stages) == 1:
            self.context.panel_opened.emit(self)
        self.resume()

    def drop(self) -> None:
        """Forget the present stage, for the next to take its place."""
        self._titles.pop()
        discard(self.stages.pop())

    def back(self) -> None:
        if len(self.stages) > 1:
            self.stage.withdraw()
            self.drop()
            self._title.say(self._titles[-1])
            self.resume()

    def resume(self) -> None:
        self.stage.activate()
        self.refresh()

    def refresh(self) -> None:
        if not self.is_open or not self.stages:
            return
        self._outcome.say_or_hide(self.stage.outcome())
        self._primary.say(self.primary())
        self._back.setVisible(len(self.stages) > 1)
        self.changed.emit()

    def attempt(self, work: Callable[[], object]) -> None:
        """Do `work`, or say beside the field why not."""
        stage = self.stage
        stage.refuse(None)
        try:
            work()
        except Refusal as refusal:
            if not self.stages:
                self.cancel()
                self.context.noticed.emit(explain(refusal))
                return
            if self.stage is not stage:
                self.stage.activate()
            self.stage.refuse(refusal)
        self.refresh()

    def confirm(self) -> None:
        self.attempt(self.stage.confirm)

    def _whole(self, action: Action, succeeded: bool = False) -> Action:
        parts = (self.prelude, action, self.on_success if succeeded else None)
        return lambda draft: [part(draft) for part in parts if part]

    def preview(self, action: Action, otherwise: str = "") -> str:
        """What `action` would do, worked out by the very function that will do it."""
        try:
            draft = rehearse(self.state, self._whole(action))
        except Refusal as refusal:
            return toned(explain(refusal), Tone.BAD)
        words = self.context.words
        # The warning of a spent action stands at the top from the start.
        others = [
            tell(words, event).headline
            for event in draft.logged
            if isinstance(event, Caution | ConditionSet) and not isinstance(event, ActionOverspent)
        ]
        return join([tell_effects(words, draft.effects()) or otherwise, *others], "\n")

    def finish(self, action: Action, succeeded: bool = False) -> None:
        draft = self.context.session.perform(self._whole(action, succeeded))
        self._close()
        for event in draft.logged:
            if isinstance(event, Caution):
                self.context.noticed.emit(tell(self.context.words, event).headline)

    def keep(self, action: Action) -> None:
        """A step of its own, which stands even if this dialog is cancelled."""
        self.context.session.perform_aside(action)

    def cancel(self) -> None:
        self._close()

    def _close(self) -> None:
        if self.is_open:
            self.is_open = False
            self.context.session.cancel()
            self.context.session.is_secret = False
            self.closed.emit()

    def drop_cancel(self) -> None:
        """For a panel that tells of what is already done."""
        self._cancel.hide()

    def offer_secrecy(self) -> "Panel":
        self._can_be_secret = True
        self._secret.show()
        return self

    def toggle_secret(self) -> None:
        session = self.context.session
        session.is_secret = not session.is_secret
        self._secret.say(_("✓ Secret") if session.is_secret else _("Secret"))
        self._secret.setProperty("role", "on" if session.is_secret else "")
        self._secret.style().polish(self._secret)

    def keep_secret(self) -> None:
        if not self.context.session.is_secret:
            self.toggle_secret()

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

    def primary(self) -> str:
        return self.stage.primary()

    def hints(self) -> list[Hint]:
        hints = [Hint(("Enter",), self.primary()), *self.stage.hints()]
        if self._remark_hint:
            hints.append(Hint(("Tab",), self._remark_hint))
        if self._can_be_secret:
            hints.append(Hint(("Ctrl+H",), _("Secret")))
        if len(self.stages) > 1:
            hints.append(Hint(("Shift+Tab",), _("Back")))
        return [*hints, Hint(("Esc",), _("Close") if self._cancel.isHidden() else _("Cancel"))]

    def take_key(self, event: QKeyEvent) -> bool:
        """Every field of a stage offers its keys here first."""
        name = key_name(event)
        used = True

        def offer() -> None:
            nonlocal used
            used = self.stage.key(name, event)

        if name == "Esc":
            self.cancel()
        elif name == "Ctrl+H" and self._can_be_secret:
            self.toggle_secret()
        elif name in ("Tab", "Shift+Tab"):
            self._tab(name == "Tab")
        elif name == "Enter":
            # A held Enter must not run on through the stages that follow.
            if not event.isAutoRepeat():
                self.confirm()
        else:
            self.attempt(offer)
        return used

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.is_open and not self._remark.hasFocus():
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

    def reveal(self) -> None:
        if focused := self.focusWidget():
            self._scroll.ensureWidgetVisible(focused, 0, 60)

    def wanted_height(self, width: int) -> int:
        return sum(
            part.heightForWidth(width) if part.hasHeightForWidth() else part.sizeHint().height()
            for part in (self._body, self._footer)
        )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        elif event.type() == QEvent.Type.Resize:
            self.reveal()
        return False
