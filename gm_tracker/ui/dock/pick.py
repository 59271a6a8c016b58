"""A stage that picks one option by a few letters, the arrows or a click."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.play.questions.options import Option, matching
from gm_tracker.text.language import _
from gm_tracker.ui.dock.stage import FieldStage, Host
from gm_tracker.ui.widgets.basic import Label
from gm_tracker.ui.widgets.fields import KeyedEdit
from gm_tracker.ui.widgets.keys import Hint
from gm_tracker.ui.widgets.layouts import column, scroll_to
from gm_tracker.ui.widgets.option_list import OptionList

T = TypeVar("T")
Go = Callable[[], object]
MOST_BUTTONS = 3


class PickStage(FieldStage, Generic[T]):
    """`options` is a list to match against, or a function from the typed text to the options."""

    def __init__(
        self,
        panel: Host,
        caption: str,
        options: Sequence[Option[T]] | Callable[[str], Sequence[Option[T]]],
        then: Callable[[T], object],
        **looks: Any,
    ) -> None:
        """`looks` are the keywords of `_ask`."""
        super().__init__(panel)
        self.options: Sequence[Option[T]] = ()
        self._caption, self.field = Label(font="caption"), KeyedEdit(panel.take_key)
        self.list = OptionList()
        self._lines = column(self._caption, self.field, self.error, self.list, spacing=4)
        self.setLayout(self._lines)
        self.field.textChanged.connect(self._typed)
        self.field.clicked.connect(lambda: panel.attempt(bool))  # It lets the keys go on.
        self.list.clicked.connect(lambda: self.option_clicked())
        self._ask(caption, options, then, **looks)

    def _ask(
        self,
        caption: str,
        options: Sequence[Option[T]] | Callable[[str], Sequence[Option[T]]],
        then: Callable[[T], object],
        *,
        hint: str = "",
        text: str = "",
        preview: Callable[[T], str] | None = None,
        primary: str = "",
        rows: int = 5,
        has_default: bool = True,
        as_buttons: bool = False,
    ) -> None:
        self._as_buttons = as_buttons or (not callable(options) and len(options) <= MOST_BUTTONS)
        self._offer = options if callable(options) else lambda typed: matching(typed, options)
        self._then, self._preview, self._primary = then, preview, primary
        self._has_default = has_default
        self._caption.say(caption)
        self.field.setAccessibleName(caption)
        self.field.setPlaceholderText("" if self._as_buttons else hint)
        with QSignalBlocker(self.field):
            self.field.setText(text)
        self.field.selectAll()
        self.list.start_anew(caption, rows, self._as_buttons)
        self._refill()

    def show_above(self, widget: QWidget) -> None:
        self._lines.insertWidget(0, widget)

    def option_clicked(self) -> None:
        self.panel.confirm()

    def _typed(self) -> None:
        self._refill()
        self.panel.refresh()

    def _refill(self) -> None:
        # Beside buttons the field still takes the keys, but is only seen once it holds some.
        is_seen = self.field.text() or not self._as_buttons
        self.field.setFixedHeight(self.field.sizeHint().height() if is_seen else 0)
        try:
            self.options = self._offer(self.field.text())
            self.refuse(None)
        except Refusal as refusal:
            self.options = ()
            self.refuse(refusal)
        self.list.fill(
            [(option.label, option.detail) for option in self.options],
            self._has_default or bool(self.field.text().strip()),
        )

    def reoffer(self, has_default: bool) -> None:
        """The options have changed by themselves. One that the GM had moved to stays chosen."""
        chosen = self.options[self.list.current].label if self.list.current > 0 else None
        self._has_default = has_default
        self._refill()
        labels = [each.label for each in self.options]
        if chosen in labels:
            self.list.highlight(labels.index(chosen))

    def activate(self) -> None:
        super().activate()
        self.field.setFocus()
        self.field.selectAll()

    def confirm(self) -> None:
        if not self.options:
            text = self.field.text().strip()
            self._offer(text)
            raise Refusal(Fault.NO_MATCH, text=text) if text else Refusal(Fault.NOTHING_CHOSEN)
        if self.list.current < 0:
            raise Refusal(Fault.NO_DEFAULT)
        self._then(self.options[self.list.current].value)

    def key(self, name: str, event: QKeyEvent) -> bool:
        step = {"Up": -1, "Down": 1}.get(name, 0)
        if step:
            self.list.highlight(self.list.current + step)
            scroll_to(self.list, self.list.visualRect(self.list.currentIndex()))
        return bool(step)

    def point_at(self, refusal: Refusal) -> None:
        wrong, typed = str(refusal.details.get("text", "")), self.field.text()
        if wrong and wrong in typed:
            self.field.setSelection(typed.rindex(wrong), len(wrong))

    def primary(self) -> str:
        return self._primary or super().primary()

    def hints(self) -> list[Hint]:
        return [Hint(("Up", "Down"), _("Choose"))]

    def outcome(self) -> str:
        if self._preview and self.list.current >= 0:
            return self._preview(self.options[self.list.current].value)
        return ""
