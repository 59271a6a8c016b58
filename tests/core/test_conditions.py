from contextlib import suppress
from random import Random

import pytest

from gm_tracker.core.characters import cast
from gm_tracker.core.conditions import UNTIL_FIGHT_ENDS, Condition, Expiry, Moment
from gm_tracker.core.errors import Refusal
from gm_tracker.core.fight import conditions, fights, order, turns
from gm_tracker.core.log.events import ConditionEnded
from gm_tracker.core.records import Side


def impose(table, name, expiry=None, reminder=""):
    table.do(
        conditions.impose, [table.id(name)], Condition("Dazed", expiry=expiry, reminder=reminder)
    )


def until(table, name, moment=Moment.START):
    return Expiry(table.id(name), moment)


def test_an_effect_until_a_turn_starts_survives_the_top_of_the_round(abc):
    abc.next(2)
    impose(abc, "A", until(abc, "B"))
    assert (abc.next(), abc.conditions("A")) == ("A", ["Dazed"])
    assert (abc.next(), abc.conditions("A")) == ("B", [])


def test_an_effect_until_a_turn_ends_lasts_through_it(abc):
    impose(abc, "C", until(abc, "B", Moment.END))
    assert (abc.next(), abc.conditions("C")) == ("B", ["Dazed"])
    assert (abc.next(), abc.conditions("C")) == ("C", [])


def test_an_effect_still_ends_if_the_one_it_waits_for_leaves(abc):
    impose(abc, "A", until(abc, "B"))
    abc.remove("B")
    assert abc.conditions("A") == []


def test_an_effect_still_ends_if_the_one_it_waits_for_is_down(abc):
    impose(abc, "A", until(abc, "C"))
    abc.fell("C")
    assert (abc.next(), abc.conditions("A")) == ("B", ["Dazed"])
    assert (abc.next(), abc.conditions("A")) == ("A", [])


def test_rounds_are_whole_rounds(abc):
    abc.next()
    impose(abc, "A", conditions.for_rounds(abc.state, 2))
    abc.next(5)
    assert (abc.acting, abc.state.round, abc.conditions("A")) == ("A", 3, ["Dazed"])
    assert (abc.next(), abc.conditions("A")) == ("B", [])


def test_rounds_still_run_out_when_the_one_who_acted_leaves(abc):
    abc.next()
    impose(abc, "A", conditions.for_rounds(abc.state, 2))
    abc.remove("B")
    abc.next(3)
    assert (abc.state.round, abc.acting, abc.conditions("A")) == (3, "A", ["Dazed"])
    assert (abc.next(), abc.conditions("A")) == ("C", [])


def test_a_round_covers_a_turn_of_the_bearer_though_new_initiative_puts_it_last(abc):
    abc.next(2)
    impose(abc, "A", conditions.for_rounds(abc.state, 1))
    abc.start(C=30, B=20, A=10)
    assert (abc.next(2), abc.conditions("A")) == ("A", ["Dazed"])
    assert (abc.next(), abc.conditions("A")) == ("C", [])


@pytest.mark.parametrize("seed", range(60))
def test_n_rounds_give_the_bearer_n_turns_and_at_most_one_more(abc, seed):
    random = Random(seed)
    abc.next(random.randrange(3))
    abc.enter("D", random.choice([1, 99]))
    bearer, count = abc.id(random.choice("ABCD")), random.randint(1, 3)
    abc.do(
        conditions.impose,
        [bearer],
        Condition("Dazed", expiry=conditions.for_rounds(abc.state, count)),
    )
    covered = set()
    while abc.state.conditions(bearer):
        state, anyone = abc.state, random.choice(abc.state.present)
        move = random.choice(["next", "next", "next", "delay", "initiative", "remove"])
        with suppress(Refusal):
            if move == "delay":
                abc.do(turns.delay)
            elif move == "initiative":
                abc.do(order.set_initiative, anyone, random.randint(1, 30))
            elif move == "remove" and anyone != bearer:
                abc.do(cast.remove, [anyone])
            elif move == "next":
                covered |= {state.round} if bearer in turns.acting(state) else set()
                rolled = {member: random.randint(1, 30) for member in state.present}
                abc.do(turns.begin_round, rolled) if turns.round_is_over(state) else abc.next()
    assert count <= len(covered) <= count + 1


def test_a_condition_can_last_until_the_fight_ends(abc):
    abc.add("Hero", abc.standing, Side.PARTY)
    impose(abc, "Hero", UNTIL_FIGHT_ENDS)
    abc.next(9)
    abc.remove("A")
    assert abc.conditions("Hero") == ["Dazed"]
    abc.do(fights.end)
    assert abc.conditions("Hero") == []


def test_removing_the_last_on_its_turn_counts_the_round_once(abc):
    impose(abc, "B", conditions.for_rounds(abc.state, 2))
    abc.next(2)
    abc.remove("C")
    [condition] = abc.state.conditions(abc.id("B"))
    assert conditions.rounds_left(abc.state, condition.expiry) == 1


def test_an_expired_effect_returns_on_previous_and_then_expires_once(abc):
    impose(abc, "A", until(abc, "B"))
    abc.next()
    abc.do(turns.previous_turn)
    assert abc.conditions("A") == ["Dazed"]
    abc.next()
    assert abc.conditions("A") == []
    assert sum(isinstance(event, ConditionEnded) for event in abc.events) == 1


def test_reordering_leaves_timers_alone(abc):
    impose(abc, "A", until(abc, "C"))
    abc.do(order.move, abc.ids("C"), abc.id("A"))
    abc.enter("D", 99)
    assert abc.conditions("A") == ["Dazed"]


def test_a_reminder_shows_on_the_bearers_turn_and_on_the_chosen_one(abc):
    impose(abc, "A", until(abc, "C", Moment.END), "Roll to wake")
    shown = []
    for _ in "ABC":
        shown.append(len(conditions.reminders(abc.state, turns.acting(abc.state))))
        abc.next()
    assert shown == [1, 0, 1]


def test_only_lasting_conditions_outlive_the_fight(abc):
    for name in ("Hero", "Other"):
        abc.add(name, abc.standing, Side.PARTY)
    impose(abc, "Hero")
    impose(abc, "Other", conditions.for_rounds(abc.state, 9))
    abc.do(fights.end)
    assert (abc.conditions("Hero"), abc.conditions("Other")) == (["Dazed"], [])


def test_setting_a_condition_again_replaces_it(abc):
    impose(abc, "A")
    impose(abc, "A", until(abc, "B"))
    assert abc.conditions("A") == ["Dazed"]
    abc.do(conditions.lift, abc.ids("A"), Condition("dazed"))
    assert abc.conditions("A") == []


def test_a_turn_that_was_put_off_does_not_start_twice(abc):
    impose(abc, "C", until(abc, "A"))
    abc.do(turns.delay)
    impose(abc, "B", until(abc, "B"))
    abc.do(turns.step_in, abc.id("A"))
    assert (abc.next(), abc.conditions("B"), abc.conditions("C")) == ("B", ["Dazed"], ["Dazed"])


def test_what_expired_when_a_removal_passed_the_turn_returns_on_previous(abc):
    abc.next(2)
    impose(abc, "B", until(abc, "A"))
    abc.remove("C")
    abc.do(turns.previous_turn)
    assert (abc.acting, abc.state.round, abc.conditions("B")) == ("B", 1, ["Dazed"])


def test_setting_it_for_good_replaces_what_a_fight_that_is_set_aside_holds(abc):
    abc.add("Hero", abc.standing, Side.PARTY)
    impose(abc, "Hero", UNTIL_FIGHT_ENDS)
    first = abc.state.fight_id
    abc.do(fights.create, "Second")
    impose(abc, "Hero")
    abc.do(fights.show, first)
    assert abc.conditions("Hero") == ["Dazed"]
