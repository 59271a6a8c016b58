from contextlib import ExitStack, closing

import pytest

from gm_tracker.games.registry import GAMES
from gm_tracker.transfer.campaigns import create_campaign, sample_campaign
from tests.core.conftest import abc, empty
from tests.play.storyteller import Storyteller
from tests.support import bare_vault

__all__ = ["abc", "empty"]


@pytest.fixture
def sample(tmp_path):
    with ExitStack() as sessions:

        def open_sample(game, state=None):
            session = create_campaign(tmp_path / game, state or sample_campaign(GAMES[game]))
            return Storyteller(sessions.enter_context(closing(session)))

        yield open_sample


@pytest.fixture
def vault(sample):
    """The bare sample in round 1: Ash 24, Briar 20, Cinder 18, Dirge 15, then the enemies."""
    return sample("vault", bare_vault()).next().answer("6666", "5555", "=18", "=15")


@pytest.fixture
def requiem(sample):
    """The sample in round 1: Ines, Odile, Marcel, Lazare, Big Sal, then the Dockers."""
    return sample("requiem").next().answer("0", "0", "0", "9", "8", "1", "1", "1", "1")
