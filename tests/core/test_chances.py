import icepool
import pytest

from gm_tracker.core.dice.chances import formula_chances, formula_mean, mean
from gm_tracker.core.dice.formulas import read_formula
from gm_tracker.core.progress import finish

d = icepool.d


@pytest.mark.parametrize(
    ("text", "die"),
    [("3d6+2", 3 @ d(6) + 2), ("1d8-2d4-1", d(8) - 2 @ d(4) - 1), ("2d100", 2 @ d(100))],
)
def test_free_dice_against_icepool(text, die):
    formula = read_formula(text)
    chances = finish(formula_chances(formula))
    assert chances == {total: die.probability(total) for total in die}
    assert formula_mean(formula) == mean(chances) == die.mean()
