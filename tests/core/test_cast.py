from msgspec.structs import replace

from gm_tracker.core.characters import cast, counters
from gm_tracker.core.errors import Fault
from gm_tracker.core.fight import fights
from gm_tracker.core.limits import MOST_COMBATANTS
from gm_tracker.core.records import Character, Side
from tests.support import refused


def test_a_replacement_gets_a_new_number_and_is_unhurt(abc):
    abc.enter("Ghoul", count=3)
    abc.fell("Ghoul 1")
    abc.remove("Ghoul 2")
    abc.do(cast.duplicate, abc.ids(["Ghoul 1"]))
    assert sorted(name for name in abc.order if "Ghoul" in name) == [
        "Ghoul 1",
        "Ghoul 3",
        "Ghoul 4",
    ]
    assert abc.sheet("Ghoul 4") == abc.standing
    abc.remove("Ghoul 4")
    abc.enter("ghoul")
    assert "ghoul 5" in abc.order


def test_a_second_of_a_name_is_numbered(abc):
    abc.enter("A")
    assert "A 2" in abc.order


def test_a_rename_must_be_free_and_not_empty(abc):
    with refused(Fault.NAME_TAKEN):
        abc.do(cast.edit, replace(abc["A"], name="b"))
    with refused(Fault.NO_NAME):
        abc.do(cast.edit, replace(abc["A"], name="  "))
    with refused(Fault.NAME_TOO_LONG):
        abc.enter("x" * 81)


def test_a_fight_has_a_limit(abc):
    abc.enter("Rat", count=MOST_COMBATANTS - 3)
    with refused(Fault.FIGHT_FULL):
        abc.enter("One more")


def test_the_party_outlasts_a_fight_with_its_wounds(empty):
    empty.add("Hero", empty.standing, Side.PARTY)
    assert (empty.order, empty.state.in_fight) == (["Hero"], False)
    empty.enter("Foe")
    empty.fell("Hero")
    empty.do(fights.end)
    assert (empty.order, empty.sheet("Hero")) == (["Hero"], empty.fallen)


def test_a_player_removed_from_a_fight_stays_in_the_party_and_can_return(abc):
    abc.add("Hero", abc.standing, Side.PARTY)
    abc.remove("Hero")
    assert "Hero" not in abc.order
    abc.do(cast.join, abc.ids(["Hero"]))
    assert "Hero" in abc.order


def test_a_player_removed_from_the_party_leaves_every_fight(abc):
    abc.add("Hero", abc.standing, Side.PARTY)
    fight = abc.state.fight_id
    abc.do(fights.end)
    abc.remove("Hero")
    assert "Hero" not in [each.name for each in abc.state.every(Character)]
    abc.do(lambda draft: draft.put(replace(draft.campaign, fight=fight)))
    assert abc.order == list("ABC")


def test_a_hazard_takes_a_turn_without_a_sheet(abc):
    abc.add("Fire", None)
    assert abc.next(3) == "Fire"


def test_counters_step_and_go(abc):
    abc.do(counters.set_counter, abc.ids("AB"), "Bullets", 6)
    draft = abc.do(counters.step_counter, abc.ids("AC"), "Bullets", -1)
    assert [abc[name].counters for name in "ABC"] == [{"Bullets": 5}, {"Bullets": 6}, {}]
    [changed] = draft.changes()
    assert [(c.item, c.before, c.after) for c in changed.changes] == [("Bullets", 6, 5)]
    abc.do(counters.set_counter, abc.ids("A"), "Bullets", None)
    assert abc["A"].counters == {}
