"""A stage that is a form."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from gm_tracker.core.errors import Refusal
from gm_tracker.core.state import Draft
from gm_tracker.play.exchange.dialogue import Dialogue
from gm_tracker.play.flows.asker import Answers
from gm_tracker.text.language import _
from gm_tracker.text.previews import preview
from gm_tracker.ui.dock.stage import Host, Stage
from gm_tracker.ui.widgets.basic import Button, Label
from gm_tracker.ui.widgets.fields import Lines
from gm_tracker.ui.widgets.form import Form
from gm_tracker.ui.widgets.keys import Hint
from gm_tracker.ui.widgets.layouts import STRETCH, column, row

T = TypeVar("T")


class FormStage(Stage, Generic[T]):
    def __init__(
        self,
        panel: Host,
        fill: Callable[[Form], Callable[[], T]],
        answer: Callable[[T], object],
        primary: str = "",
        check_field: Callable[[Form, str], object] | None = None,
    ) -> None:
        """`fill` adds the fields to its form, and gives the function that reads them back.

        With `check_field`, Enter checks a field and goes to the next, until the last submits.
        """
        super().__init__(panel)
        self.form = form = Form(self)
        self._read, self._answer = fill(form), answer
        self._primary, self._check_field = primary, check_field
        self.is_typed_ahead = check_field is not None
        self.is_work = check_field is None
        """Whether what it holds is worth a question on leaving, unlike the set-up of a roll."""
        self._delete: Callable[[], object] | None = None
        self._lines = column(form, self.error)
        self.setLayout(self._lines)
        self._as_opened, self._is_touched = form.entries(), False
        form.edited.connect(self._edited)
        for editor in form.editors.values() if self.is_typed_ahead else ():
            editor.installEventFilter(self)

    def _submit(self) -> None:
        self._answer(self._read())

    def _edited(self) -> None:
        self._is_touched = True
        self.panel.refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The dialog sees each key first, since after a refusal it holds some back."""
        is_press = event.type() == QEvent.Type.KeyPress
        return is_press and isinstance(event, QKeyEvent) and self.panel.take_key(event)

    def offer_deletion(self, delete: Callable[[], object]) -> None:
        self._delete = delete
        self._lines.addLayout(
            row(Button(_("Delete"), partial(self.panel.attempt, delete), "small"), STRETCH)
        )

    def _fields(self) -> dict[QWidget, str]:
        return {
            editor: key for key, editor in self.form.editors.items() if editor.isVisibleTo(self)
        }

    @property
    def has_changes(self) -> bool:
        return self.is_work and self._is_touched and self.form.entries() != self._as_opened

    def activate(self) -> None:
        """On coming back to it, typing goes on where it stopped."""
        super().activate()
        fields, last = self._fields(), self.form.focusWidget()
        if last in fields:
            last.setFocus()
        else:
            self.form.focus(self.form.opens_on or next(iter(fields.values())))

    def confirm(self) -> None:
        fields, focused = self._fields(), self.focusWidget()
        if self._check_field and focused in list(fields)[:-1]:
            self._check_field(self.form, fields[focused])
            self.tab(forward=True)
        else:
            self._submit()

    @property
    def _is_in_prose(self) -> bool:
        focused = self.form.focusWidget()
        return isinstance(focused, Lines) and focused.is_prose

    def enter_key(self) -> str:
        return "Ctrl+Enter" if self._is_in_prose else "Enter"

    def key(self, name: str, event: QKeyEvent) -> bool:
        if name == "Ctrl+Enter" and self.is_work:
            self._submit()
            return True
        if name == "Ctrl+D" and self._delete:
            self._delete()
            return True
        dial, step = self.form.dial, {"Up": 1, "Down": -1}.get(name)
        if dial is None or step is None:
            return False
        dial.setCurrentIndex(min(max(dial.currentIndex() + step, 0), dial.count() - 1))
        return True

    def tab(self, forward: bool) -> bool:
        fields = self._fields()
        keys = list(fields.values())
        focused = self.focusWidget()
        at = keys.index(fields[focused]) if focused in fields else 0
        if not forward and at == 0 and self.panel.can_go_back:
            return False
        self.form.focus(keys[(at + (1 if forward else -1)) % len(keys)])
        return True

    @property
    def message(self) -> Label:
        return self.form.error or self.error

    def refuse(self, refusal: Refusal | None) -> None:
        self.form.clear_refusal()
        super().refuse(None if refusal and self.form.show_refusal(refusal) else refusal)

    def primary(self) -> str:
        return self._primary or super().primary()

    def hints(self) -> list[Hint]:
        hints = [Hint(("Tab",), _("Next field"))] if len(self.form.editors) > 1 else []
        if isinstance(self.form.focusWidget(), Lines):
            hints.insert(0, Hint(("Enter" if self._is_in_prose else "Shift+Enter",), _("New line")))
        if self._delete:
            hints.append(Hint(("Ctrl+D",), _("Delete")))
        return [*hints, Hint(("Up", "Down"), _("Stronger or weaker"))] if self.form.dial else hints


class OpeningStage(FormStage[Answers]):
    """This form stands for the first questions of an exchange."""

    def __init__(
        self, panel: Host, exchange: Dialogue, fill: Callable[[Form], Callable[[], Answers]]
    ) -> None:
        super().__init__(panel, fill, lambda given: exchange.advance(exchange.given_ahead(given)))
        self._exchange, self.is_work = exchange, False

    def _step(self) -> Draft | None:
        with suppress(Refusal):
            return self._exchange.step_with(self._exchange.given_ahead(self._read()))
        return None

    def primary(self) -> str:
        return _("Apply") if self._step() else super().primary()

    def outcome(self) -> str:
        return preview(step, "") if (step := self._step()) else ""
