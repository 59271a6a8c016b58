from random import Random

import pytest

from gm_tracker.games.registry import GAMES
from gm_tracker.ui.fight.table.model import CombatantModel
from tests import random_play


@pytest.mark.parametrize("game", GAMES)
def test_a_row_that_is_kept_looks_as_a_new_one_would(gm, game):
    """This fails if a column reads something that `CombatantModel._sources` leaves out."""
    model, random = gm.launch(game).campaign_page.play.list.rows, Random(4)
    for _ in range(150):
        random_play.play_one(gm.session, random)
        fresh = CombatantModel(model.context, model.columns)
        assert model.rows == fresh.rows
        for at in range(len(model.rows)):
            assert model.looks(at) == fresh.looks(at)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    "keys",
    [
        "t 3 <Enter>",
        "t 3 <Backspace> 2 <Enter>",
        "t 3 <Enter> <Ctrl+Z>",
        "t 3 <Enter> <Ctrl+Z> <Ctrl+Y>",
        "t 3 <Esc> <Down> t 3 <Enter>",
    ],
)
def test_a_line_of_the_log_that_is_cached_looks_as_a_new_one_would(gm, game, keys):
    view = gm.launch(game).campaign_page.play.log.list
    gm.keys(keys)
    shown = view.grab().toImage()
    view.itemDelegate()._known.clear()
    assert view.grab().toImage() == shown
