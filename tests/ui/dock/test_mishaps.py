"""What really happens in a fight: corrections, deeds, latecomers, groups and the rest."""

import pytest

from gm_tracker.core.events import Roll
from tests.ui.driver import FRENCH_TOP_ROW


@pytest.mark.parametrize("layout", [{}, FRENCH_TOP_ROW], ids=["us", "french"])
def test_an_evenings_mishaps(gm, layout):
    gm.layout = layout
    gm.launch("vault").go("dirge")
    gm.keys("<Del> i 6666 <Enter> 5555 <Enter> 66621 <Enter>")

    # A die is misheard: this was really 4421.
    gm.keys("a c3 <Enter> 4321 <Enter><Enter>")
    assert gm.log[0].startswith("Ash misses Cultist 3")

    gm.keys("+ Foreman <Enter><Enter>")
    assert (gm.row("Foreman")["Vitality"], gm.row("Foreman")["State"]) == (
        "5/5",
        "Acts this round",
    )

    gm.keys("n u moth <Enter><Enter> roll <Enter> will <Enter> evoke <Enter><Enter> 6621 <Enter>")
    assert (gm.names[1:3], gm.spent("Briar", "major")) == (["Briar", "Moth Choir"], 1)
    assert gm.row("Moth Choir")["State"] == "Acts this round, Ally"

    gm.keys("nn v a c1,c2 <Enter> <Tab>")
    gm.type("A wheel of sparks")
    gm.keys("<Enter> 66221 <Enter> 3321 <Enter>")
    assert (
        gm.row("Cinder")["State"],
        gm.row("Cultist 1")["Vitality"],
        gm.row("Cultist 2")["Vitality"],
    ) == ("Karma 3", "1/4", "1/4")
    assert "“A wheel of sparks”" in gm.log[0]

    gm.go("fore")
    gm.keys("c terr <Enter> 1 <Tab> Flees <Enter><Enter>")
    assert gm.row("Foreman")["State"] == "Acts this round, Terrified · 1"

    gm.keys("+ <Enter> 661 <Enter>")
    assert (gm.row("Dirge")["Init"], gm.row("Dirge")["State"]) == ("12", "Acts this round, Karma 5")

    rolled = [event for event in gm.events if isinstance(event, Roll)]
    gm.keys("<Ctrl+F> ash <Space> misses <Enter> <F2> <Enter> 4421 <Enter> 33221 <Enter>")
    assert "“Ash misses Cultist 3” becomes “Ash hits Cultist 3”." in gm.dock
    assert "Cultist 3: Vitality 4 → 1" in gm.dock
    gm.keys("<Enter> <Tab> <Esc>")
    assert (gm.row("Cultist 3")["Vitality"], gm.acting) == ("1/4", "Cinder")
    assert [event for event in gm.events if isinstance(event, Roll)][: len(rolled)] == rolled
    assert any(text.startswith("Ash misses Cultist 3\ncorrected") for text in gm.log)

    gm.keys("n" * 6)
    assert (gm.acting, "Foreman, Terrified: Flees" in gm.dock) == ("Foreman", True)
    gm.keys("n" * 8 + "k nn")
    assert "Terrified" in gm.row("Foreman")["State"]
    gm.keys("n")
    assert (gm.acting, gm.row("Foreman")["State"]) == ("Cinder", "")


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
    correct(vault, 2)
    vault.keys("<Enter> 1123 <Enter>")
    assert "Later events make this unclear for Cultist 1." in vault.dock
    vault.keys("set <Enter>" + "<Tab>" * 4 + "3 <Tab> 2/4 <Enter><Enter>")
    assert [vault.row("Cultist 1")[title] for title in ("Vitality", "Res", "State")] == [
        "2/4",
        "3/3",
        "In a group",
    ]


def test_initiative_can_be_corrected_and_a_plain_step_cannot(vault):
    vault.keys("n")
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
    correct(requiem, 2)
    requiem.keys("<Enter><Enter> 83422285 <Enter>")
    assert "Docker 1: Lethal 2 → 3" in requiem.dock
    requiem.keys("<Enter>")
    assert (requiem.sheet("Docker 1").lethal, requiem.row("Ines")["WP"], requiem.acting) == (
        3,
        "4/5",
        "Marcel",
    )


@pytest.mark.parametrize(("cost", "major", "minor"), [("", 1, 0), ("minor", 0, 1), ("no", 0, 0)])
def test_a_deed_costs_what_the_gm_says(vault, cost, major, minor):
    vault.keys(f"u Sings <Enter> {cost} <Enter>")
    assert (
        vault.log[0].splitlines()[0],
        vault.spent("Ash", "major"),
        vault.spent("Ash", "minor"),
    ) == ("Ash: Sings", major, minor)


def test_a_servitor_does_not_come_when_its_check_fails(vault):
    vault.keys("n u moth <Enter><Enter> roll <Enter><Enter><Enter><Enter> 1123 <Enter><Enter>")
    assert ("Moth Choir" in vault.names, vault.spent("Briar", "major")) == (False, 1)


def test_a_servitor_is_given_statistics_and_keeps_them(vault):
    vault.keys("nnn u pall <Enter> give <Enter><Enter><Enter>")
    assert (vault.names[4], vault.sheet("Dirge").servitors[0].statistics) == (
        "Pallbearer",
        vault.sheet("Pallbearer"),
    )
    vault.keys("<Ctrl+Z>")
    assert "Pallbearer" not in vault.names


def test_a_requiem_discipline_spends_vitae(requiem):
    requiem.keys("u cel <Enter> 1 <Enter><Enter>")
    assert (requiem.log[0].splitlines()[0], requiem.row("Ines")["Vitae"]) == (
        "Ines uses Celerity",
        "6",
    )


def test_counters_by_key_and_click_and_a_hazard(vault):
    vault.keys("+ Ritual <Enter> <Shift+Tab> <Up> <Enter><Enter> x Steps <Space> 2 <Enter>")
    vault.keys("n" * 15)
    assert (vault.acting, vault.row("Ritual")["Vitality"]) == ("Ritual", "")
    vault.click_cell("Ritual", "State", x=14)
    assert vault.character("Ritual").counters == {"Steps": 1}
    vault.keys("x <Down> <Enter> a")
    assert (vault.character("Ritual").counters, "is a hazard" in vault.dock) == ({"Steps": 2}, True)


def test_a_group_folds_into_one_row_and_each_keeps_its_tracks(vault):
    vault.go("c1")
    vault.keys("<Shift+Down>" * 5 + "<Ctrl+G> a c2 <Enter> 4421 <Enter> 33321 <Enter>")
    assert (vault.row("Cultist ×6")["Vitality"], len(vault.names)) == ("20/24", 10)
    assert vault.row("Cultist ×6")["State"] == "Unconscious ×1, In a group ×5"
    vault.keys("n" * 8 + "a ash <Enter> 6621 <Enter> a")
    assert (vault.acting, "Cultist 3 attacks" in vault.dock) == ("Cultist ×6", True)
    vault.keys("<Esc> <Space>")
    assert (vault.row("Cultist 2")["Vitality"], len(vault.names)) == ("0/4", 15)
    vault.keys("n")
    assert vault.acting == "Thing in the Flue"


def test_a_requiem_group_rolls_initiative_once(gm):
    gm.launch("requiem").go("d1")
    gm.keys("<Shift+Down>" * 3 + "<Ctrl+G> i")
    assert [line.question.name for line in gm.panel.stage.page.lines][-2:] == ["Big Sal", "Docker"]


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


def test_a_copy_of_a_minion_has_its_vessel_and_a_servitor_its_own_initiative(vault):
    vault.keys("n u moth <Enter><Enter><Enter>")
    vault.go("w1")
    vault.keys("t 1 <Enter> <Ctrl+D>")
    assert ("Vessel" in vault.row("Wick 4")["State"], vault.row("Moth Choir")["Init"]) == (
        True,
        "9",
    )
