import pytest
from msgspec.structs import replace

from gm_tracker.core.characters import cast, library
from gm_tracker.core.fight import fights, groups
from gm_tracker.core.records import Character, Fight, Side
from gm_tracker.games.registry import GAMES
from gm_tracker.games.vault.rules.sheets import Nature
from gm_tracker.transfer.campaigns import shipped_creatures


def test_starting_another_fight_keeps_the_first(abc):
    abc.add("Hero", abc.standing, Side.PARTY)
    abc.next()
    first, turn = abc.state.fight_id, abc.state.turn
    abc.do(fights.create, "Second")
    abc.fell("Hero")
    assert (abc.order, abc.state.round) == (["Hero"], 0)
    abc.do(fights.show, first)
    assert (abc.state.turn, abc.acting, abc.sheet("Hero")) == (turn, "B", abc.fallen)


def test_a_duplicate_is_unhurt_unstarted_and_keeps_its_groups(abc):
    abc.do(groups.group, abc.ids("BC"))
    began = abc.state
    abc.fell("A")
    originals = set(abc.state.present)
    abc.do(fights.duplicate, began, abc.state.fight_id, "Again")
    assert (sorted(map(len, abc.state.order.slots)), abc.state.round) == ([1, 2], 0)
    assert originals.isdisjoint(abc.state.present)
    assert all(map(abc.state.can_act, abc.state.present))


def test_a_prepared_fight_takes_tonights_party(empty):
    empty.add("Early", empty.standing, Side.PARTY)
    empty.do(fights.create, "Prepared")
    prepared = empty.state.fight_id
    empty.do(fights.show, None)
    empty.add("New", empty.standing, Side.PARTY)
    empty.do(cast.set_absent, empty.ids(["Early"]), True)
    empty.do(fights.show, prepared)
    assert empty.order == ["New"]
    empty.do(cast.join, empty.ids(["Early"]))
    assert not empty["Early"].absent


def test_a_recurring_character_keeps_its_wounds_and_outlives_a_deleted_fight(abc):
    abc.do(cast.set_recurring, abc.ids("A"), True)
    abc.fell("A")
    abc.do(fights.delete)
    assert ([each.name for each in abc.state.every(Character)], abc.state.every(Fight)) == (
        ["A"],
        [],
    )
    abc.do(fights.create, "Next")
    assert abc.order == []
    abc.do(cast.join, abc.ids("A"))
    assert abc.sheet("A") == abc.fallen


def test_a_copy_of_a_library_creature_changes_nothing_else(abc):
    abc.enter("Ghoul", count=2)
    abc.fell("Ghoul 1")
    abc.do(library.save, abc.ids(["Ghoul 1"]))
    [model] = library.creatures(abc.state)
    abc.do(cast.add, model, 2)
    abc.fell("Ghoul 3")
    abc.do(cast.edit, replace(abc["Ghoul 3"], notes="Changed"))
    assert (library.creatures(abc.state), model.name) == ([model], "Ghoul")
    assert abc.sheet("Ghoul 4") == model.sheet == abc.standing


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_shipped_creatures_are_sound_and_say_that_they_are_invented(game):
    for model in shipped_creatures(game):
        game.check(model.sheet)
        assert "invented" in model.notes


def test_the_vaults_creatures_cover_every_nature():
    assert {model.sheet.nature for model in shipped_creatures(GAMES["vault"])} == set(Nature)
