"""A stage with a dice field: type the faces, call a total, or have the tracker throw."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from PySide6.QtGui import QKeyEvent

from gm_tracker.core.dice import Throw
from gm_tracker.core.dice_field import TOTAL_MARKS, roll_exactly
from gm_tracker.core.errors import Refusal
from gm_tracker.core.events import Roll
from gm_tracker.text.language import _
from gm_tracker.ui.dock.dice_input import DiceInput, Earlier, is_unfinished
from gm_tracker.ui.dock.odds_view import OddsView, Question
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.dock.stage import FieldStage, Hint
from gm_tracker.ui.widgets.basic import STRETCH, Button, Label, boxed, column, row
from gm_tracker.ui.widgets.chips import Chip, ChipRow
from gm_tracker.ui.widgets.dice_view import DiceView, Die

R = TypeVar("R", bound=Roll)


class DiceStage(FieldStage, Generic[R]):
    """Each kind of roll fills in the methods from `roll` on."""

    def __init__(
        self,
        panel: Panel,
        sides: Sequence[int],
        then: Callable[[R], object],
        earlier: Earlier | None = None,
    ) -> None:
        super().__init__(panel)
        self.then = then
        self.preview: R | None = None
        self.input = DiceInput(panel, _("Dice"), sides)
        self.field = self.input.field
        self.field.setPlaceholderText(_("faces"))
        self.caption_label = Label(font="body")
        self.odds_view = OddsView(panel)
        self.chip_row = ChipRow()
        self.dice_view = DiceView()
        self.working_label = Label()
        self._dial = Label(wrap=False)
        self._dial_box = boxed(
            row(self._dial, self._dial_button("−", -1), self._dial_button("+", 1), spacing=4)
        )
        self._controls = boxed(
            row(self.field, Button(_("Throw"), lambda: panel.attempt(self.throw)), spacing=6)
        )
        top = row(self.caption_label, self._dial_box)
        top.setStretch(0, 1)
        self._dice_row = row(self._controls, self.dice_view, STRETCH, spacing=10)
        self._lines = column(
            top,
            self.odds_view,
            self.chip_row,
            self._dice_row,
            self.error,
            self.working_label,
            spacing=5,
        )
        self.setLayout(self._lines)
        if earlier:
            self.input.prefill(earlier)
        self.field.textChanged.connect(self.redraw)
        self._is_active = False

    def _dial_button(self, text: str, by: int) -> Button:
        return Button(text, lambda: self.panel.attempt(lambda: self._turn_dial(by)), "small")

    def _turn_dial(self, by: int) -> None:
        self.adjust(by)
        self.redraw()

    def activate(self) -> None:
        super().activate()
        self._set_active(True)
        self.field.setFocus()
        if self.preview:
            self.field.selectAll()

    def collapse(self) -> None:
        self._set_active(False)

    def _set_active(self, active: bool) -> None:
        """An answered stage shrinks to its dice, with the working beside them."""
        self._is_active = active
        self._controls.setVisible(active)
        if active:
            self._lines.addWidget(self.working_label)
        else:
            self._dice_row.insertWidget(2, self.working_label, 100)
        self.redraw()

    def withdraw(self) -> None:
        self.input.withdraw()

    def redraw(self) -> None:
        self.preview, problem = None, None
        try:
            self.preview = roll_exactly(self.roll, self.input.read())
        except Refusal as refusal:
            problem = None if is_unfinished(refusal) else refusal
        self.refuse(problem)
        roll, active = self.preview, self._is_active
        self.caption_label.say(self.caption())
        self.odds_view.ask(self.odds() if active else None)
        self.chip_row.show_chips(self.chips() if active else ())
        self._dial.say(self.dial())
        self._dial_box.setVisible(active and bool(self.dial()))
        self.dice_view.show_dice(
            self.dice(roll) if roll else self.unfinished_dice(), small=not active
        )
        if roll:
            self.working_label.say(self.working(roll))
        else:
            calling = self.field.text().strip().startswith(TOTAL_MARKS)
            self.working_label.say(self.total_means() if calling else "\u00a0")
        self.panel.refresh()

    def refuse(self, refusal: Refusal | None) -> None:
        super().refuse(refusal)
        self.working_label.setVisible(refusal is None)

    def land(self) -> tuple[R, bool]:
        """The roll, now in the log, and whether it is new there."""
        roll = roll_exactly(self.roll, self.input.read())
        self.field.selectAll()
        return roll, self.input.land(roll)

    def throw(self) -> None:
        self.input.throw()
        roll, _fresh = self.land()
        if not self.waits(roll, thrown=True):
            self.then(roll)

    def confirm(self) -> None:
        roll, fresh = self.land()
        if not (fresh and self.waits(roll, thrown=False)):
            self.then(roll)

    def key(self, name: str, event: QKeyEvent) -> bool:
        if name in ("R", "Ctrl+R"):
            if not event.isAutoRepeat():
                self.throw()
        elif name in ("Up", "Down"):
            self._turn_dial(1 if name == "Up" else -1)
        else:
            return self.odds_view.key(name)
        return True

    def hints(self) -> list[Hint]:
        hints = [
            Hint(("R",), _("Throw")),
            Hint(("=",), self.total_means()),
            *self.odds_view.hints(),
        ]
        return [*hints, Hint(("Up", "Down"), self.dial_name())] if self.dial() else hints

    def roll(self, throw: Throw) -> R:
        """The rules function. It serves the preview and the real roll alike."""
        raise NotImplementedError

    def caption(self) -> str:
        """What to announce before the throw."""
        raise NotImplementedError

    def odds(self) -> Question | None:
        raise NotImplementedError

    def dice(self, roll: R) -> list[Die]:
        raise NotImplementedError

    def working(self, roll: R) -> str:
        raise NotImplementedError

    def total_means(self) -> str:
        return _("The total")

    def unfinished_dice(self) -> list[Die]:
        return self.input.so_far()

    def waits(self, roll: R, thrown: bool) -> bool:
        """Whether a roll that has just landed is shown until Enter."""
        return thrown

    def chips(self) -> list[Chip]:
        """The reason for each modifier."""
        return []

    def dial(self) -> str:
        """The number that Up and Down adjust, with its name. Empty if there is none."""
        return ""

    def dial_name(self) -> str:
        return ""

    def adjust(self, by: int) -> None:
        pass
