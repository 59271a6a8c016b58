"""The dice field: what is typed in it, and the roll that it logged."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from gm_tracker.core.dice import Faces, KnownDice, Source, Throw
from gm_tracker.core.dice_field import read_dice_field, read_faces
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.events import Roll
from gm_tracker.text import phrases
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.widgets.dice_view import Die
from gm_tracker.ui.widgets.fields import DiceEdit


class Earlier(NamedTuple):
    """The input of a roll that is being corrected."""

    faces: Faces
    source: Source
    total: int


class DiceInput:
    """One dice field, and the roll that it last put in the log."""

    def __init__(self, panel: Panel, name: str, sides: Sequence[int]) -> None:
        """`sides` has one item for each die expected."""
        self.panel, self.sides = panel, sides
        self.field = DiceEdit(panel.take_key, name)
        self.landed: Roll | None = None
        self._entry = 0
        self._thrown: Faces = ()

    def fill(self, faces: Faces, source: Source) -> None:
        self._thrown = faces if source is Source.THROWN else ()
        self.field.setText(self._spelling(faces))
        self.field.selectAll()

    def prefill(self, earlier: Earlier) -> None:
        self.fill(earlier.faces, earlier.source)
        if earlier.source is Source.CALLED:
            self.field.setText(f"={earlier.total}")
            self.field.selectAll()

    def throw(self) -> None:
        # A second R must never replace a failure that is waiting for the GM.
        if self.landed and self.field.text():
            raise Refusal(Fault.ALREADY_THROWN)
        dice = self.panel.context.session.dice
        self.fill(tuple(dice.throw(1, sides)[0] for sides in self.sides), Source.THROWN)

    def read(self) -> Throw:
        if self._thrown and self.field.text() == self._spelling(self._thrown):
            return KnownDice(self._thrown, Source.THROWN)
        return read_dice_field(self.field.text(), max(self.sides), len(self.sides))

    def _spelling(self, faces: Faces) -> str:
        if max(self.sides) > 10:
            return phrases.faces(faces)
        return "".join(str(face % 10) for face in faces)

    def so_far(self) -> list[Die]:
        """The faces typed, and an empty place for each still to come."""
        faces: Faces = ()
        with suppress(Refusal):
            faces = read_faces(self.field.text(), max(self.sides), len(self.sides))
        shown = [*faces, *[None] * len(self.sides)]
        return [
            Die(face if face and face <= sides else None, sides)
            for face, sides in zip(shown, self.sides, strict=False)
        ]

    def land(self, roll: Roll) -> bool:
        """Log `roll` unless it is there already. What it replaces stays in the log, struck out."""
        if roll == self.landed:
            return False
        self.withdraw()
        self.landed, self._entry = roll, self.panel.context.session.record(roll)
        return True

    def withdraw(self) -> None:
        if self.landed:
            self.panel.context.session.withdraw(self._entry)
            self.landed = None


def is_unfinished(refusal: Refusal) -> bool:
    """Whether more typing could mend it, so that it is too soon to complain."""
    return refusal.reason in (Fault.NO_FACES, Fault.TOO_FEW_FACES, Fault.NO_NUMBER)
