"""Holds, fire, the Thirst and extras, through the real commands."""

import re

import pytest
from msgspec.structs import replace

from gm_tracker.core.errors import Fault
from gm_tracker.core.records import Fight
from gm_tracker.core.value import Settings
from gm_tracker.games.requiem.commands import ContestHold, Feed, Grab, toggle_dodge
from gm_tracker.games.requiem.rules import combat, holds, thirst
from gm_tracker.games.requiem.rules.errors import RequiemFault
from gm_tracker.games.requiem.rules.grappling import Move
from gm_tracker.games.requiem.rules.settings import settings_of, table_text
from gm_tracker.games.requiem.rules.sheets import Kind, RequiemSheet, Status, with_kind
from gm_tracker.games.requiem.ui.turn import turn_lines
from gm_tracker.play.commands.fights import EndFight, ShowFight
from gm_tracker.play.commands.turns import initiative_now, toggle_action
from gm_tracker.play.verdict import verdict_of
from gm_tracker.storage.formats.codec import Codec
from gm_tracker.text.log import passage
from tests.support import condition, refused

FAILS = "2" * 20


def dice(gm):
    return len(gm.question.table)


def throw(gm, faces=""):
    """Any dice that are not given fail."""
    return gm.answer((faces + FAILS)[: len(gm.question.sides)])


def verdict(gm):
    said = verdict_of(gm.session.state.game, gm.log[-1])
    return f"{said.headline}\n{said.cost}"


def count(gm, name):
    return thirst.beast_dice(gm.sheet(name), settings_of(gm.session.state))


@pytest.fixture
def held(requiem):
    """Lazare has a docker in a hold, and it is the next round."""
    requiem.begin(Grab(requiem["Lazare"].id)).answer("d1")
    assert dice(requiem) == 4 + 3 - 2
    throw(requiem, "8")
    assert "Lazare grabs Docker 1" in verdict(requiem)
    assert requiem.sheet("Docker 1").bashing == 0
    return requiem


def struggle(gm, own, theirs, name="Lazare", intent=None):
    gm.begin(ContestHold(gm[name].id, intent))
    return throw(throw(gm, own), theirs)


def test_a_grab_that_fails_holds_nobody_and_wears_defense(requiem):
    throw(requiem.begin(Grab(requiem["Lazare"].id)).answer("d1"))
    state, docker = requiem.session.state, requiem["Docker 1"].id
    assert (holds.partner_of(state, docker), combat.defense_left(state, docker)) == (None, 1)


@pytest.mark.parametrize(
    ("move", "marks", "vitae"), [("hurt", (3, 0), 5), ("bite", (0, 3), 5), ("feed", (0, 2), 7)]
)
def test_the_winner_of_a_hold_deals_its_successes_or_draws_its_blood_potency(
    held, move, marks, vitae
):
    struggle(held, "888", "8").answer(move)
    docker = held.sheet("Docker 1")
    assert ((docker.bashing, docker.lethal), held.sheet("Lazare").vitae) == (marks, vitae)


def test_either_side_can_win_and_a_tie_changes_nothing(held):
    struggle(held, "8", "8")
    assert "Neither Lazare nor Docker 1" in verdict(held)
    struggle(held, "8", "88")
    assert [each.value for each in held.question.options("")] == ["crush", "pin", "break_free"]
    held.answer("break")
    assert held.conditions("Lazare") == held.conditions("Docker 1") == []
    with refused(RequiemFault.NO_HOLD):
        held.begin(ContestHold(held["Lazare"].id))


def test_one_who_is_pinned_has_no_defense_and_can_only_break_free(held):
    struggle(held, "8", "", intent=Move.PIN)
    assert combat.defense_left(held.session.state, held["Docker 1"].id) == 0
    assert "can only struggle" in turn_lines(held.session.state, held["Docker 1"])[-1]
    struggle(held, "8", "", "Docker 1")
    assert held.conditions("Lazare") == held.conditions("Docker 1") == []


def test_a_hold_has_two_sides_and_ends_when_either_falls(held):
    with refused(RequiemFault.ALREADY_HELD):
        held.begin(Grab(held["Ines"].id)).answer("d1")
    held.hurt("Docker 1", "7l")
    assert held.conditions("Lazare") == held.conditions("Docker 1") == []


def test_feeding_takes_no_more_than_is_left_and_recalls_humanity(held):
    held.hurt("Docker 1", "6l")
    struggle(held, "8", "", intent=Move.FEED)
    assert (held.sheet("Lazare").vitae, held.sheet("Docker 1").status) == (6, Status.BLEEDING_OUT)
    assert "puts Humanity at stake" in held.told


def test_feeding_in_a_fight_takes_the_action_and_stops_at_blood_potency(requiem):
    requiem.begin(Feed(requiem.ids("Lazare"))).answer("d1", "5", "take only")
    state = requiem.session.state
    assert (requiem.sheet("Lazare").vitae, state.spent(requiem["Lazare"].id, "action")) == (7, 1)


def test_a_correction_that_undoes_the_grab_drops_the_bite(held):
    struggle(held, "888", "").answer("bite")
    throw(held.correct("Lazare grabs").to_the_dice()).answer("")
    assert (held.sheet("Docker 1").lethal, held.conditions("Docker 1")) == (0, [])


@pytest.mark.parametrize(
    ("name", "typed", "lethal", "aggravated"),
    [
        ("Lazare", "2 fire", 0, 2),
        ("Lazare", "2 soleil", 0, 2),
        ("Marcel", "2 feu", 2, 0),
        ("Marcel", "2 sun", 0, 0),
    ],
)
def test_fire_and_sunlight(requiem, name, typed, lethal, aggravated):
    sheet = requiem.hurt(name, typed).sheet(name)
    assert (sheet.lethal, sheet.aggravated) == (lethal, aggravated)
    assert bool(requiem.session.offer_for("O")) == bool(aggravated)


def test_a_flare_burns_a_vampire_who_may_then_flee_in_frenzy(requiem):
    requiem.attack("Big Sal").answer("ines", "flare")
    throw(requiem, "8")
    assert "1 success + 1 = 2 lethal → 2 aggravated (fire, on a vampire)" in requiem.told
    throw(requiem.press("O"))
    assert (requiem.sheet("Ines").aggravated, requiem.conditions("Ines")) == (2, ["fear_frenzy"])
    assert "Fear drives Ines to flee" in turn_lines(requiem.session.state, requiem["Ines"])[-1]


def test_one_who_is_in_frenzy_is_not_asked_for_control_but_can_still_suffer_a_bane(requiem):
    throw(requiem.check().answer("ines control -2"))
    assert "Half of Humanity 3, Difficulty −2" in requiem.told
    requiem.check().answer("ines dex").answer("221").press("B").answer("")
    assert requiem.conditions("Ines") == ["frenzy", "Church bells"]


def test_range_and_concealment_are_named_in_the_sum(requiem):
    requiem.attack("Ines", ranged=True).answer("d1", "").press("G").press("G").press("Z")
    assert requiem.question.sum_lines[-2:] == (("Long range", "−2"), ("Barely concealed", "−1"))
    requiem.press("Z").press("Z")
    assert "A chance die needs a serious motive." in requiem.question.notes


def test_a_shot_at_two_is_two_actions_at_once_unless_the_gm_says_otherwise(requiem):
    requiem.attack("Ines", ranged=True).answer("d1,d2", "")
    assert dice(requiem) == 5 - (6 - 2)
    requiem.answer("8", "2")
    assert [requiem.sheet(f"Docker {n}").lethal for n in (1, 2)] == [2, 0]
    assert "already" not in requiem.told
    requiem.attack("Marcel", ranged=True).answer("d3,d4", "").press("M").answer("88222")
    assert [requiem.sheet(f"Docker {n}").lethal for n in (3, 4)] == [3, 3]


def test_an_extra_rolls_its_pool_for_any_traits_and_is_asked_for_its_other_skill(requiem):
    requiem.check().answer("d1 dex firearms")
    assert dice(requiem) == 5
    requiem.press("S").answer("dex+drive")
    assert requiem.question.caption == "Dots of Docker 1 in Drive"
    assert dice(requiem.answer("3", "2")) == 5 - 3
    assert dice(throw(requiem)) == 5 - 4


def test_willpower_never_undoes_a_bestial_critical(requiem):
    requiem.check().answer("ines dex fire").answer("88202", "2").press("W").answer("022", "2")
    throw(requiem, "8")
    assert "6 successes, Bestial critical" in verdict(requiem)


@pytest.mark.parametrize(("own", "theirs", "loser"), [("8", "88", "Ines"), ("88", "8", "Marcel")])
def test_willpower_after_a_contest_is_the_losers(requiem, own, theirs, loser):
    throw(requiem.check().answer("ines dex fire").press("V"), own).answer("marcel dex drive")
    throw(requiem, theirs)
    assert requiem.session.offer_for("W").about == loser


def test_an_opposed_roll_says_that_it_was_a_bestial_failure(requiem):
    requiem.check().answer("ines dex fire").press("V").answer("22221", "888", "marcel dex drive")
    throw(requiem, "8")
    assert "Marcel wins by 1 · Ines: Bestial failure" in verdict(requiem)


def test_the_table_is_asked_once_for_a_level_and_a_sheet_overrules_it(requiem):
    requiem.check().answer("odile wits")
    assert requiem.question.caption == "Odile has 9 Vitae. How many Beast dice is that?"
    throw(requiem.answer("2"))
    assert table_text(settings_of(requiem.session.state).beast_table) == "0-5: 3, 6-9: 2"
    assert [count(requiem.edit("Ines", vitae=n), "Ines") for n in (9, 5, 10)] == [2, 3, None]
    assert count(requiem.edit("Ines", vitae=5, beast_dice=1), "Ines") == 1


def test_a_werewolf_has_its_count_on_its_sheet(requiem):
    requiem.edit("Marcel", kind=Kind.WEREWOLF).check().answer("marcel dex drive", "4")
    assert (requiem.sheet("Marcel").beast_dice, requiem.question.asking.count("4 Beast")) == (4, 1)


@pytest.mark.parametrize(
    ("table", "expected"), [("[]", 1), ('[{"least":0,"most":null,"dice":4}]', 4)]
)
def test_a_campaign_of_an_earlier_format_keeps_its_counts(requiem, table, expected):
    stored = Codec(requiem.session.state.game).decoder(Settings)
    sheet = replace(with_kind(RequiemSheet(), Kind.VAMPIRE), beast_dice=1)
    assert thirst.beast_dice(sheet, stored.decode(f'{{"beast_table":{table}}}')) == expected


@pytest.mark.parametrize("by_a_fight", [False, True])
def test_a_bane_outside_any_scene_ends_by_hand_or_as_a_fight_begins(requiem, by_a_fight):
    requiem.session.undo()
    fight = requiem.session.state.fight_id
    requiem.begin(ShowFight(None)).check().answer("ines dex", "221").press("B").answer("888")
    assert requiem.conditions("Ines") == ["Church bells"]
    if by_a_fight:
        requiem.begin(ShowFight(fight)).begin(initiative_now(requiem.session.state))
        while requiem.exchange:
            requiem.answer("5")
    else:
        requiem.begin(EndFight())
    assert requiem.conditions("Ines") == []


def gist(gm):
    return str(passage(gm.session.state.game, gm.log[-1]).gist)


def test_each_roll_of_a_struggle_is_under_its_own_name_and_has_no_odds(held):
    held.begin(ContestHold(held["Docker 1"].id, None))
    assert held.question.odds is None
    throw(throw(held, "8"), "888").answer("bite")
    assert re.fullmatch(r"Docker 1: 8 2 .* · Lazare: 8 8 8 .* · Docker 1: Lethal 0 → 3", gist(held))
    assert "Docker 1: 1 success · Lazare: 3 successes" in verdict(held)


def test_the_log_says_whose_willpower_a_grab_has_cost(requiem):
    throw(requiem.begin(Grab(requiem["Lazare"].id)).answer("d1").press("W"), "8")
    assert "Lazare: Willpower" in gist(requiem)


def test_one_who_is_held_is_the_first_to_be_fed_on(held):
    held.begin(Feed(held.ids("Lazare")))
    assert held.question.options("")[0].label == "Docker 1"


def test_each_roll_of_an_attack_on_several_names_its_target(requiem):
    requiem.attack("Lazare").answer("d1,d2", "")
    assert "→ Docker 1" in requiem.question.caption
    assert "→ Docker 2" in throw(requiem, "8").question.caption


def test_a_discipline_that_is_still_in_effect_costs_no_second_vitae(requiem):
    requiem.deed("Lazare").answer("vigor")
    vitae = requiem.sheet("Lazare").vitae
    with refused(Fault.STILL_IN_EFFECT):
        requiem.deed("Lazare").answer("vigor")
    assert requiem.sheet("Lazare").vitae == vitae


def test_a_correction_says_that_it_is_a_beast_die_which_is_now_needed(requiem):
    requiem.edit("Ines", beast_dice=2)
    calmer = requiem.edit("Ines", beast_dice=1).log[-1]
    throw(requiem.check().answer("ines dex fire"), "8").session.strike_out(calmer)
    assert "This roll now needs 1 Beast die more." in requiem.question.notes


def test_the_summary_has_one_who_falls_as_the_fights_effects_end(requiem):
    requiem.edit("Lazare", disciplines={"resilience": 2}).deed("Lazare").answer("resil")
    fight = requiem.hurt("Lazare", "8l").session.state.fight_id
    requiem.begin(EndFight())
    (lazare,) = requiem.session.state.get(Fight, fight).summary
    assert (lazare.taken, lazare.status) == (8, Status.TORPOR)


@pytest.mark.parametrize(
    ("blows", "taken"), [(["5b", "3b"], 8), (["6b", "12b"], 18), (["3l", "1a 2l 4b"], 10)]
)
def test_the_summary_counts_each_point_that_overflows(requiem, blows, taken):
    fight = requiem.session.state.fight_id
    for blow in blows:
        requiem.hurt("Ines", blow)
    requiem.begin(EndFight())
    assert [each.taken for each in requiem.session.state.get(Fight, fight).summary] == [taken]


def test_the_summary_counts_each_point_of_a_recurring_loss_that_overflows(requiem):
    fight = requiem.session.state.fight_id
    requiem.edit("Odile", health=6).hurt("Odile", "5b")
    requiem.impose("Odile", condition("Crushed", bashing=3)).next().begin(EndFight())
    assert [each.taken for each in requiem.session.state.get(Fight, fight).summary] == [8]


def test_players_read_of_their_own_dodge_and_not_of_an_enemys(requiem):
    for name in ("Lazare", "Docker 1"):
        requiem.begin(toggle_dodge(requiem.session.state, requiem.ids(name)))
    assert ("Lazare dodges" in requiem.for_players, "Docker 1 dodges" in requiem.for_players) == (
        True,
        False,
    )


def test_feeding_takes_the_action_even_of_one_who_did_not_begin_the_contest(held):
    lazare, docker = held.ids("Lazare", "Docker 1")
    held.begin(toggle_action(held.session.state, (lazare,), "action"))
    assert not held.session.state.spent(lazare, "action")
    struggle(held, "", "888", "Docker 1").answer("feed")
    assert all(held.session.state.spent(each, "action") for each in (lazare, docker))
