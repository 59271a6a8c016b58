from hypothesis import given
from hypothesis import strategies as st

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight import actions, fights, groups, order, turns
from gm_tracker.core.limits import TURNS_REMEMBERED
from gm_tracker.core.log.events import RoundBegan, TurnBegan
from gm_tracker.core.records import Bookmark
from gm_tracker.games.registry import GAMES
from tests.core.conftest import Contract
from tests.support import refused


def spend_main(table, name):
    table.do(actions.spend, table.id(name), table.state.game.actions[0])


def has_spent(table, name):
    return bool(table.state.spent(table.id(name), table.state.game.actions[0]))


def test_turns_go_round(abc):
    assert [abc.acting, abc.next(), abc.next(), abc.state.round] == ["A", "B", "C", 1]
    assert (abc.next(), abc.state.round) == ("A", 2)


def test_actions_come_back_each_round(abc):
    spend_main(abc, "A")
    abc.next(2)
    assert has_spent(abc, "A")
    abc.next()
    assert not has_spent(abc, "A")


def test_removing_an_earlier_combatant_keeps_the_turn_and_its_actions(abc):
    abc.next()
    spend_main(abc, "B")
    abc.remove("A")
    assert (abc.acting, abc.state.round, has_spent(abc, "B")) == ("B", 1, True)
    assert abc.next() == "C"


def test_removing_the_last_on_its_turn_opens_the_next_round_once(abc):
    abc.next(2)
    abc.remove("C")
    assert (abc.acting, abc.state.round) == ("A", 2)
    assert sum(isinstance(event, RoundBegan) for event in abc.events) == 1


def test_changing_an_initiative_mid_turn_skips_and_repeats_nobody(abc):
    abc.next()
    spend_main(abc, "B")
    abc.do(order.set_initiative, abc.id("C"), 40)
    abc.do(order.set_initiative, abc.id("A"), 1)
    assert (abc.order, abc.acting, has_spent(abc, "B")) == (["C", "B", "A"], "B", True)
    assert (abc.next(), abc.state.round) == ("C", 1)
    assert (abc.next(), abc.state.round) == ("C", 2)


def test_moving_the_acting_row_to_the_end_skips_nobody(abc):
    abc.do(order.move, abc.ids("A"), None)
    assert [abc.acting, abc.next(), abc.next(), abc.state.round] == ["A", "B", "C", 1]
    assert (abc.next(), abc.state.round) == ("B", 2)


def test_nudging_stops_at_the_ends(abc):
    assert not abc.do(order.nudge, abc.ids("A"), up=True).writes()
    assert not abc.do(order.nudge, abc.ids("C"), up=False).writes()
    abc.do(order.nudge, abc.ids("AB"), up=False)
    assert abc.order == ["C", "A", "B"]


def test_a_newcomer_below_acts_this_round_and_one_above_waits(abc):
    abc.next()
    abc.enter("Late", 15)
    abc.enter("Early", 25)
    assert abc.state.turn.waiting == {abc.id("Early")}
    assert [abc.acting] + [abc.next() for _ in range(4)] == ["B", "Late", "C", "A", "Early"]


def test_the_gm_can_let_a_newcomer_act_after_all(abc):
    abc.enter("Early", 50)
    abc.do(order.set_entry, abc.ids(["Early"]), this_round=True)
    assert (abc.next(), abc.state.round) == ("Early", 1)


def test_the_first_who_can_act_opens_a_round(abc):
    abc.next(2)
    abc.fell("A")
    assert (abc.next(), abc.state.round) == ("B", 2)


def test_one_who_wakes_after_being_skipped_waits_for_the_next_round(abc):
    abc.fell("B")
    assert abc.next() == "C"
    abc.raise_up("B")
    assert (abc.next(), abc.state.round) == ("A", 2)


def test_next_with_everyone_down_says_so(abc):
    abc.fell("A", "B", "C")
    with refused(Fault.EVERYONE_DOWN):
        abc.next()


def test_an_empty_fight_cannot_start_or_step(empty):
    with refused(Fault.FIGHT_EMPTY):
        empty.next()
    with refused(Fault.NO_FIGHT):
        empty.do(turns.previous_turn)
    empty.do(fights.prepare)
    with refused(Fault.FIGHT_EMPTY):
        empty.start()
    with refused(Fault.NO_EARLIER_TURN):
        empty.do(turns.previous_turn)


def test_a_fight_that_was_emptied_goes_on_when_someone_joins(abc):
    abc.remove("A", "B", "C")
    abc.enter("D", 5)
    assert abc.next() == "D"


def test_previous_restores_turn_and_actions_but_not_wounds(abc):
    spend_main(abc, "A")
    abc.next()
    spend_main(abc, "B")
    abc.fell("C")
    abc.do(turns.previous_turn)
    assert (abc.acting, has_spent(abc, "A"), has_spent(abc, "B")) == ("A", True, False)
    assert abc.sheet("C") == abc.fallen
    with refused(Fault.NO_EARLIER_TURN):
        abc.do(turns.previous_turn)


def test_previous_over_a_round_restores_the_order_and_next_reuses_the_initiative(abc):
    abc.next(2)
    abc.start(A=1, B=2, C=3)
    abc.do(turns.previous_turn)
    assert (abc.order, abc.acting, abc.state.round, abc.initiative("A")) == (
        list("ABC"),
        "C",
        1,
        30,
    )
    assert not turns.next_round_needs_initiative(abc.state)
    abc.next()
    assert (abc.order, abc.acting, abc.state.round, abc.initiative("A")) == (list("CBA"), "C", 2, 1)


def test_previous_steps_over_the_turn_of_someone_removed(abc):
    abc.next(2)
    abc.remove("B")
    abc.do(turns.previous_turn)
    assert abc.acting == "A"


def test_bookmarks_are_bounded_and_go_with_the_fight(abc):
    abc.next(TURNS_REMEMBERED + 5)
    assert len(abc.state.every(Bookmark)) == TURNS_REMEMBERED
    abc.do(fights.end)
    assert not abc.state.every(Bookmark)


def test_one_who_delays_steps_in_ahead_of_the_one_who_acts(abc):
    abc.do(turns.delay)
    assert [abc.acting, abc.next()] == ["B", "C"]
    abc.do(turns.step_in, abc.id("A"))
    assert (abc.acting, abc.order) == ("A", list("BAC"))
    assert (abc.next(), abc.state.round) == ("C", 1)
    assert (abc.next(), abc.state.round) == ("B", 2)


def test_one_who_delays_to_the_end_still_gets_the_turn(abc):
    abc.do(turns.delay)
    assert (abc.next(2), abc.state.round) == ("A", 1)
    with refused(Fault.NOBODY_TO_WAIT_FOR):
        abc.do(turns.delay)
    with refused(Fault.NOT_DELAYING):
        abc.do(turns.step_in, abc.id("B"))


def test_new_initiative_before_anyone_has_acted_gives_the_turn_to_the_first(abc):
    abc.do(turns.retake_initiative, {abc.id("A"): 1, abc.id("B"): 2, abc.id("C"): 3})
    assert [abc.acting, abc.next(), abc.next(), abc.state.round] == ["C", "B", "A", 1]


def test_a_group_shares_one_turn_and_its_members_attack_one_by_one(abc):
    abc.do(groups.group, abc.ids("BC"))
    assert abc.next() == "B+C"
    assert turns.actor(abc.state) == abc.id("B")
    spend_main(abc, "B")
    assert turns.actor(abc.state) == abc.id("C")
    assert (abc.next(), abc.state.round) == ("A", 2)


def test_a_group_keeps_its_turn_when_its_first_member_leaves(abc):
    abc.do(groups.group, abc.ids("AB"))
    abc.remove("A")
    assert (abc.acting, abc.next()) == ("B", "C")


def test_grouping_gives_nobody_a_second_turn(abc):
    abc.next()
    abc.do(groups.group, abc.ids("AC"))
    assert (abc.next(), abc.state.round) == ("C", 1)
    abc.do(groups.ungroup, abc.ids("AC"))
    assert abc.state.order.slots == tuple((member,) for member in abc.ids("ACB"))


def test_a_group_needs_two(abc):
    with refused(Fault.GROUP_TOO_SMALL):
        abc.do(groups.group, abc.ids("A"))


MEDDLING = st.tuples(
    st.sampled_from(["next", "initiative", "move", "add", "group", "ungroup"]),
    st.integers(0, 40),
    st.integers(0, 40),
)


@given(st.sampled_from(list(GAMES)), st.lists(MEDDLING, max_size=25))
def test_whatever_is_reordered_everyone_acts_exactly_once_a_round(game, meddling):
    table = Contract(game)
    for name in "ABCD":
        table.enter(name, 20)
    table.next()
    acted = []

    def pass_turn():
        acted.extend(table.acting.split("+"))
        table.next()
        assert any(isinstance(event, TurnBegan) for event in table.events)

    for step, (what, first, second) in enumerate(meddling):
        if table.state.round > 1:
            break
        one, other = (table.state.present[at % len(table.order)] for at in (first, second))
        try:
            match what:
                case "next":
                    pass_turn()
                case "initiative":
                    table.do(order.set_initiative, one, second)
                case "move":
                    table.do(order.move, [one], other)
                case "add":
                    table.enter(f"New{step}", second)
                case "group":
                    table.do(groups.group, [one, other])
                case "ungroup":
                    table.do(groups.ungroup, [one])
        except Refusal as refusal:
            assert refusal.reason is Fault.GROUP_TOO_SMALL
    while table.state.round == 1:
        pass_turn()
    assert len(acted) == len(set(acted))
    assert set("ABCD") <= set(acted)


def test_an_initiative_set_after_previous_is_not_lost(abc):
    abc.next(3)
    abc.do(turns.previous_turn)
    abc.do(order.set_initiative, abc.id("B"), 99)
    assert (abc.next(), abc.initiative("B")) == ("B", 99)


def test_previous_gives_nobody_a_turn_from_before_they_came(abc):
    abc.next(3)
    abc.enter("D", 50)
    abc.do(turns.previous_turn)
    assert (abc.next(), abc.state.round) == ("D", 2)


def test_a_newcomer_finds_its_place_among_rows_moved_by_hand(abc):
    abc.enter("Slow", 1)
    abc.do(order.move, abc.ids(["Slow"]), abc.id("A"))
    abc.enter("New", 15)
    assert abc.order == ["Slow", "A", "B", "New", "C"]


def test_a_newcomer_who_delayed_can_always_step_in(abc):
    abc.enter("New", 25)
    abc.next()
    abc.do(turns.delay)
    abc.do(order.move, abc.ids(["New"]), abc.id("A"))
    abc.do(turns.step_in, abc.id("New"))
    assert abc.acting == "New"


def test_ungrouping_repeats_nobody_who_has_acted(abc):
    abc.do(groups.group, abc.ids("AB"))
    spend_main(abc, "B")
    abc.do(groups.ungroup, abc.ids("AB"))
    assert abc.next() == "C"
