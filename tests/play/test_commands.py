import pytest
from msgspec.structs import replace

from gm_tracker.core.records import Character
from gm_tracker.games.registry import GAMES
from gm_tracker.play.commands.base import Command
from gm_tracker.play.commands.patches import patch_between, patched
from gm_tracker.play.commands.running import commands_of
from gm_tracker.transfer.campaigns import sample_campaign, shipped_creatures


def kinds_of(base):
    for kind in base.__subclasses__():
        yield from kinds_of(kind) if kind.__subclasses__() else [kind]


def test_every_command_can_be_read_back_under_a_name_of_its_own():
    readable = [commands_of(game) for game in GAMES.values()]
    written = {kind for kind in kinds_of(Command) if kind.__module__.startswith("gm_tracker")}
    assert written == {kind for kinds in readable for kind in kinds}
    for kinds in readable:
        tags = [kind.__struct_config__.tag for kind in kinds]
        assert len(set(tags)) == len(tags)
        assert all(map(str.islower, tags))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_patch_between_any_two_characters_turns_one_into_the_other(game):
    everyone = [*sample_campaign(game).every(Character), *shipped_creatures(game)]
    everyone.append(replace(everyone[0], sheet=None, counters={"Bullets": 0}))
    for before in everyone:
        for after in everyone:
            assert patched(game, before, patch_between(before, after)) == after
