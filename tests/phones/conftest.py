from contextlib import closing

import pytest

from tests.phones.room import Room, begun


@pytest.fixture
def gm(tmp_path):
    """Ash, Briar, Cinder and Dirge act first."""
    gm = begun(tmp_path, "vault", ["6666", "5555", "=18", "=15"])
    with closing(gm.session):
        yield gm


@pytest.fixture
def room(gm):
    return Room(gm.session)


@pytest.fixture
def night(tmp_path):
    """Ines acts first."""
    gm = begun(tmp_path, "requiem", ["0", "0", "0", "9", "8", "1", "1", "1", "1"])
    with closing(gm.session):
        yield gm
