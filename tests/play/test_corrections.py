"""Worked examples. test_replay.py holds the same for random play."""

from datetime import UTC, datetime
from functools import partial
from unittest.mock import patch

import pytest

from gm_tracker.core.errors import Fault
from gm_tracker.core.fight import turns
from gm_tracker.core.log.events import InitiativeTaken, Standing
from gm_tracker.core.powers import Contest, Imposes, Power, PowerRoll, Use
from gm_tracker.core.records import Character, Fight, Hiding
from gm_tracker.core.typed.names import stem
from gm_tracker.games.requiem.commands import SpendPoint
from gm_tracker.games.requiem.rules.combat import ALL_OUT, defense_left
from gm_tracker.games.vault.commands import ChangeKarma
from gm_tracker.games.vault.rules import actions
from gm_tracker.play import replay
from gm_tracker.play.commands.cast import Add, Duplicate, Hide
from gm_tracker.play.commands.edits import Edit
from gm_tracker.play.commands.fights import CreateFight, DuplicateFight, EndFight
from gm_tracker.play.commands.rolls import DealDamage
from gm_tracker.play.commands.turns import Delay, Group, StepBack, StepIn
from gm_tracker.play.questions.choices import ChoiceQuestion
from gm_tracker.play.questions.keys import Key
from gm_tracker.play.questions.options import Option
from gm_tracker.storage.log_reader import LogFilter
from gm_tracker.text.events import tell
from gm_tracker.text.games import words_for
from gm_tracker.text.log import step_name
from gm_tracker.text.refusals import explain
from gm_tracker.transfer.exports import export
from tests.play.random_answers import keep_every_default
from tests.support import condition, creature, refused, summary

INITIATIVE = ("6666", "5555", "=18", "=15")


def acting(gm):
    return gm.session.state.character(turns.actor(gm.session.state)).name


def dealt(tallies):
    return {each.who.name: each.dealt for each in tallies if each.dealt}


def names(gm):
    return [who.name for who in gm.session.state.who(gm.session.state.present)]


def evoke(gm, faces):
    return gm.deed("Briar").answer("moth", "", "roll", "will", "evoke", "", faces)


# What the sheets come to.


def test_a_wound_that_was_healed_in_full_gives_nothing_back(vault):
    vault.hurt("Ash", "4").heal("Ash", "vit").hurt("Ash", "3").strike_out("Ash loses 4").answer("")
    assert vault.sheet("Ash").vitality == 9


def test_regeneration_heals_a_wound_that_comes_by_a_correction(vault):
    vault.impose("Ash", condition("Regen", vitality=2)).next(4)
    vault.attack("The Tallow King").answer("ash", "6666")
    vault.next(11).answer(*INITIATIVE).next(15).answer(*INITIATIVE).hurt("Ash", "1")
    vault.correct("The Tallow King misses").answer("", "1234", "444422", "")
    assert vault.sheet("Ash").vitality == 12 - 5 + 2 + 2 - 1


def test_karma_that_was_refilled_is_not_given_back_twice(vault):
    ash = vault.ids("Ash")
    first = vault.begin(ChangeKarma(ash, -1)).log[-1]
    vault.edit("Ash", karma=5).begin(ChangeKarma(ash, -1)).session.strike_out(first)
    assert vault.answer("").sheet("Ash").karma == 4


def test_willpower_that_was_refilled_is_not_given_back_twice(requiem):
    spend = SpendPoint(requiem.ids("Ines"), "willpower")
    first = requiem.begin(spend).log[-1]
    requiem.heal("Ines", "willpower").begin(spend).session.strike_out(first)
    assert requiem.answer("").sheet("Ines").willpower == 4


def test_one_who_would_not_have_overflowed_stands_again(requiem):
    mistake = requiem.hurt("Ines", "4l").hurt("Ines", "3b").log[-1]
    requiem.hurt("Ines", "3b")
    assert requiem.sheet("Ines").status == "torpor"
    requiem.session.correct(mistake)
    ines = requiem.answer("", "1b", "").sheet("Ines")
    assert (ines.status, ines.lethal, ines.bashing) == ("standing", 5, 2)


def test_a_defence_holds_once_the_power_that_spoilt_it_has_failed(vault):
    dread = Imposes(condition=condition("Dread", checks=-2))
    roll = PowerRoll(Contest.RESISTED, theirs=("willpower",), number=15)
    vault.give("The Tallow King", Power("Dread", use=Use(roll=roll, outcomes=(dread,))))
    vault.deed("The Tallow King").answer("dread", "ash", "=5")
    vault.attack("The Tallow King").answer("ash", "6621", "444444")
    assert vault.sheet("Ash").vitality == 6
    note = vault.correct("The Tallow King uses").to_the_dice().answer("=16").question.note
    assert "“The Tallow King hits Ash” becomes “The Tallow King misses Ash”" in note
    assert (vault.answer("").sheet("Ash").vitality, vault.conditions("Ash")) == (12, [])


def test_an_edit_changes_only_the_field_that_was_edited(vault):
    vault.hurt("Ash", "4").edit("Ash", strength=6).strike_out("Ash loses").answer("")
    assert (vault.sheet("Ash").vitality, vault.sheet("Ash").strength) == (12, 6)


def test_a_track_that_was_set_stays_where_it_was_set(vault):
    vault.hurt("Ash", "4").edit("Ash", vitality=7).strike_out("Ash loses").answer("")
    assert vault.sheet("Ash").vitality == 7


def test_a_condition_is_struck_out_with_all_that_it_has_cost(vault):
    burning = vault.impose("Briar", condition("Burning", vitality=-2)).log[-1]
    vault.next().session.strike_out(burning)
    assert (vault.answer("").sheet("Briar").vitality, vault.conditions("Briar")) == (12, [])


@pytest.mark.parametrize("turns_since", [0, 2])
def test_a_trait_asked_for_in_a_correction_is_kept_with_the_wound(vault, turns_since):
    vault.edit("Dirge", vitality=None, full_vitality=None)
    vault.attack("The Tallow King").answer("ash", "1123", "222221").next(turns_since)
    vault.correct("The Tallow King hits").answer("dirge", "112", "10", "", "")
    assert (vault.sheet("Dirge").vitality, vault.sheet("Dirge").full_vitality) == (8, 10)
    assert vault.sheet("Ash").vitality == 12


def test_all_out_is_taken_back_in_the_round_and_behind_previous_turn(requiem):
    ines, docker = requiem["Ines"].id, requiem["Docker 1"].id
    requiem.attack("Ines").answer("d1", "").press("L").answer("222").next(2)
    assert defense_left(requiem.session.state, ines) == 0
    requiem.correct("Ines misses").answer("d2", "").press("L").answer("2", "")
    for _ in range(2):
        state = requiem.session.state
        assert (state.spent(ines, ALL_OUT), defense_left(state, ines)) == (0, 5)
        assert (defense_left(state, docker), defense_left(state, requiem["Docker 2"].id)) == (2, 1)
        requiem.begin(StepBack())


def test_a_corrected_discipline_stays_paid_for(requiem):
    requiem.deed("Ines").answer("maj", "2", "roll", "pre+maj", "22222").next()
    requiem.correct("Ines uses").to_the_dice().answer("82222", "")
    assert requiem.sheet("Ines").vitae == 5


def test_a_mask_dropped_to_attack_a_shadow_comes_back_when_the_target_is_corrected(vault):
    vault.attack("Cinder").answer("thing", "drop", "66621", "5555")
    assert (vault.sheet("Cinder").masked, vault.sheet("Thing in the Flue").vitality) == (False, 0)
    vault.next().correct("Cinder hits").answer("c3", "", "", "")
    assert (vault.sheet("Cinder").masked, vault.sheet("Thing in the Flue").vitality) == (True, 5)


def test_enter_keeps_an_answer_of_none(vault):
    vault.check().answer("ash", "will", "no skill", "no", "66211")
    events = vault.log[-1].events
    keep_every_default(vault.correct("Ash").exchange)
    assert vault.log[-2].events == events


# What becomes of later steps.


def test_a_later_miss_that_now_hits_asks_for_its_damage(vault):
    blessing = vault.impose("Cultist 1", condition("Blessed", defence=9)).log[-1]
    vault.attack("Ash").answer("c1", "6621").next().session.strike_out(blessing)
    assert vault.exchange.progress.title.startswith("A later step now asks for more: Ash attacks")
    assert vault.answer("33111", "").sheet("Cultist 1").vitality == 1


def test_a_later_pool_that_is_now_larger_asks_only_for_the_new_dice(vault):
    weakness = vault.impose("Ash", condition("Weak", damage=-2)).log[-1]
    vault.attack("Ash").answer("tk", "6621", "555").session.strike_out(weakness)
    assert len(vault.question.sides) == 2
    assert vault.answer("55", "").sheet("The Tallow King").vitality == 14 - 5


def test_of_dice_to_spare_the_first_ones_count(vault):
    claws = vault.impose("Ash", condition("Claws", damage=2)).log[-1]
    vault.attack("Ash").answer("tk", "6621", "1111155").session.strike_out(claws)
    assert "no longer uses 2 of the dice that were thrown" in vault.question.note
    assert vault.answer("").sheet("The Tallow King").vitality == 14 - 1


def test_the_dice_to_spare_include_a_whole_lot_that_is_no_longer_thrown(requiem):
    requiem.edit("Ines", beast_dice=2)
    boost = requiem.impose("Ines", condition("Keen", pools=2)).log[-1]
    requiem.check().answer("ines 1", "823").session.strike_out(boost)
    assert "no longer uses 2 of the dice that were thrown" in requiem.question.note


def test_a_corrected_step_keeps_the_time_at_which_it_was_applied(vault):
    with patch("gm_tracker.play.history.datetime") as clock:
        clock.now.side_effect = (datetime(2030, 1, 4, 19, at, tzinfo=UTC) for at in range(60))
        blow = vault.attack("Ash").answer("c1", "6621", "33111").log[-1]
        vault.correct("Ash hits").to_the_dice().answer("6611", "", "")
    now = vault.session.log.exchange(blow.id)
    assert now.superseded and now.last.time == blow.last.time != blow.entries[0].time


@pytest.mark.parametrize(("attacker", "target"), [("Cultist 1", "ash"), ("Briar", "c1")])
def test_a_step_by_or_on_someone_who_would_be_down_is_dropped_and_can_come_back(
    vault, attacker, target
):
    vault.attack("Ash").answer("c1", "1123").attack(attacker).answer(target)
    vault.answer(*(["1123", "3333"] if target == "ash" else ["6621", "11111"]))
    played, later = vault.records, vault.log[-1].id
    note = vault.correct("Ash misses").answer("", "6621", "33321").question.note
    assert "is dropped. Cultist 1 would have been unable" in note
    assert vault.answer("").session.log.exchange(later).standing is Standing.DROPPED
    assert (vault.sheet("Ash").vitality, vault.sheet("Cultist 1").resistance) == (12, 3)
    vault.correct("Ash hits").answer("", "1123", "")
    assert (vault.records, vault.session.log.exchange(later).standing) == (played, Standing.DONE)


def test_a_volley_goes_on_without_the_one_who_would_be_down(vault):
    vault.attack("Ash").answer("c1", "1123").next(8).volley()
    vault.answer("briar", "1123", *["6666"] * 5, "3333")
    vault.correct("Ash misses").answer("", "6621", "33333", "")
    assert vault.sheet("Briar").vitality == 12
    assert "Cultist 1" not in vault.headline(vault.find("Cultist"))


def test_one_whose_group_wrongly_attacked_without_it_is_named(vault):
    cultists = vault.ids(*(f"Cultist {number}" for number in range(1, 7)))
    vault.begin(Group(cultists)).attack("Ash").answer("c1", "6621", "33333")
    while not set(cultists) & set(turns.acting(vault.session.state)):
        vault.next()
    vault.volley().answer("briar", *["6666"] * 5).next()
    note = vault.correct("Ash hits").answer("", "1123").question.note
    assert "Could have taken a turn, and had none: Cultist 1." in note


def test_whoever_wrongly_missed_a_turn_is_named_and_the_turn_stays(vault):
    vault.attack("Ash").answer("c1", "6621", "33333").next(14).answer(*INITIATIVE).next()
    note = vault.correct("Ash hits").answer("", "1123").question.note
    assert "Could have taken a turn, and had none: Cultist 1." in note
    assert (acting(vault.answer("")), vault.session.state.round) == ("Briar", 2)


def test_striking_out_an_attack_refunds_no_defense_that_a_later_one_would_have_used(requiem):
    start = len(requiem.log)
    for _attack in range(3):
        requiem.attack("Lazare").answer("d1", "")
        requiem.answer("2" * len(requiem.question.sides))
    requiem.session.strike_out(requiem.log[start])
    requiem.answer("")
    assert defense_left(requiem.session.state, requiem["Docker 1"].id) == 0


@pytest.mark.parametrize("turns_since", [0, 1])
def test_a_servitor_comes_and_goes_with_its_roll(vault, turns_since):
    def servitors():
        return [each.name for each in vault.session.state.every(Character)].count("Moth Choir")

    evoke(vault, "1123").next(turns_since)
    vault.correct("Briar evokes").to_the_dice().answer("6666", "")
    assert servitors() == 1
    vault.correct("Briar evokes").to_the_dice().answer("5555", "")
    assert servitors() == 1
    vault.correct("Briar evokes").to_the_dice().answer("1123", "")
    assert servitors() == 0


def test_a_servitor_who_comes_by_a_correction_leaves_the_later_one_its_wounds(vault):
    failure = evoke(vault, "1123").log[-1]
    evoke(vault.next(), "6666").hurt("Moth Choir", "1").session.correct(failure)
    vault.to_the_dice().answer("6666", "")
    first, second = vault.sheet("Moth Choir"), vault.sheet("Moth Choir 2")
    assert second.vitality == first.vitality - 1


def test_the_latest_initiative_is_corrected_as_if_it_had_been_right(vault):
    assert acting(vault.correct("Round 1").answer("1123", "", "", "", "")) == "Briar"


def test_a_corrected_volley_remembers_the_dice_of_those_whose_target_had_fallen(vault):
    vault.next(8).edit("Ash", vitality=1).volley().answer("ash", *["1123"] * 6, "6666")
    assert vault.headline(vault.log[-1]) == "Cultist 1 hits Ash"
    vault.correct("Cultist 1 hits").answer("")
    assert [each.default.faces for each in vault.exchange.questions] == [(1, 1, 2, 3)] * 6


def test_an_edit_that_is_corrected_to_nothing_never_comes_back(vault):
    vault.hurt("Briar", "1").hurt("Ash", "2").edit("Ash", vitality=3)
    edit, ash = vault.log[-1], vault["Ash"].id

    def ask_anew(ask):
        return ask(ChoiceQuestion(key=Key("", object), offer=[Option("", Edit(ash, {}))]))

    vault.session.correct(edit, lambda command: ask_anew)
    vault.answer("", "").strike_out("Briar loses").answer("")
    assert vault.sheet("Ash").vitality == 10


def test_damage_is_moved_to_the_one_who_should_have_had_it(vault):
    vault.hurt("Ash", "3").next().correct("Ash loses").answer("briar", "", "")
    assert (vault.sheet("Ash").vitality, vault.sheet("Briar").vitality) == (12, 9)


@pytest.mark.parametrize("of_the_fight", [False, True])
def test_copies_keep_their_own_story_when_one_of_the_originals_never_came(sample, of_the_fight):
    gm = sample("vault").begin(CreateFight("Docks"))
    for name in ("Rat", "Sniper", "Warden"):
        gm.begin(Add((Character(name=name, sheet=creature()),)))
    state = gm.session.state
    copying = (
        DuplicateFight(state.fight_id, "Again")
        if of_the_fight
        else Duplicate(gm.ids("Rat", "Sniper", "Warden"))
    )
    gm.begin(copying)
    sniper, warden = sorted(gm.session.state.present)[-2:]
    gm.begin(Hide((sniper,), Hiding.ALWAYS)).begin(DealDamage((warden,))).answer("3")
    state = gm.strike_out("Rat joins").answer("").session.state
    assert (stem(state.character(sniper).name), state.place(sniper).hiding) == (
        "Sniper",
        Hiding.ALWAYS,
    )
    assert (stem(state.character(warden).name), state.character(warden).sheet.vitality) == (
        "Warden",
        1,
    )


# The story.


def test_a_correction_keeps_its_own_words_and_is_not_struck_out_for_its_step(vault):
    vault.attack("Ash").answer("c3", "1123").correct("Ash misses").answer("", "6621", "11111", "")
    first = vault.log[-1].id
    vault.correct("Ash hits").answer("", "1123", "")
    correction = vault.session.log.exchange(first)
    assert step_name(vault.session.state.game, correction) == "Correction: Ash hits Cultist 3"
    with refused(Fault.IS_A_CORRECTION):
        vault.session.strike_out(correction)


def test_one_old_exchange_is_struck_out_and_can_be_brought_back(vault):
    vault.attack("Ash").answer("tk", "6123").press("K").answer("", "666", "55555").next()
    vault.attack("Briar").answer("tk", "6621", "22222").next()
    played = vault.records
    assert "The Tallow King: Vitality 7 → 12" in vault.strike_out("Ash hits").question.note
    vault.answer("")
    assert (vault.sheet("The Tallow King").vitality, vault.sheet("Ash").karma) == (12, 5)
    assert (acting(vault), vault.session.state.spent(vault["Ash"].id, "major")) == ("Cinder", 0)
    assert vault.find("Ash hits").standing is Standing.STRUCK_OUT
    assert "Ash hits" not in vault.for_players
    assert dealt(summary(vault.session)) == {"Briar": 2}
    with refused(Fault.ALREADY_STRUCK_OUT):
        vault.strike_out("Ash hits")
    keep_every_default(vault.correct("Ash hits").exchange)
    assert (vault.records, vault.find("Ash hits").standing) == (played, Standing.DONE)
    vault.session.undo()
    assert vault.find("Ash hits").standing is Standing.STRUCK_OUT
    vault.session.undo()
    assert (vault.records, vault.find("Ash hits").standing) == (played, Standing.DONE)


@pytest.mark.parametrize("for_players", [False, True])
def test_a_roll_that_is_corrected_in_round_2_is_told_in_round_1(vault, for_players):
    vault.attack("Ash").answer("c3", "1123").next(15).answer(*INITIATIVE)
    vault.correct("Ash misses").answer("", "6621", "66666", "")
    state, log = vault.session.state, vault.session.log
    recap = vault.recap(for_players)
    report = export("markdown", state, log, LogFilter(), for_players).decode()
    assert "Ash brings down Cultist 3" in recap
    assert report.index("Round 1") < report.index("Ash hits Cultist 3") < report.index("Round 2")
    assert ("Ash misses" in report, "Ash misses" in recap) == (not for_players, False)


def test_the_summary_of_a_fight_that_is_over_follows_a_striking_out(vault):
    vault.attack("Ash").answer("tk", "6621", "55555").attack("Briar").answer("tk", "6621", "22222")
    fight = vault.session.state.fight_id
    vault.begin(EndFight()).strike_out("Ash hits").answer("")
    assert dealt(vault.session.state.get(Fight, fight).summary) == {"Briar": 2}
    assert dealt(vault.find("The fight ends").headline.summary) == {"Briar": 2}
    assert "Ash hits" not in vault.recap(False)


def test_the_log_gives_tied_initiatives_in_the_lists_order_with_the_reason(sample):
    gm = sample("vault").next().answer("=14", "=14", "=14", "=3")
    (taken,) = (each for each in gm.log[-1].events if isinstance(each, InitiativeTaken))
    told = tell(words_for(gm.session.state.game), taken)
    assert names(gm)[:3] == ["Briar", "Cinder", "Ash"]
    assert told.headline == "Initiative results: Briar (14), Cinder (14), Ash (14), Dirge (3)"
    assert told.detail.split(" · ") == [
        "Briar before Cinder: the higher Insight",
        "Cinder before Ash: the higher Insight",
        "Ash before The Tallow King: players’ characters go first",
    ]


# A late second try.


def test_karma_after_the_turn_has_passed_buys_the_second_try_and_the_turn_stays(vault):
    vault.attack("Ash").answer("c3", "1123").next().press("K").answer("", "666", "33111")
    assert (vault.exchange, acting(vault)) == (None, "Briar")
    assert (vault.sheet("Ash").karma, vault.sheet("Cultist 3").vitality) == (4, 1)
    vault.session.undo()
    assert (vault.sheet("Ash").karma, vault.sheet("Cultist 3").vitality) == (5, 4)


def test_karma_on_a_rounds_last_turn_opens_no_round(vault):
    vault.next(14).attack("Thing in the Flue").answer("ash", "1123")
    vault.answer("1" * len(vault.question.sides)).next()
    vault.session.take_up(vault.session.offer_for("K"))
    vault.answer("", "6666")
    assert (vault.sheet("Ash").karma, vault.sheet("Ash").vitality) == (4, 12)
    assert (acting(vault), vault.session.state.round) == ("Thing in the Flue", 1)


def test_willpower_after_the_turn_has_passed_adds_its_dice(requiem):
    requiem.attack("Ines").answer("d1", "", "2").next().press("W").answer("882")
    assert (requiem.sheet("Ines").willpower, acting(requiem)) == (4, "Odile")
    assert requiem.sheet("Docker 1").bashing == 2


# Refusals.


def test_a_correction_reaches_back_only_so_far(vault, monkeypatch):
    monkeypatch.setattr(replay, "MOST_STEPS_REPLAYED", 3)
    vault.hurt("Ash", "1").next(3).strike_out("Ash loses").exchange.cancel()
    with refused(Fault.TOO_FAR_BACK) as caught:
        vault.next().strike_out("Ash loses")
    assert "sheet" in explain(caught.value)


def test_a_step_that_todays_rules_do_not_reproduce_is_named_and_not_crossed(vault, monkeypatch):
    vault.hurt("Briar", "1").hurt("Ash", "3").heal("Ash", "1")
    monkeypatch.setattr(
        actions, "heal", partial(lambda heal, *a, **k: heal(*a, **k | {"amount": 2}), actions.heal)
    )
    with refused(Fault.NOT_REPRODUCED) as caught:
        vault.strike_out("Briar loses")
    assert all(word in explain(caught.value) for word in ("Ash", "sheet"))
    with refused(Fault.NOT_REPRODUCED):
        vault.correct("Briar loses").answer("", "2")
    assert (vault.question.caption, vault.sheet("Briar").vitality) == ("How much", 11)


def test_a_correction_that_changes_the_order_of_turns_says_so(vault):
    haste = vault.impose("Dirge", condition("Haste", initiative=30)).log[-1]
    while vault.session.state.round < 2:
        vault.next()
        while vault.exchange:
            vault.answer("1" * len(vault.question.sides))
    vault.next().session.strike_out(haste)
    assert "Turns now come in another order" in vault.question.note


def test_a_review_adds_up_a_blow_that_overflows_the_track(requiem):
    requiem.hurt("Docker 1", "1l")
    first = requiem.log[-1]
    requiem.hurt("Docker 1", "6l")
    requiem.session.correct(first)
    while "How much" not in requiem.question.caption:
        requiem.answer("")
    assert "now gives: Docker 1: Lethal 2 → 6," in requiem.answer("2l").question.note


def test_one_who_had_struck_before_it_wrongly_fell_has_missed_no_turn(vault):
    vault.next(3).begin(Delay()).attack("The Tallow King").answer("ash", "6666")
    vault.begin(StepIn(vault.ids("Dirge"))).hurt("The Tallow King", "14")
    blow = vault.log[-1]
    vault.next().session.strike_out(blow)
    note = vault.question.note
    assert "Vitality 0 → 14" in note and "had none" not in note
