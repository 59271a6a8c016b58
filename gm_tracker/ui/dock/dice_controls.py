"""The parts of the dice stage that are there for the mouse."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from gm_tracker.play.questions.adjustments import Dial
from gm_tracker.text.language import _
from gm_tracker.ui.widgets.basic import Button, Fitted, Label
from gm_tracker.ui.widgets.chips import ChipRow
from gm_tracker.ui.widgets.dice_view import FacePad
from gm_tracker.ui.widgets.key_button import KeyButton
from gm_tracker.ui.widgets.layouts import STRETCH, boxed, column, row

_CAPTION = 40
Turn = Callable[[int], object]


class DiceHead(QWidget):
    """It says what to throw, above the faces. It has one height, so they never move."""

    def __init__(self, erase: Callable[[], object], throw: Callable[[], object]) -> None:
        super().__init__()
        self.caption, self.pad = Fitted(_CAPTION, "body", "small", "chip"), FacePad()
        self.erase, self.throw = Button("←", erase, "small"), KeyButton(throw)
        self.erase.setAccessibleName(_("Erase the last face"))
        top = row(self.caption, self.throw)
        top.setStretch(0, 1)
        self.setLayout(
            column(
                top, row(self.pad, self.erase, STRETCH, spacing=4), spacing=0, margins=(0, 0, 0, 4)
            )
        )
        self.hide()

    def show_roll(self, caption: str, sides: int, takes_faces: bool, throw_key: str) -> None:
        self.caption.say(caption)
        self.pad.show_faces(sides)
        self.throw.offer(_("Throw for me"), throw_key)
        for control in (self.pad, self.erase, self.throw):
            control.setEnabled(takes_faces)


class Adjustments(QWidget):
    """These are the rarer changes to a roll, which the Adjust button unfolds."""

    def __init__(self, turn_dial: Turn, change_dice: Turn) -> None:
        super().__init__()
        self._dial_name, self.chip_row = Label(wrap=False), ChipRow()
        self._dial = _stepper(self._dial_name, turn_dial, _("Lower"), _("Raise"))
        dice = Label(_("Dice"), wrap=False)
        self._dice = _stepper(dice, change_dice, _("One die fewer"), _("One die more"))
        self.setLayout(column(row(self._dice, self._dial, STRETCH, spacing=14), self.chip_row))
        self.hide()

    def show_dials(self, dial: Dial | None, extra: Dial | None) -> None:
        self._dial_name.say(dial.label if dial else "")
        self._dial.setVisible(bool(dial))
        self._dice.setVisible(bool(extra))


def _stepper(label: Label, turn: Turn, down: str, up: str) -> QWidget:
    """Its buttons come first, since the label changes as they are clicked."""
    buttons = []
    for sign, by, name in (("−", -1, down), ("+", 1, up)):
        buttons.append(Button(sign, partial(turn, by), "small"))
        buttons[-1].setAccessibleName(name)
    return boxed(row(*buttons, label, spacing=4))
