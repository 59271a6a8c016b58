"""The initiative form: everyone who rolls, in seating order."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout

from gm_tracker.core.dice_field import roll_exactly
from gm_tracker.core.errors import Refusal
from gm_tracker.core.names import fold, stem
from gm_tracker.core.numbers import as_digits
from gm_tracker.core.state import Draft
from gm_tracker.text.language import _
from gm_tracker.text.refusals import explain
from gm_tracker.ui.dock.dice_input import DiceInput, Earlier, is_unfinished
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.dock.stage import Hint, Stage
from gm_tracker.ui.widgets.basic import STRETCH, Button, Elided, Label, column, mark_wrong, row
from gm_tracker.ui.widgets.dice_view import DiceView


class Seat:
    """One line of the form."""

    def __init__(self, panel: Panel, member: int) -> None:
        state = panel.state
        self.member = member
        self.name = state.character(member).name
        if state.in_fight and len(state.order.slot_of(member)) > 1:
            self.name = stem(self.name)
        self.rule = panel.context.game.initiative_roll(state, member)
        self.input = DiceInput(panel, self.name, [self.rule.sides] * self.rule.dice)
        self.field = self.input.field
        self.dice, self.total = DiceView(), Label(font="name", wrap=False)
        self.error = Label(role="error")
        self.error.hide()
        self.field.textChanged.connect(self.redraw)
        self._called, self._key = panel.context.called_initiative, (state.round, member)
        if self._key in self._called:
            self.input.prefill(Earlier(*self._called[self._key]))
        self.redraw()

    @property
    def is_blank(self) -> bool:
        return not self.field.text().strip()

    def redraw(self) -> None:
        try:
            _roll, total, dice = roll_exactly(self.rule.roll, self.input.read())
        except Refusal as refusal:
            self.refuse(None if is_unfinished(refusal) else refusal)
            self.dice.show_dice(self.input.so_far(), small=True)
            self.total.say("")
        else:
            self.refuse(None)
            self.dice.show_dice(dice, small=True)
            self.total.say(str(total))

    def refuse(self, refusal: Refusal | None) -> None:
        self.error.say_or_hide(explain(refusal) if refusal else "")
        mark_wrong(self.field, refusal is not None)

    def land(self) -> int:
        try:
            roll, total, _dice = roll_exactly(self.rule.roll, self.input.read())
        except Refusal:
            self.field.setFocus()
            raise
        self.input.land(roll)
        self._called[self._key] = (roll.faces, roll.source, total)
        return total

    def throw(self) -> None:
        self.input.throw()
        self.land()


class InitiativeStage(Stage):
    def __init__(
        self,
        panel: Panel,
        rollers: Sequence[int],
        take: Callable[[Draft, Mapping[int, int]], None],
        starts_round: bool,
        can_keep: bool,
    ) -> None:
        super().__init__(panel)
        self._take, self._starts_round, self._can_keep = take, starts_round, can_keep
        self.seats = [Seat(panel, member) for member in rollers]
        grid = QGridLayout()
        grid.setVerticalSpacing(3)
        grid.setHorizontalSpacing(10)
        grid.setColumnStretch(3, 1)
        grid.setColumnMinimumWidth(4, 26)
        for at, seat in enumerate(self.seats):
            name = Elided("name")
            name.say(seat.name)
            name.setMaximumWidth(130)
            announce = Label(seat.rule.announce, "small", wrap=False)
            for place, widget in enumerate((name, announce, seat.field, seat.dice, seat.total)):
                grid.addWidget(widget, 2 * at, place)
            grid.addWidget(seat.error, 2 * at + 1, 0, 1, 5)
            seat.field.textChanged.connect(panel.refresh)
        buttons = row(
            Button(_("Throw the blanks"), lambda: panel.attempt(self._throw_blanks), "small")
        )
        if can_keep:
            buttons.addWidget(
                Button(_("Keep last round’s order"), lambda: panel.attempt(self._keep), "small")
            )
        buttons.addStretch()
        self.setLayout(column(grid, buttons, STRETCH))

    @property
    def _seat(self) -> Seat:
        focused = self.focusWidget()
        return next((seat for seat in self.seats if seat.field is focused), self.seats[0])

    def _following(self) -> list[Seat]:
        at = self.seats.index(self._seat) + 1
        return self.seats[at:] + self.seats[:at]

    def _go(self, seat: Seat) -> None:
        """A finished roll is logged as soon as the GM moves on from it."""
        if self._seat.total.plain:
            self._seat.land()
        seat.field.setFocus()
        seat.field.selectAll()
        self.panel.reveal()

    def activate(self) -> None:
        super().activate()
        self._seat.field.setFocus()

    def refuse(self, refusal: Refusal | None) -> None:
        self._seat.refuse(refusal)

    def confirm(self) -> None:
        self._seat.land()
        if blank := next((seat for seat in self._following() if seat.is_blank), None):
            self._go(blank)
        else:
            self._finish({seat.member: seat.land() for seat in self.seats})

    def _throw_blanks(self) -> None:
        for seat in self.seats:
            if not seat.is_blank:
                seat.land()
        for seat in self.seats:
            if seat.is_blank:
                seat.throw()
        self.confirm()

    def _keep(self) -> None:
        self.withdraw()
        self._finish({})

    def withdraw(self) -> None:
        for seat in self.seats:
            seat.input.withdraw()

    def _finish(self, results: Mapping[int, int]) -> None:
        self.panel.context.called_initiative.clear()
        self.panel.finish(lambda draft: self._take(draft, results))

    def _named(self, letter: str) -> Seat | None:
        return next(
            (seat for seat in self._following() if fold(seat.name).startswith(fold(letter))), None
        )

    def _key_for(self, letter: str) -> str:
        """A name's initial always jumps to it, so that nobody's dice are thrown unasked."""
        return f"Ctrl+{letter}" if self._named(letter) else letter

    def key(self, name: str, event: QKeyEvent) -> bool:
        if name == "Ctrl+Enter":
            self._throw_blanks()
        elif name in ("Ctrl+R", self._key_for("R")):
            self._seat.throw()
            if blank := next((seat for seat in self._following() if seat.is_blank), None):
                self._go(blank)
        elif name in ("Ctrl+K", self._key_for("K")) and self._can_keep:
            self._keep()
        elif name in ("Up", "Down"):
            self.tab(name == "Down")
        elif as_digits(event.text()).isalpha() and (seat := self._named(event.text())):
            self._go(seat)
        else:
            return False
        return True

    def tab(self, forward: bool) -> bool:
        following = self._following()
        self._go(following[0] if forward else following[-2 % len(following)])
        return True

    def clicked(self, member: int, adding: bool) -> None:
        self._go(next((seat for seat in self.seats if seat.member == member), self._seat))

    def primary(self) -> str:
        if any(seat.is_blank for seat in self._following()[:-1]):
            return _("Next")
        return _("Start the round") if self._starts_round else _("Apply")

    def hints(self) -> list[Hint]:
        hints = [
            Hint(("A–Z",), _("Jump to a name")),
            Hint((self._key_for("R"),), _("Throw")),
            Hint(("=",), _("The total")),
            Hint(("Ctrl+Enter",), _("Throw the blanks and start")),
        ]
        return (
            [*hints, Hint((self._key_for("K"),), _("Keep the order"))] if self._can_keep else hints
        )
