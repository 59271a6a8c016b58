"""One evening of what really happens in a fight."""

import pytest

from tests.ui.driver import FRENCH_TOP_ROW, WITH_CAPS_LOCK


@pytest.mark.parametrize(
    "layout", [{}, FRENCH_TOP_ROW, WITH_CAPS_LOCK], ids=["us", "french", "caps lock"]
)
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

    gm.keys("n u moth <Enter> 6621 <Enter>")
    assert gm.spent("Briar", "major") == 1
    assert gm.row("Moth Choir")["State"] == "Acts this round, Ally"

    gm.keys("n v a c1,c2 <Enter> <Tab>")
    gm.type("A wheel of sparks")
    gm.keys("<Enter> 66221 <Enter> 321111 <Enter>")
    assert (
        gm.row("Cinder")["State"],
        gm.row("Cultist 1")["Vitality"],
        gm.row("Cultist 2")["Vitality"],
    ) == ("Karma 3", "1/4", "1/4")
    assert "“A wheel of sparks”" in gm.log[0]

    gm.go("fore")
    gm.keys("c terr <Enter> 1 <Tab> Flees <Enter>")
    assert gm.row("Foreman")["State"] == "Acts this round, Terrified · 1"

    gm.keys("+ <Enter> 661 <Enter>")
    assert (gm.row("Dirge")["Init"], gm.row("Dirge")["State"]) == ("12", "Acts this round, Karma 5")

    gm.keys("<Ctrl+F> ash <Space> misses <Enter> <F2> <Enter> 4421 <Enter> 33221 <Enter>")
    assert "“Ash misses Cultist 3” becomes “Ash hits Cultist 3”." in gm.dock
    assert "Cultist 3: Vitality 4 → 1" in gm.dock
    gm.keys("<Enter> <Tab> <Esc>")
    assert (gm.row("Cultist 3")["Vitality"], gm.acting) == ("1/4", "Cinder")
    (told,) = (text for text in gm.log if text.startswith("Ash hits Cultist 3\ncorrected"))
    assert ("4 4 2 1" in told, "4 3 2 1" in told, "Ash misses" in told) == (True,) * 3

    gm.keys("n" * 6)
    assert (gm.acting, "Foreman, Terrified: Flees" in gm.dock) == ("Foreman", True)
    gm.keys("n" * 9 + "o n")
    assert "Terrified" in gm.row("Foreman")["State"]
    gm.keys("n")
    assert (gm.acting, gm.row("Foreman")["State"]) == ("Cinder", "")
