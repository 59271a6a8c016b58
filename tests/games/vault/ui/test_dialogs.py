import pytest
from PySide6.QtCore import Qt

from gm_tracker.core.dice.throws import Source
from gm_tracker.core.log.events import Roll
from gm_tracker.games.vault.rules.sheets import Nature


def rolls(gm):
    return [event for event in gm.events if isinstance(event, Roll)][4:]


def test_seven_keys_when_the_tracker_throws_and_damage_is_shown_first(vault):
    vault.will_throw("4421" + "33221")
    vault.keys("a c3 <Enter> r r")
    assert (vault.row("Cultist 3")["Vitality"], "Cultist 3: Vitality 4 →" in vault.dock) == (
        "4/4",
        True,
    )
    vault.keys("<Enter>")
    assert vault.row("Cultist 3")["Vitality"] == "1/4"
    assert [roll.source for roll in rolls(vault)] == [Source.THROWN] * 2


def test_called_totals(vault):
    vault.keys("a w1 <Enter> =11 <Enter> k 12 <Enter> =9 <Enter>")
    assert (vault.row("Wick 1")["Vitality"], vault.sheet("Ash").karma) == ("4/6", 4)
    assert [roll.source for roll in rolls(vault)] == [Source.CALLED] * 3


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("4427", "A d6 has no 7."),
        ("442", "Too few faces: 3 of 4."),
        ("44211", "Too many faces: 5 instead of 4."),
        ("14/3", "is not a list of faces"),
        ("", "No dice yet."),
    ],
)
def test_bad_faces_get_a_message_and_wait(vault, typed, message):
    vault.keys(f"a c3 <Enter> {typed} <Enter>")
    assert message in vault.dock
    assert (vault.panel.stage.field.text(), rolls(vault)) == (typed, [])


def test_escape_spends_nothing_and_keeps_the_rolls(vault):
    before = vault.session.state.records
    vault.keys("a w1 <Enter> 5321 k <Enter> 552 <Enter> <Esc>")
    assert (vault.session.state.records, len(rolls(vault))) == (before, 2)
    assert "cancelled" in vault.log[0]


def test_going_back_strikes_out_the_roll_that_is_replaced(vault):
    vault.keys("a c3 <Enter> 4421 <Enter> <Shift+Tab> 6621 <Enter> 11111 <Enter>")
    struck = [line.struck for line in vault.unfolded().details]
    assert struck[:3] == [True, False, False]


def test_the_windows_keys_are_off_during_an_exchange(vault):
    vault.keys("a c3 <Enter> n <Ctrl+Z> <Backspace> 4421 <Enter> <Ctrl+E> <Esc>")
    assert (vault.acting, vault.session.state.round) == ("Ash", 1)


def test_the_cap_shows_its_reasons_and_can_be_overruled(vault):
    vault.go("c1")
    vault.keys("S ash <Enter> 1123 <Enter> <Enter>")
    for reason in (
        "4 dice, ignore 6s",
        "Mortal against Essence −1",
        "In a group +1",
        "Law of Proximity −1",
    ):
        assert reason in vault.dock
    vault.keys("<Down> 6543 <Enter>")
    assert (vault.row("Ash")["Vitality"], vault.acting) == ("11/12", "Ash")
    assert "GM’s ruling −1" in vault.log[0]


def test_a_mortal_weapon_lifts_the_law_of_proximity(vault):
    vault.keys("s w1 <Enter> 6621 <Enter>")
    assert "ignore 6s" in vault.dock
    vault.keys("w 65441 <Enter>")
    assert vault.row("Wick 1")["Vitality"] == "1/6"


def test_a_masked_stalker_is_told_why_not_and_the_gm_can_overrule(vault):
    vault.keys("nn a thing <Enter>")
    assert "Only creatures of Essence" in vault.dock
    vault.keys("<Down> <Enter> 66221 <Enter> 6221 <Enter>")
    assert vault.row("Thing in the Flue")["Vitality"] == "3/5"
    assert "the GM allows this attack" in vault.log[0]


def test_between_two_stalkers_and_between_two_non_players(vault):
    vault.keys("a bri <Enter> 5521 <Enter>")
    assert "need 13" in vault.dock
    vault.keys("6621 <Enter> 44111 <Enter>")
    vault.go("w1")
    vault.keys("A c1 <Enter>")
    assert vault.options == ["Hit", "Miss"]
    vault.keys("<Enter> 11112 <Enter>")
    assert (vault.row("Briar")["Vitality"], vault.row("Cultist 1")["Vitality"]) == ("10/12", "2/4")


def test_a_spent_action_is_a_warning(vault):
    vault.keys("m a")
    assert "Ash has already spent this round’s Major action." in vault.dock
    vault.keys("c3 <Enter> 4421 <Enter> 11111 <Enter>")
    assert vault.row("Cultist 3")["Vitality"] == "3/4"
    assert ("already spent" in vault.dock, "already spent" in vault.verdict) == (True, False)


def test_karma_is_refused_when_there_is_none_or_it_was_used(vault):
    vault.keys("a w1 <Enter> 5321 <Enter> k <Enter> 321 <Enter> k")
    assert "only one second try" in vault.dock
    vault.keys("<Esc> <F2>")
    vault.panel.stage.form.focus("karma")
    vault.keys("0/5 <Enter> a w1 <Enter> 5321 k")
    assert "Ash has no Karma left." in vault.dock


def test_an_attack_by_mouse_alone(vault):
    vault.will_throw("5321" + "55" + "11111")
    vault.press_button("Close attack")
    vault.click_cell("Wick 1", modifiers=Qt.KeyboardModifier.ControlModifier)
    vault.click_cell("Wick 2")
    vault.press_button("Throw")
    vault.press_button("Karma for Ash")
    dice = vault.panel.stage.dice_view
    vault.click(dice, dice.placed()[3].center())
    for button in ("Next", "Throw", "Throw", "Apply"):
        vault.press_button(button)
    assert [vault.row(f"Wick {n}")["Vitality"] for n in (1, 2, 3)] == ["5/6", "5/6", "6/6"]


def test_a_check_against_a_difficulty_or_an_attribute(vault):
    vault.keys("d <Enter> will <Enter> bind <Enter> hard <Enter>")
    assert "5 dice +4, need 15" in vault.dock
    vault.keys("66321 <Enter>")
    assert vault.log[0].startswith("Ash succeeds with Willpower + Bind")
    vault.keys("d bri <Enter> ins <Enter> <Enter> kingwill <Enter> routine <Enter>")
    assert "5 dice, need 11" in vault.dock
    vault.keys("54321 k <Enter> 5111 <Enter> <Enter>")
    assert (vault.log[0].splitlines()[0], vault.sheet("Briar").karma) == (
        "Briar fails with Insight",
        4,
    )


def test_loose_numbers_and_free_dice(vault):
    vault.keys("d 3+2 <Enter> 9 <Enter> 443 <Enter>")
    assert "4 4 3 → 8 + 2 = 10 against 9 succeeds · typed" in vault.log[0]
    vault.keys("d 3d6+2 <Enter> 531 <Enter>")
    assert vault.log[0].startswith("3d6+2 comes to 11")
    vault.keys("d 101d6 <Enter>")
    assert "1 to 100 dice" in vault.dock


@pytest.mark.parametrize(
    ("keys", "left"),
    [
        ("2 <Enter>", "2/4"),
        ("7 <Down> <Enter>", "2/4"),
        ("2d <Enter> 63 <Enter>", "1/4"),
        ("ash <Enter> 11111 <Enter>", "3/4"),
    ],
)
def test_damage_alone_to_several_then_healing(vault, keys, left):
    vault.go("c1")
    vault.keys(f"<Shift+Down> t {keys}")
    assert [vault.row(f"Cultist {n}")["Vitality"] for n in (1, 2, 3)] == [left, left, "4/4"]
    vault.keys("l 9 <Enter>")
    assert [vault.row(f"Cultist {n}")["Vitality"] for n in (1, 2)] == ["4/4", "4/4"]


def test_damage_to_the_departed_is_explained(vault):
    vault.go("w1")
    vault.keys("t 6 <Enter> t")
    assert "Wick 1 is already out of the fight (Departed)" in vault.dock
    vault.go("ash")
    vault.keys("a w1 <Enter>")
    assert "Wick 1 is already out of the fight (Departed)" in vault.dock


def test_initiative_in_any_order_and_only_the_blanks_are_thrown(gm):
    gm.launch("vault").keys("i d 661 <Enter>")
    gm.will_throw("1111" + "11111")
    gm.keys("b =13 <Enter> <Enter>")
    assert "No dice yet" in gm.dock
    gm.keys("<Ctrl+Enter>")
    assert [gm.row(name)["Init"] for name in ("Ash", "Briar", "Cinder", "Dirge")] == [
        "4",
        "13",
        "5",
        "12",
    ]


def test_r_jumps_to_a_name_with_that_initial_and_throws_nothing(gm):
    gm.launch("vault").go("dirge")
    gm.keys("<F2> Rook <Enter> i r 661 <Enter> <Esc>")
    assert [event.check.who.name for event in gm.events if isinstance(event, Roll)] == ["Rook"]


def test_removing_the_last_to_act_asks_for_the_new_rounds_initiative(vault):
    vault.keys("n" * 14 + "<Del>")
    assert "Initiative for round 2" in vault.dock
    vault.keys("1111 <Enter> 1111 <Enter> 11111 <Enter> 666 <Enter>")
    assert (vault.acting, vault.session.state.round) == ("Dirge", 2)


def test_settings_switch_a_reading_and_can_be_undone(vault):
    vault.keys("<Ctrl+,> <Tab><Tab> <Space> <Enter>" + "n" * 15)
    assert (vault.panel, vault.session.state.round) == (None, 2)
    vault.keys("<Ctrl+Z>" * 16)
    assert vault.session.state.campaign.settings.initiative_every_round


@pytest.mark.parametrize("steps", range(len(Nature)))
def test_a_batch_of_every_nature(vault, steps):
    vault.keys("+ 2 <Space> Imp <Enter>")
    vault.panel.stage.form.editors["nature"].setFocus()
    vault.keys("<Down>" * steps + "<Enter>")
    nature = list(Nature)[steps]
    assert [vault.sheet(f"Imp {n}").nature for n in (1, 2)] == [nature] * 2
    assert bool(vault.sheet("Imp 1").vessel) is (nature is Nature.MINION)
    assert vault.row("Imp 2")["State"].startswith("Acts this round")


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        ("name", "<Del>", "Name: A name is needed."),
        ("resistance", "0", "Resistance: This must be from 1 to 9999."),
        ("damage", "101", "Damage dice: This must be from 0 to 100."),
        ("count", "2001", "How many: This must be from 1 to 2000."),
        ("count", "1999", "A fight holds 2000 combatants at most."),
        ("attributes", "Will", "needs a name and then a number"),
    ],
)
def test_a_bad_field_gets_its_message_and_the_focus(vault, field, typed, message):
    before = vault.session.state.records
    vault.keys("+ Imp <Enter>")
    form = vault.panel.stage.form
    form.focus(field)
    vault.keys(f"{typed} <Tab> <Enter>")
    assert message in vault.dock
    assert form.editors[field].hasFocus()
    assert vault.session.state.records == before


def test_rest_previews_and_heals_by_nature(vault):
    for name in ("w1", "thing", "c1"):
        vault.go(name)
        vault.keys("t 3 <Enter>")
    vault.keys("z 1")
    assert "Wick 1: Vitality 3 → 4" in vault.dock
    vault.keys("<Enter>")
    assert [
        vault.row(name)["Vitality"] for name in ("Wick 1", "Thing in the Flue", "Cultist 1")
    ] == ["4/6", "4/5", "1/4"]


def test_a_second_r_does_not_replace_a_failure(vault):
    vault.will_throw("5321" + "6666")
    vault.keys("a w1 <Enter> r r")
    assert ("These dice have landed" in vault.dock, len(rolls(vault))) == (True, 1)


def test_a_cancelled_initiative_form_remembers_what_was_called(gm):
    gm.launch("vault").keys("i 6666 <Enter> <Esc> + cult <Enter> i <Ctrl+Enter>")
    assert gm.row("Ash")["Init"] == "24"


def test_healing_offers_first_what_is_missing(vault):
    vault.keys("a w1 <Enter> 5321 k <Enter> 421 <Enter> <Enter>")
    vault.go("ash")
    vault.keys("l")
    assert vault.options[0] == "Karma in full"


def test_the_verdict_says_whose_defence_failed(vault):
    vault.keys("nnnnn a ash <Enter> 1123 <Enter> 33221 <Enter>")
    assert "Ash: 3 + 3 = 6 against 12" in vault.verdict


def test_an_offer_follows_a_change_of_language(vault):
    vault.keys("a w1 <Enter> 4321 <Enter>")
    vault.prefer(language="fr")
    assert "Karma pour Ash" in vault.verdict
    vault.keys("k")
    assert vault.panel
