"""The contract: every test that takes `abc` runs once for each game."""

import pytest
from msgspec.structs import replace

from gm_tracker.core.characters import cast
from gm_tracker.core.fight import order
from gm_tracker.games.registry import GAMES
from gm_tracker.games.requiem.rules.sheets import Status as RequiemStatus
from gm_tracker.games.vault.rules.sheets import Status
from tests.support import Table, creature, extra

# An enemy's sheet, and the same enemy when it is down.
SHEETS = {
    "vault": (creature(), creature(vitality=4, status=Status.DEAD)),
    "requiem": (extra(), extra(aggravated=7, status=RequiemStatus.DEAD)),
}


class Contract(Table):
    def __init__(self, game):
        super().__init__(game)
        self.standing, self.fallen = SHEETS[game]

    def enter(self, name, initiative=None, count=1):
        self.add(name, self.standing, count=count)
        if initiative is not None:
            self.do(order.set_initiative, self.id(name), initiative)

    def fell(self, *names):
        self.do(cast.edit, *(replace(self[name], sheet=self.fallen) for name in names))

    def raise_up(self, name):
        self.do(cast.edit_sheet, self.id(name), self.standing)

    def remove(self, *names):
        self.do(cast.remove, self.ids(names))


@pytest.fixture(params=GAMES)
def empty(request):
    return Contract(request.param)


@pytest.fixture
def abc(empty):
    """Round 1, with the order A, B, C, and A to act."""
    for name, initiative in (("A", 30), ("B", 20), ("C", 10)):
        empty.enter(name, initiative)
    empty.next()
    return empty
