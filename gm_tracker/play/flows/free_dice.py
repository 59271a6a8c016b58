"""Free dice, such as 3d6+2."""

from collections.abc import Iterator

from gm_tracker.core.dice.chances import formula_chances, formula_mean
from gm_tracker.core.dice.formulas import Formula
from gm_tracker.core.dice.throws import Throw, check_called
from gm_tracker.core.log.free_rolls import FreeRoll, FreeRollKept, roll_free
from gm_tracker.core.state import Action
from gm_tracker.core.value import Value
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.questions.dice import DICE_KEY, DiceQuestion
from gm_tracker.play.questions.shown import Die, Plot, Shown
from gm_tracker.text.events import free_working
from gm_tracker.text.figures import tenths
from gm_tracker.text.language import _


class FormulaOdds(Value, frozen=True):
    formula: Formula

    def lines(self) -> Iterator[str | None]:
        yield _("{total} on average").format(total=tenths(formula_mean(self.formula)))

    def plot(self) -> Iterator[Plot | None]:
        yield Plot(_("Chance of each total"), (yield from formula_chances(self.formula)))


def show_free_roll(roll: FreeRoll) -> Shown:
    dice = tuple(Die(*each) for each in zip(roll.faces, roll.formula.sides, strict=False))
    return Shown(dice, free_working(roll))


def free_dice(ask: Asker, formula: Formula) -> Action:
    def rule(throw: Throw) -> FreeRoll:
        check_called(throw, formula.most)
        return roll_free(formula, throw)

    ask.set_title(_("Free dice"))
    roll = ask.dice(
        DiceQuestion(
            key=DICE_KEY.of("free"),
            line="free",
            caption=str(formula),
            announce=str(formula),
            table=tuple(Die(None, sides) for sides in formula.sides),
            rule=rule,
            show=show_free_roll,
            total_means=_("The total"),
            odds=lambda: FormulaOdds(formula),
        )
    )
    return lambda draft: draft.log(FreeRollKept(roll))
