"""Rolls outside any rule, and throwing one."""

from gm_tracker.core.dice.formulas import Formula
from gm_tracker.core.dice.throws import Called, Source, Throw
from gm_tracker.core.log.events import Event, Roll
from gm_tracker.core.records import Who


class FreeRoll(Roll, frozen=True, kw_only=True, tag="free_roll"):
    formula: Formula
    total: int
    who: Who | None = None

    @property
    def roller(self) -> Who | None:
        return self.who


class FreeRollKept(Event, frozen=True, tag="free_roll_kept"):
    roll: FreeRoll


def roll_free(formula: Formula, throw: Throw) -> FreeRoll:
    if isinstance(throw, Called):
        return FreeRoll(faces=(), source=Source.CALLED, formula=formula, total=throw.total)
    thrown = [(term.sign, throw.throw(term.count, term.sides)) for term in formula.terms]
    return FreeRoll(
        faces=tuple(face for _, faces in thrown for face in faces),
        source=throw.source,
        formula=formula,
        total=sum(sign * sum(faces) for sign, faces in thrown) + formula.bonus,
    )
