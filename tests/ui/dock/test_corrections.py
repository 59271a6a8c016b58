import pytest
from PySide6.QtCore import QPoint

from gm_tracker.core.records import Exit
from gm_tracker.play.commands.cast import SetExit
from gm_tracker.text.campaign import summary_table
from tests.support import summary


def correct(gm, steps_down=0):
    gm.keys("<Tab> <Home>" + "<Down>" * steps_down + "<F2>")


def test_a_correction_carries_over_later_wounds_and_undoes_in_one_step(vault):
    vault.go("c1")
    vault.keys("A bri <Enter> 1123 <Enter><Enter> 6443 <Enter>")
    vault.go("bri")
    vault.keys("t 3 <Enter>")
    correct(vault, 1)
    vault.keys("<Enter><Enter> 1443 <Enter>")
    assert "Briar: Vitality 5 → 6" in vault.dock
    vault.keys("<Enter> <Ctrl+Z>")
    assert vault.row("Briar")["Vitality"] == "5/12"
    assert not any("\ncorrected" in text for text in vault.log)


def test_a_correction_can_change_the_target_and_be_corrected_again(vault):
    vault.keys("a w1 <Enter> 6621 <Enter> 44111 <Enter>")
    for target, states in (("w2", ["Vessel", "", "Vessel"]), ("w3", ["Vessel", "Vessel", ""])):
        correct(vault)
        vault.keys(f"{target} <Enter><Enter><Enter><Enter>")
        assert [vault.row(f"Wick {n}")["State"] for n in (1, 2, 3)] == states
    assert [vault.row(f"Wick {n}")["Vitality"] for n in (1, 2, 3)] == ["6/6", "6/6", "4/6"]


def test_a_correction_keeps_the_karma_that_was_spent(vault):
    vault.keys("a w1 <Enter> 5321 <Enter> k <Enter> 552 <Enter> 11111 <Enter>")
    correct(vault)
    vault.keys("<Enter>" * 4 + "44444 <Enter><Enter>")
    assert (vault.sheet("Ash").karma, vault.row("Wick 1")["Vitality"]) == (4, "1/6")


def test_the_review_lists_a_later_step_that_comes_out_differently(vault):
    vault.keys("a c1 <Enter> 6621 <Enter> 33111 <Enter> n a c1 <Enter> 6621 <Enter> 22211 <Enter>")
    correct(vault, 1)
    vault.keys("<Enter> 1123 <Enter>")
    assert "“Briar hits Cultist 1” now gives: Cultist 1: Vitality 4 → 2." in vault.dock
    vault.keys("<Enter>")
    assert [vault.row("Cultist 1")[title] for title in ("Vitality", "Res")] == ["2/4", "3/3"]


def test_dice_that_a_later_step_newly_needs_are_asked_for_and_r_throws_them(vault):
    vault.go("c1")
    vault.keys("c Blessed: def +9 <Enter><Enter> a c1 <Enter> 6621 <Enter>")
    vault.will_throw("33111")
    vault.keys("<Tab> <Home> <Down> <Del>")
    assert vault.dock.startswith("A later step now asks for more: Ash attacks Cultist 1")
    vault.keys("r <Enter>")
    assert "“Ash misses Cultist 1” becomes “Ash hits Cultist 1”." in vault.dock
    vault.keys("<Enter>")
    assert (vault.panel, vault.row("Cultist 1")["Vitality"]) == (None, "1/4")


def test_a_condition_is_corrected_in_its_own_dialog(vault):
    vault.go("bri")
    vault.keys("c Burning: vit -3 <Enter> 2 <Ctrl+H> <Enter> n")
    correct(vault, 1)
    vault.keys("<Enter> Burning: vit -1 <Enter><Enter>")
    assert "Briar: Vitality 9 → 11" in vault.dock
    vault.keys("<Enter>")
    assert (
        vault.row("Briar")["Vitality"],
        "Burning · 2 (secret)" in vault.row("Briar")["State"],
    ) == (
        "11/12",
        True,
    )


def test_k_after_n_is_the_second_try_and_the_turn_stays(vault):
    vault.keys("a c3 <Enter> 1123 <Enter> n k <Enter> 666 <Enter> 33111 <Enter>")
    assert (vault.panel, vault.acting, vault.row("Cultist 3")["Vitality"]) == (None, "Briar", "1/4")
    assert vault.sheet("Ash").karma == 4


def test_k_after_the_n_of_a_rounds_last_turn_is_the_second_try_too(vault):
    vault.keys("n" * 14 + "a ash <Enter> 1123 <Enter> r <Enter> n")
    assert vault.dock.startswith("Initiative for round 2")
    vault.keys("k <Enter> 6666 <Enter>")
    assert (vault.session.state.round, vault.sheet("Ash").karma) == (1, 4)
    assert (vault.acting, vault.row("Ash")["Vitality"]) == ("Thing in the Flue", "12/12")


def test_initiative_is_corrected_and_the_turn_stays(vault):
    vault.keys("n j Hm <Enter>")
    correct(vault, 1)
    vault.keys("d +2d <Enter> =25 <Enter><Enter>")
    assert (vault.names[:4], vault.acting, vault.row("Dirge")["Init"]) == (
        ["Dirge", "Ash", "Briar", "Cinder"],
        "Briar",
        "25",
    )


def test_a_requiem_roll_is_corrected_from_its_own_dice(requiem):
    requiem.keys("s d1 <Enter><Enter> w 834222 <Enter> 55 <Enter><Enter><Enter> nn")
    correct(requiem)
    requiem.keys("<Enter><Enter> 83422285 <Enter>")
    assert "Docker 1: Lethal 2 → 3" in requiem.dock
    requiem.keys("<Enter>")
    assert (requiem.sheet("Docker 1").lethal, requiem.row("Ines")["WP"], requiem.acting) == (
        3,
        "4/5",
        "Marcel",
    )


def test_a_correction_shows_a_roll_with_the_dice_that_its_tens_threw(requiem):
    requiem.keys("s d1 <Enter><Enter> 802 <Enter> 22 <Enter> 9 <Enter>")
    correct(requiem)
    requiem.keys("<Enter><Enter>")
    assert (requiem.panel.stage.field.text(), "3 successes" in requiem.dock) == ("80222", True)
    requiem.keys("82222")
    assert "1 success" in requiem.dock


POOL = "d <Enter> 3 <Enter>"


@pytest.mark.parametrize(
    ("game", "keys"),
    [
        ("vault", "a w1 <Enter> <Up> 5321 <Enter> k <Enter> 552 <Enter> <Down> 64432 <Enter>"),
        ("vault", "s c1,w1 <Enter> =11 <Enter><Enter> w =9 <Enter>"),
        ("vault", "d <Enter><Enter><Enter><Enter> 1123 <Enter> k r <Enter>"),
        ("vault", "t 3d <Enter> 666 <Enter>"),
        ("requiem", POOL + "2 <Enter> 34 <Enter> w 889 <Enter><Enter><Enter>"),
        ("requiem", POOL + "2 <Enter> 34 <Enter> x <Enter><Enter>"),
        ("requiem", POOL + "=5 <Enter> <Ctrl+B>"),
        ("requiem", POOL + "=0 <Enter> y b o"),
        ("requiem", POOL + "2 <Enter> 03 <Enter> 2 <Enter> i <Enter> 88 <Enter> o"),
        ("requiem", POOL + "215 <Enter> l b 123 <Enter>"),
        ("requiem", POOL + "u <Enter>"),
        ("requiem", "s d1 <Enter><Enter> 882 <Enter> 22 <Enter> <Ctrl+T> 6 <Enter>"),
    ],
)
def test_a_correction_that_retypes_nothing_changes_nothing(request, game, keys):
    gm = request.getfixturevalue(game)
    gm.keys(keys)
    assert gm.panel is None
    before = gm.session.state.records
    correct(gm)
    for _ in range(12):
        if gm.panel:
            gm.keys("<Enter>")
    assert (gm.panel, gm.session.state.records) == (None, before)
    assert gm.log[0].startswith("Correction: ")
    assert "corrected" not in gm.log[1]


def test_a_correction_can_take_karma_back(vault):
    vault.keys("a w1 <Enter> 5321 <Enter> k <Enter> 552 <Enter> 11111 <Enter>")
    correct(vault)
    vault.keys("<Enter> x 6621 <Enter><Enter><Enter>")
    assert vault.sheet("Ash").karma == 5


def test_a_correction_copes_with_those_who_came_or_went_since(vault):
    vault.keys("a c1 <Enter> 6621 <Enter> 33111 <Enter> + cult <Enter>")
    vault.go("c1")
    vault.keys("<Del>")
    correct(vault, 2)
    vault.click_cell("Cultist 7")
    assert "was not in the fight" in vault.dock
    vault.keys("c2 <Enter><Enter><Enter>")
    vault.keys("<Enter>")
    assert vault.row("Cultist 2")["Vitality"] == "1/4"


def test_a_vessel_that_was_struck_again_is_not_mended_by_a_correction(vault):
    vault.keys("a w1 <Enter> 6621 <Enter> 11111 <Enter> a <Enter> 6621 <Enter> =2 <Enter>")
    correct(vault, 1)
    vault.keys("<Enter> 1123 <Enter>")
    vault.keys("<Enter>")
    assert (vault.row("Wick 1")["Vitality"], vault.row("Wick 1")["State"]) == ("6/6", "")


def test_a_long_look_back_can_be_cancelled(vault):
    vault.keys("a c3 <Enter> 4421 <Enter> 33221 <Enter> t 1 <Enter>")
    before = vault.session.last_entry
    with vault.meanwhile("<Esc>"):
        correct(vault, 1)
    assert (vault.panel, vault.session.exchange, vault.session.last_entry) == (None, None, before)
    vault.keys("<F2>")
    assert vault.dock.startswith("Correction")


def test_the_summary_leaves_out_healing_that_was_struck_out_and_tells_who_fled(vault):
    vault.keys("t 3 <Enter> l 2 <Enter> <Tab> <Home> <Del> <Enter> <Esc>")
    assert vault.row("Ash")["Vitality"] == "9/12"
    king = vault.character("The Tallow King").id
    vault.session.perform(SetExit((king,), Exit.FLED))
    assert summary_table(vault.campaign_page.context.words, summary(vault.session))[1:] == [
        ("Ash", "0", "3", "0", ""),
        ("The Tallow King", "0", "0", "0", "Fled"),
    ]


def test_a_right_click_on_the_log_offers_to_mend_an_entry(vault):
    vault.keys("t 3 <Enter> <Tab>")
    vault.campaign_page.play.log.list.customContextMenuRequested.emit(QPoint(60, 8))
    vault.keys("<Down> <Down> <Enter>")
    assert vault.dock.startswith("Strike out: Ash loses 3")


def dealt(gm):
    return {each.who.name: each.dealt for each in summary(gm.session) if each.dealt}


def test_the_summary_gives_each_attacker_of_a_corrected_volley_its_own_damage(vault):
    vault.keys("nnnnn e b <Enter> 1123 <Enter> 1123 <Enter> 6621 <Enter>")
    vault.keys("55444 <Enter> 22211 <Enter> n")
    assert dealt(vault) == {"Wick 1": 5, "Wick 2": 2}
    correct(vault)
    vault.keys("<Enter> 6621 <Enter>" + "<Enter>" * 2)
    assert dealt(vault) == {"Wick 2": 2}
    correct(vault)
    vault.keys("<Enter> 1123 <Enter> 55444 <Enter>" + "<Enter>" * 2)
    assert dealt(vault) == {"Wick 1": 5, "Wick 2": 2}
    vault.keys("<Tab> <Home> <Down> <Down> <Del> <Enter>")
    assert dealt(vault) == {}


def test_the_summary_of_a_corrected_requiem_volley(requiem):
    requiem.keys("nnnnn e marcel <Enter> 88 <Enter> 822 <Enter> 2222 <Enter> 22222 <Enter>")
    assert dealt(requiem) == {"Docker 1": 3, "Docker 2": 2}
    correct(requiem)
    requiem.keys("<Enter> 22 <Ctrl+Enter> <Enter>")
    assert dealt(requiem) == {"Docker 2": 2}


def test_throwing_the_blanks_of_a_correction_keeps_the_dice_that_tens_threw(requiem):
    requiem.keys("nnnnn e marcel <Enter> 00 <Enter> 11 <Enter> 123 <Enter> 1234 <Enter>")
    requiem.keys("12345 <Enter>")
    before = requiem.session.state.records
    requiem.will_throw("99")
    correct(requiem)
    requiem.keys("<Enter> <Ctrl+Enter> <Enter>")
    assert (requiem.panel, requiem.session.state.records) == (None, before)


def test_back_from_a_corrections_last_page_passes_over_the_lines_that_were_not_needed(requiem):
    requiem.keys("nnnnn e marcel <Enter> 88 <Enter> 888 <Enter> 8888 <Enter> 88888 <Enter>")
    correct(requiem)
    requiem.keys("<Enter> <Ctrl+Enter>")
    assert "What now" in requiem.dock
    requiem.keys("<Shift+Tab>")
    assert requiem.panel.stage.field.text() == "888"


def test_a_target_of_many_attackers_is_named_once(requiem):
    requiem.keys("nnnnn e marcel <Enter> 22 <Enter> 222 <Enter> 2222 <Enter> 22222 <Enter>")
    correct(requiem)
    assert requiem.options[0] == "Marcel ×4"
