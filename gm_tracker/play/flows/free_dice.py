"""Free dice, such as 3d6+2."""

from collections.abc import Iterator

from msgspec.structs import replace

from gm_tracker.core.dice.chances import formula_chances, formula_mean
from gm_tracker.core.dice.formulas import Formula
from gm_tracker.core.dice.throws import Throw, check_called
from gm_tracker.core.log.free_rolls import FreeRoll, FreeRollKept, roll_free
from gm_tracker.core.records import Who
from gm_tracker.core.state import Action
from gm_tracker.core.value import Value
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.questions.dice import DICE_KEY, Call, DiceQuestion
from gm_tracker.play.questions.shown import Die, Plot, Shown
from gm_tracker.text.events import free_working
from gm_tracker.text.figures import tenths
from gm_tracker.text.language import _


class FormulaOdds(Value, frozen=True):
    formula: Formula

    def plain(self) -> "FormulaOdds":
        return self

    def lines(self) -> Iterator[str | None]:
        yield _("{total} on average").format(total=tenths(formula_mean(self.formula)))

    def plot(self) -> Iterator[Plot | None]:
        yield Plot(_("Chance of each total"), (yield from formula_chances(self.formula)))


def show_free_roll(roll: FreeRoll) -> Shown:
    dice = tuple(Die(*each) for each in zip(roll.faces, roll.formula.sides, strict=False))
    return Shown(dice, free_working(roll))


def ask_free_roll(ask: Asker, line: str, formula: Formula, who: Who | None = None) -> FreeRoll:
    def rule(throw: Throw) -> FreeRoll:
        check_called(throw, formula.most)
        return replace(roll_free(formula, throw), who=who)

    call = Call(_("{name} rolls {dice}"), str(formula), heading=_("How much"))
    return ask.dice(
        DiceQuestion(
            key=DICE_KEY.of(line),
            line=line,
            name=who.name if who else "",
            roller=who.id if who else None,
            caption=call.template.format(name=who.name, dice=formula) if who else str(formula),
            announce=str(formula),
            call=call,
            table=tuple(Die(None, sides) for sides in formula.sides),
            rule=rule,
            show=show_free_roll,
            total_means=_("The total"),
            odds=lambda: FormulaOdds(formula),
        )
    )


def free_dice(ask: Asker, formula: Formula) -> Action:
    ask.set_title(_("Free dice"))
    roll = ask_free_roll(ask, "free", formula)
    return lambda draft: draft.log(FreeRollKept(roll))
