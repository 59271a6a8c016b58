import pytest
from PySide6.QtCore import QPoint

from gm_tracker.core.characters import cast
from gm_tracker.core.fight.summary import summarise
from gm_tracker.core.records import Exit
from gm_tracker.storage.log_reader import LogFilter
from gm_tracker.text.campaign import summary_table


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
    assert "unclear" not in vault.dock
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
    vault.keys("<Enter><Enter> 44444 <Enter><Enter>")
    assert (vault.sheet("Ash").karma, vault.row("Wick 1")["Vitality"]) == (4, "1/6")


def test_an_unclear_correction_says_so_and_lets_the_gm_set_the_result(vault):
    vault.keys("a c1 <Enter> 6621 <Enter> 33111 <Enter> n a c1 <Enter> 6621 <Enter> 22211 <Enter>")
    correct(vault, 1)
    vault.keys("<Enter> 1123 <Enter>")
    assert "Later events make this unclear for Cultist 1." in vault.dock
    vault.keys("set <Enter>" + "<Tab>" * 4 + "3 <Tab> 2/4 <Enter><Enter>")
    assert [vault.row("Cultist 1")[title] for title in ("Vitality", "Res", "State")] == [
        "2/4",
        "3/3",
        "In a group",
    ]


def test_initiative_can_be_corrected_and_a_plain_step_cannot(vault):
    vault.keys("n j Hm <Enter>")
    correct(vault)
    assert "Only a roll that was applied" in vault.dock
    vault.keys("<Down> <F2> d +2d <Enter> =25 <Enter>")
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
    assert "This corrects an earlier roll" in gm.log[0]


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
    assert "Removed since then, and left as they are: Cultist 1." in vault.dock
    vault.keys("<Enter>")
    assert vault.row("Cultist 2")["Vitality"] == "1/4"


def test_a_vessel_that_was_struck_again_is_not_mended_by_a_correction(vault):
    vault.keys("a w1 <Enter> 6621 <Enter> 11111 <Enter> a <Enter> 6621 <Enter> =2 <Enter>")
    correct(vault, 1)
    vault.keys("<Enter> 1123 <Enter>")
    assert "unclear for Wick 1" in vault.dock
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
    vault.session.perform(lambda draft: cast.set_exit(draft, [king], Exit.FLED))
    summary = summarise(vault.session.state.game, vault.session.log.exchanges(LogFilter()))
    assert summary_table(vault.campaign_page.context.words, summary)[1:] == [
        ("Ash", "0", "3", "0", ""),
        ("The Tallow King", "0", "0", "0", "Fled"),
    ]


def test_a_right_click_on_the_log_offers_to_mend_an_entry(vault):
    vault.keys("t 3 <Enter> <Tab>")
    vault.campaign_page.play.log.list.customContextMenuRequested.emit(QPoint(60, 8))
    vault.keys("<Down> <Down> <Enter>")
    assert vault.dock.startswith("Strike out: Ash loses 3")


def dealt(gm):
    summary = summarise(gm.session.state.game, gm.session.log.exchanges(LogFilter()))
    return {each.who.name: each.dealt for each in summary if each.dealt}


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
    vault.keys("<Tab> <Home> <Del> <Enter>")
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
