"""The fixtures of every test that opens the window."""

import pytest

from gm_tracker.storage.home import Home, Preferences
from gm_tracker.ui.widgets import theme
from tests.support import bare_vault
from tests.ui.driver import Gm


@pytest.fixture(scope="session")
def themed(qapp):
    theme.apply(qapp, Preferences())


@pytest.fixture
def gm(themed, qapp, qtbot):
    gm = Gm()
    yield gm
    gm.quit()
    if (Home().preferences().theme, Home().preferences().zoom) != ("dark", 100):
        theme.apply(qapp, Preferences())


@pytest.fixture
def vault(gm):
    """The bare sample in round 1: Ash 24, Briar 20, Cinder 18, Dirge 15, then the enemies."""
    gm.launch(state=bare_vault()).keys_at_once(
        "i 6666 <Enter> 5555 <Enter> 66621 <Enter> 555 <Enter>"
    )
    return gm


@pytest.fixture
def requiem(gm):
    """The sample in round 1: Ines, Odile, Marcel, Lazare, Big Sal, then the Dockers."""
    gm.launch("requiem").keys_at_once(
        "i 0 <Enter> 0 <Enter> 0 <Enter> 9 <Enter> 8 <Enter>" + "1 <Enter>" * 4
    )
    return gm
