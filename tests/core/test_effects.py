"""Effects on turns: recurring losses, lost turns and initiative."""

import pytest

from gm_tracker.core.characters import cast
from gm_tracker.core.conditions import UNTIL_FIGHT_ENDS, Expiry, Moment
from gm_tracker.core.fight import conditions, fights, turns
from gm_tracker.core.records import Exit, Side
from gm_tracker.games.vault.rules.sheets import Nature, Status
from tests.support import Table, condition, creature, stalker


@pytest.fixture
def table():
    table = Table(initiative_every_round=False)
    table.add("Ash", stalker(), Side.PARTY)
    table.add("Hound", creature(Nature.MINION, vitality=6, initiative=10, vessel=None))
    table.add("Guard", creature(initiative=5))
    table.start(Ash=12)
    return table


def for_rounds(table, count):
    return {"expiry": conditions.for_rounds(table.state, count)}


def test_a_recurring_loss_comes_once_a_turn_across_previous(table):
    table.impose("Hound", condition("Burning", vitality=-2))
    assert (table.next(), table.sheet("Hound").vitality) == ("Hound", 4)
    table.do(turns.previous_turn)
    assert (table.next(), table.sheet("Hound").vitality) == ("Hound", 4)
    assert (table.next(3), table.sheet("Hound").vitality) == ("Hound", 2)
    for _ in range(4):
        table.do(turns.previous_turn)
    assert (table.next(4), table.sheet("Hound").vitality) == ("Hound", 2)


def test_a_delayed_turn_does_not_bring_its_loss_twice(table):
    table.impose("Hound", condition("Burning", vitality=-2))
    table.next()
    table.do(turns.delay)
    assert (table.next(), table.sheet("Hound").vitality) == ("Hound", 4)


@pytest.mark.parametrize("bearer", ["Ash", "Hound"])
def test_a_loss_for_two_rounds_comes_twice(table, bearer):
    full = table.sheet(bearer).vitality
    table.impose(bearer, condition("Bleeding", for_rounds(table, 2), vitality=-1))
    table.next(12)
    assert table.sheet(bearer).vitality == full - 2


def test_the_fallen_go_on_bleeding_and_the_fled_do_not(table):
    table.do(cast.set_exit, [table.id("Hound")], Exit.FLED)
    for name in ("Hound", "Guard"):
        table.impose(name, condition("Bleeding", vitality=-4))
    table.next(3)
    assert table.sheet("Guard").status is Status.DEAD
    assert table.sheet("Hound").vitality == 6


def test_a_gain_stops_at_the_full_value(table):
    table.do(cast.edit_sheet, table.id("Ash"), stalker(vitality=11, karma=0))
    table.impose("Ash", condition("Mending", vitality=3, karma=-1))
    table.next(3)
    assert (table.sheet("Ash").vitality, table.sheet("Ash").karma) == (12, 0)


def test_one_with_no_turn_is_passed_for_as_many_turns_as_rounds(table):
    table.impose("Hound", condition("Stunned", for_rounds(table, 2), no_turn=0, vitality=-1))
    assert [table.next() for _ in range(5)] == ["Guard", "Ash", "Guard", "Ash", "Hound"]
    assert table.sheet("Hound").vitality == 4
    assert not fights.enemies_are_beaten(table.state)


@pytest.mark.parametrize("until", ["Guard", "Hound"])
def test_a_turn_is_not_lost_to_what_ends_just_before_it(table, until):
    expiry = Expiry(table.id(until), Moment.START if until == "Guard" else Moment.END)
    table.impose("Guard", condition("Stunned", {"expiry": expiry}, no_turn=0))
    table.next()
    assert not turns.round_is_over(table.state)
    assert table.next() == "Guard"


def test_a_round_is_over_when_only_those_with_no_turn_are_left(table):
    table.impose("Guard", condition("Stunned", no_turn=0, vitality=-1))
    table.next()
    assert turns.round_is_over(table.state)
    table.start(Ash=1)
    assert (table.state.round, table.acting, table.sheet("Guard").vitality) == (2, "Hound", 3)


def test_when_nobody_has_a_turn_next_passes_one_round(table):
    for name in table.order:
        table.impose(name, condition("Frozen", no_turn=0))
    table.next(2)
    assert table.state.round == 3


def test_an_effect_on_initiative_moves_the_row_while_it_lasts(table):
    table.impose("Guard", condition("Hasted", for_rounds(table, 1), initiative=6))
    assert (table.order, table.initiative("Guard")) == (["Ash", "Guard", "Hound"], 5)
    assert [table.next() for _ in range(3)] == ["Guard", "Hound", "Ash"]
    assert table.order == ["Ash", "Hound", "Guard"]
    table.do(turns.previous_turn)
    assert table.order == ["Ash", "Guard", "Hound"]


def test_what_is_set_outside_a_fight_can_last_until_the_next_one_ends(table):
    table.do(fights.end)
    table.impose("Ash", condition("Blessed", {"expiry": UNTIL_FIGHT_ENDS}, checks=1))
    table.impose("Ash", condition("Scarred"))
    table.do(fights.prepare)
    assert table.conditions("Ash") == ["Blessed", "Scarred"]
    table.do(fights.end)
    assert table.conditions("Ash") == ["Scarred"]
