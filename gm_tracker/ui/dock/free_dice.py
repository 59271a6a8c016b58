"""Free dice, such as 3d6+2."""

from collections.abc import Callable, Iterator

from gm_tracker.core.chances import formula_chances, formula_mean
from gm_tracker.core.dice import Throw
from gm_tracker.core.free_dice import (
    Formula,
    FreeRoll,
    FreeRollKept,
    looks_like_formula,
    read_formula,
    roll_free,
)
from gm_tracker.core.value import Value
from gm_tracker.text.events import free_working
from gm_tracker.text.language import _
from gm_tracker.text.odds import tenths
from gm_tracker.ui.dock.dice_input import Earlier
from gm_tracker.ui.dock.dice_stage import DiceStage
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.dock.pick import Option
from gm_tracker.ui.widgets.chart import Plot
from gm_tracker.ui.widgets.dice_view import Die


def free_dice_options(panel: Panel, text: str) -> list[Option[Callable[[], object]]]:
    if not looks_like_formula(text):
        return []
    formula = read_formula(text)
    return [Option(str(formula), lambda: panel.ask(FreeDiceStage(panel, formula)), _("free dice"))]


class FormulaOdds(Value, frozen=True):
    formula: Formula

    def lines(self) -> Iterator[str | None]:
        yield _("{total} on average").format(total=tenths(formula_mean(self.formula)))

    def plot(self) -> Iterator[Plot | None]:
        yield Plot(_("Chance of each total"), (yield from formula_chances(self.formula)))


class FreeDiceStage(DiceStage[FreeRoll]):
    def __init__(self, panel: Panel, formula: Formula, earlier: Earlier | None = None) -> None:
        super().__init__(panel, formula.sides, self._keep, earlier)
        self._formula = formula
        panel.set_title(_("Free dice"))

    def _keep(self, roll: FreeRoll) -> None:
        self.panel.finish(lambda draft: draft.log(FreeRollKept(roll)))

    def roll(self, throw: Throw) -> FreeRoll:
        return roll_free(self._formula, throw)

    def caption(self) -> str:
        return str(self._formula)

    def odds(self) -> FormulaOdds:
        return FormulaOdds(self._formula)

    def dice(self, roll: FreeRoll) -> list[Die]:
        return [Die(*each) for each in zip(roll.faces, self._formula.sides, strict=False)]

    def working(self, roll: FreeRoll) -> str:
        return free_working(roll)

    def primary(self) -> str:
        return _("Done")
