"""Free dice, such as 3d6+2."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from gm_tracker.core.dice.chances import formula_chances, formula_mean
from gm_tracker.core.dice.formulas import Formula, looks_like_formula, read_formula
from gm_tracker.core.dice.throws import Throw, check_called
from gm_tracker.core.errors import Refusal
from gm_tracker.core.log.free_rolls import FreeRoll, FreeRollKept, roll_free
from gm_tracker.core.state import Action
from gm_tracker.core.value import Value
from gm_tracker.play.flows.asker import Asker, Flow
from gm_tracker.play.flows.game_flows import Reopened
from gm_tracker.play.questions.dice import DiceQuestion, Landed
from gm_tracker.play.questions.odds import Plot
from gm_tracker.play.questions.options import Option
from gm_tracker.play.questions.shown import Die, Shown
from gm_tracker.text.events import free_working
from gm_tracker.text.language import _
from gm_tracker.text.odds import tenths

T = TypeVar("T")
_KEY = "free/dice"


class FormulaOdds(Value, frozen=True):
    formula: Formula

    def lines(self) -> Iterator[str | None]:
        yield _("{total} on average").format(total=tenths(formula_mean(self.formula)))

    def plot(self) -> Iterator[Plot | None]:
        yield Plot(_("Chance of each total"), (yield from formula_chances(self.formula)))


def with_free_dice(
    text: str,
    set_ups: Callable[[], Sequence[Option[Callable[[Asker], T]]]],
    roll: Callable[[Asker, T], Action],
) -> list[Option[Flow]]:
    """A formula comes first, but `d1` and `d2 wits` can also start with a name.

    Each of the game's `set_ups` asks what its line left open, and gives what to `roll`.
    """

    def flow(set_up: Callable[[Asker], T]) -> Flow:
        return lambda ask: roll(ask, set_up(ask))

    def others() -> list[Option[Flow]]:
        return [Option(each.label, flow(each.value), each.detail) for each in set_ups()]

    if not looks_like_formula(text):
        return others()
    try:
        formula = read_formula(text)
    except Refusal:
        if found := others():
            return found
        raise
    return [Option(str(formula), partial(free_dice, formula=formula), _("free dice")), *others()]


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
            key=_KEY,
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


def reopen_free_dice(roll: FreeRoll) -> Reopened:
    earlier = {_KEY: Landed(roll.faces, roll.source, roll.total)}
    return Reopened(partial(free_dice, formula=roll.formula), earlier)
