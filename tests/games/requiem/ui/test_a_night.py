"""One night of the sample by keys, from waking to the Beats, and the fields that sheets gain."""

import pytest
from msgspec.structs import replace

from gm_tracker.core.conditions import Effect
from gm_tracker.ui.widgets.fields import Lines


def test_a_night_from_waking_to_dawn(gm):
    gm.launch("requiem").keys("<Ctrl+,>")
    gm.fill([("Beast dice by Vitae", "0-5: 3, 6+: 1")])

    # Dusk, and a scene at the club.
    gm.keys("f party <Enter> z")
    assert "Lazare: Vitae 5 → 4" in gm.dock
    gm.keys("<Enter> f Club <Down> <Enter> + bys <Enter>")
    gm.keys("d ines <Space> pre+persua <Enter> t v 8822222 <Enter>")
    gm.keys("fledg <Space> pool <Enter> =1 <Enter>")
    assert "Ines wins by 1" in gm.verdict

    gm.go("laz")
    assert gm.row("Lazare")["Beast"] == "3"
    gm.keys("v by <Enter> 3 <Enter>")
    assert (gm.row("Lazare")["Vitae"], gm.row("Lazare")["Beast"]) == ("7", "1")
    assert gm.sheet("Bystander").lethal == 3

    # The fight on the pier.
    gm.keys("<Ctrl+E> <Enter> f pier <Enter> i 1 <Enter> 0 <Enter> 1 <Enter>" + "1 <Enter>" * 6)
    gm.go("laz")
    gm.keys("U vig <Enter> A d1 <Enter><Enter>")
    assert "Vigor (Strength)" in gm.dock
    gm.keys("222221 <Enter> b 12 <Enter>")
    assert "Frenzy" in gm.row("Lazare")["State"]
    assert "Running water" in gm.row("Lazare")["State"]

    # Dawn, and the Beats.
    gm.keys("z <Down> <Enter>")
    assert (gm.row("Lazare")["State"], gm.row("Lazare")["WP"]) == ("", "5/5")
    gm.keys("<Ctrl+E> <Enter> <Ctrl+A> k 6")
    gm.type(" The pier is ours")
    gm.keys("<Enter>")
    assert {gm.row(each)["State"] for each in gm.names} == {"1 Beat, 1 Exp."}
    gm.go("ines")
    gm.keys("K 1 <Space> Majesty <Enter>")
    assert gm.row("Ines")["State"] == "1 Beat"


@pytest.mark.parametrize(
    ("keys", "skill"), [("<Down>", "persuasion"), ("<Down><Down>", "Persuation")]
)
def test_a_skill_that_is_nearly_a_known_one_is_asked_about(requiem, keys, skill):
    requiem.go("odile")
    requiem.keys("<F2>")
    requiem.fill([("Skills", "Persuation 3, Jazz 1")])
    assert "“Persuation” is nearly Persuasion" in requiem.dock
    requiem.keys(f"{keys} <Enter>")
    assert requiem.sheet("Odile").skills == {skill: 3, "Jazz": 1}
    requiem.keys("<F2> <Enter>")
    assert requiem.panel is None


def test_a_list_that_tab_has_left_is_no_longer_selected(requiem):
    requiem.keys("<F2>" + "<Tab>" * 28)
    lists = requiem.panel.findChildren(Lines)
    assert lists
    assert not any(each.textCursor().hasSelection() for each in lists)


def test_the_sheet_takes_banes_with_effects_specialties_merits_and_a_clan(requiem):
    before = requiem.sheet("Ines")
    requiem.keys("<F2> <Enter>")
    assert requiem.sheet("Ines") == before
    requiem.keys("<F2>")
    requiem.fill([
        ("Banes", "Mirrors: social -2, wits -1; Garlic"),
        ("Specialties", "Bagarre (Biting, Kicks)"), ("Merits", "Haven 2"),
        ("Clan", "Nosferatu"), ("Derangement", "Vertigo"),
    ])  # fmt: skip
    assert requiem.sheet("Ines") == replace(
        before,
        banes=("Mirrors", "Garlic"),
        afflictions={"Mirrors": (Effect("social_pools", -2), Effect("wits", -1))},
        specialties={"brawl": ("Biting", "Kicks")},
        merits={"Haven": 2},
        clan="Nosferatu",
        derangement="Vertigo",
    )


def test_the_rollers_sheet_is_shown_and_the_verdict_says_dramatic(requiem):
    requiem.keys("d laz <Space> wits <Enter>")
    assert requiem.selected == ["Lazare"]
    requiem.keys("22 <Enter> x")
    assert "dramatic failure" in requiem.verdict
