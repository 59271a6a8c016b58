"""Rows of labelled fields, with a refusal shown under the field at fault."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar, cast

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLineEdit,
    QWidget,
)

from gm_tracker.core.errors import Refusal
from gm_tracker.core.limits import Bounds
from gm_tracker.core.typed.names import fold
from gm_tracker.core.typed.numbers import read_number, read_optional
from gm_tracker.text.language import _
from gm_tracker.text.refusals import explain
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.basic import Label, mark_wrong, without_mnemonics
from gm_tracker.ui.widgets.fields import DropDown, FormEdit, Lines, RatingsEdit
from gm_tracker.ui.widgets.layouts import column, discard, row

T = TypeVar("T")
W = TypeVar("W", bound=QWidget)
_DOUBT, _NARROWEST = "doubt/", 30


class _Cell(NamedTuple):
    row: QHBoxLayout
    at: int
    stretch: int
    title: str


class Form(QWidget):
    edited = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        """It is quickest with the parent that it will keep: Qt styles each field at every move."""
        super().__init__(parent)
        self.editors: dict[str, QWidget] = {}
        self.dial: QComboBox | None = None
        """A choice that Up and Down change from any field."""
        self.opens_on = ""
        """The key of the field that has the focus at first, if that is not the first field."""
        self._labels: dict[str, str] = {}
        self._choices: dict[str, list[Any]] = {}
        self._rows = column(spacing=5)
        self.setLayout(self._rows)
        self._row: QHBoxLayout | None = None
        self.error: Label | None = None
        self._cells: dict[str, _Cell] = {}
        self._hidden: set[str] = set()
        self._conditions: list[Callable[[], bool]] = []
        self._shown_if: dict[str, tuple[Callable[[], bool], ...]] = {}

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.update()  # The titles move with their fields.
        return super().event(event)

    @property
    def titles(self) -> list[tuple[QWidget, str]]:
        shown = (key for key in self._cells if key not in self._hidden)
        return [(self.editors[key], self._cells[key].title) for key in shown]

    def paintEvent(self, event: QPaintEvent) -> None:
        """A label for each field would be a third of the time that a whole sheet takes to open."""
        rise = theme.metrics("chip").descent() + 2
        with QPainter(self) as painter:
            painter.setFont(theme.font("chip"))
            painter.setPen(theme.colour("dim"))
            for editor, title in self.titles:
                painter.drawText(editor.x(), editor.y() - rise, title)

    @contextmanager
    def shown_if(self, holds: Callable[[], bool]) -> Iterator[None]:
        """The fields that are added within this come and go with the form's choices."""
        self._conditions.append(holds)
        yield
        self._conditions.pop()
        self._follow_choices()

    def _follow_choices(self) -> None:
        for key, conditions in self._shown_if.items():
            self.show_field(key, all(holds() for holds in conditions))

    def show_field(self, key: str, shown: bool) -> None:
        if shown == (key in self._hidden):
            (self._hidden.discard if shown else self._hidden.add)(key)
            cell = self._cells[key]
            cell.row.setStretch(cell.at, cell.stretch * shown)
            self._leave_room(cell.row)
            self.editors[key].setVisible(shown)

    def _leave_room(self, line: QHBoxLayout) -> None:
        """For the titles of its fields, which the form paints."""
        cells = self._cells.items()
        titles = [each.title for key, each in cells if each.row is line and key not in self._hidden]
        above = theme.metrics("chip").height() + 1 if any(titles) else 0
        line.setContentsMargins(0, above, 0, 3 if titles and not above else 0)

    def end_row(self) -> None:
        self._row = None

    def add_row(self, widget: QWidget) -> None:
        self.end_row()
        self._rows.addWidget(widget)

    def add_rule(self) -> None:
        rule = QFrame()
        rule.setObjectName("rule")
        self.add_row(rule)

    def _add(self, key: str, label: str, editor: W, stretch: int, has_title: bool = True) -> W:
        if self._row is None:
            self._row = row()
            self._rows.addLayout(self._row)
        editor.setAccessibleName(label)
        title = label * has_title
        if title and not isinstance(editor, QComboBox):
            editor.setMinimumWidth(max(theme.advance("chip", title), _NARROWEST))
        self._cells[key] = _Cell(self._row, self._row.count(), stretch, title)
        self._row.addWidget(editor, stretch, Qt.AlignmentFlag.AlignBottom)
        self._leave_room(self._row)
        self.editors[key], self._labels[key] = editor, label
        if self._conditions:
            self._shown_if[key] = tuple(self._conditions)
        if isinstance(editor, QComboBox):
            editor.currentIndexChanged.connect(self.edited)
        elif isinstance(editor, QCheckBox):
            editor.toggled.connect(self.edited)
        elif isinstance(editor, QLineEdit | Lines):
            editor.textChanged.connect(self.edited)
        return editor

    def line(
        self, key: str, label: str, value: object = "", stretch: int = 1, hint: str = ""
    ) -> QLineEdit:
        editor = FormEdit("" if value is None else str(value), self)
        editor.setPlaceholderText(hint)
        editor.setCursorPosition(0)
        return self._add(key, label, editor, stretch)

    def lines(self, key: str, label: str, value: str, hint: str = "", count: int = 2) -> Lines:
        editor = Lines(self, value, count)
        editor.setPlaceholderText(hint)
        return self._add(key, label, editor, 1)

    def ratings(self, key: str, label: str, value: str, known: Iterable[str], hint: str) -> None:
        editor = RatingsEdit(self, value, sorted(known, key=fold))
        editor.setPlaceholderText(hint)
        self._add(key, label, editor, 1)

    def tick(self, key: str, label: str, value: bool) -> QCheckBox:
        editor = QCheckBox(without_mnemonics(label), self)
        editor.setChecked(value)
        return self._add(key, label, editor, 0, has_title=False)

    def choice(
        self, key: str, label: str, options: Mapping[T, str], value: T, stretch: int = 0
    ) -> QComboBox:
        editor = DropDown(self)
        editor.addItems(list(options.values()))
        self._choices[key] = list(options)
        editor.setCurrentIndex(self._choices[key].index(value))
        editor.setMinimumWidth(max(theme.advance("chip", label), editor.minimumSizeHint().width()))
        editor.currentIndexChanged.connect(self._follow_choices)
        return self._add(key, label, editor, stretch)

    def text(self, key: str) -> str:
        editor = self.editors[key]
        if isinstance(editor, Lines):
            return editor.text().strip()
        assert isinstance(editor, QLineEdit)
        return editor.text().strip()

    def entries(self) -> dict[str, object]:
        """All that its fields hold, whether or not it can be read."""
        return {key: self._entry(key) for key in self.editors}

    def _entry(self, key: str) -> object:
        if key in self._choices:
            return self.chosen(key)
        return self.ticked(key) if isinstance(self.editors[key], QCheckBox) else self.text(key)

    def is_typed_in(self, key: str) -> bool:
        editor = self.editors[key]
        assert isinstance(editor, QLineEdit)
        return editor.isModified() and bool(self.text(key))

    def on_change(self, key: str, react: Callable[[], object]) -> None:
        editor = self.editors[key]
        assert isinstance(editor, QLineEdit | Lines | QComboBox)
        changed = editor.currentTextChanged if isinstance(editor, QComboBox) else editor.textChanged
        changed.connect(lambda: react())

    def suggest(self, key: str, value: object) -> None:
        """What the GM has typed there stays."""
        if not self.is_typed_in(key):
            self.set_text(key, value)

    def set_text(self, key: str, value: object) -> None:
        editor = self.editors[key]
        assert isinstance(editor, QLineEdit)
        editor.setText(str(value))

    def ticked(self, key: str) -> bool:
        editor = self.editors[key]
        assert isinstance(editor, QCheckBox)
        return editor.isChecked()

    def chosen(self, key: str) -> Any:
        editor = self.editors[key]
        assert isinstance(editor, QComboBox)
        return self._choices[key][editor.currentIndex()]

    def choose(self, key: str, value: object) -> None:
        editor = self.editors[key]
        assert isinstance(editor, QComboBox)
        editor.setCurrentIndex(self._choices[key].index(value))

    def settle(self, label: str, options: Mapping[T, str], doubt: Refusal) -> T:
        """A choice that appears only once reading the form has raised the `doubt`."""
        key = _DOUBT + label
        if key not in self.editors:
            self.end_row()
            listed: dict[T | None, str] = dict([(None, _("Choose…")), *options.items()])
            self.choice(key, label, listed, None, stretch=1).show()  # It takes the focus at once.
        if (chosen := self.chosen(key)) is None:
            doubt.field = key
            raise doubt
        return cast(T, chosen)

    def read(self, key: str, reader: Callable[[str], T]) -> T:
        try:
            return reader(self.text(key))
        except Refusal as refusal:
            # One that `settle` raised is about the choice that it has added.
            if not (refusal.field or "").startswith(_DOUBT):
                refusal.field = key
            raise

    def number(self, key: str, bounds: Bounds) -> int:
        return self.read(key, lambda text: read_number(text, bounds))

    def optional(self, key: str, bounds: Bounds) -> int | None:
        return self.read(key, lambda text: read_optional(text, bounds))

    def focus(self, key: str) -> None:
        editor = self.editors[key]
        editor.setFocus()
        if isinstance(editor, QLineEdit | RatingsEdit):
            editor.selectAll()

    def clear_refusal(self) -> None:
        for editor in self.editors.values():
            mark_wrong(editor, False)
        if self.error:
            discard(self.error)
            self.error = None

    def show_refusal(self, refusal: Refusal) -> bool:
        """False if it is about none of these fields."""
        self.clear_refusal()
        key = refusal.field
        if key is None or key not in self.editors:
            return False
        message = explain(refusal)
        if not key.startswith(_DOUBT):  # A doubt names its word already.
            message = _("{field}: {message}").format(field=self._labels[key], message=message)
        self.error = Label(message, role="error")
        self._rows.insertWidget(self._rows.indexOf(self._cells[key].row) + 1, self.error)
        self.error.show()
        mark_wrong(self.editors[key], True)
        self.focus(key)
        return True
