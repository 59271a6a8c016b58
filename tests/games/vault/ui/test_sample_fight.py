from gm_tracker.games.vault.rules.checks import CheckRoll


def test_the_sample_from_the_welcome_page_to_the_last_enemy_down(gm):
    gm.launch().keys("<Enter>")
    assert len(gm.names) == 15
    gm.keys("i 6666 <Enter> 5555 <Enter> 66621 <Enter> 555 <Enter>")
    assert gm.names[:5] == ["Ash", "Briar", "Cinder", "Dirge", "The Tallow King"]

    # Ash knocks a Mortal out, in the fifteen keys that one exchange should take.
    gm.keys("a c3 <Enter> 4421 <Enter> 33321 <Enter>")
    assert (gm.row("Cultist 3")["Vitality"], gm.row("Cultist 3")["State"]) == ("0/4", "Unconscious")
    assert gm.spent("Ash", "major")

    # Briar misses, spends Karma, and breaks a Vessel.
    gm.keys("n a w1 <Enter> 5321 <Enter>")
    assert "5 + 2 = 7 against 12 misses" in gm.verdict
    gm.keys("k 321 <Enter> 542 <Enter> 64432")
    assert "Wick 1: Vitality 6 → 2, Vessel broken" in gm.dock
    gm.keys("<Enter>")
    assert (gm.row("Briar")["State"], gm.row("Wick 1")["State"]) == ("Karma 4", "")

    # Cinder kills the fallen Mortal. The GM undoes that, restarts, and redoes it.
    gm.keys("n a c3 <Enter> 66221 <Enter> 532166 <Enter>")
    assert (gm.row("Cultist 3")["Res"], gm.row("Cultist 3")["State"]) == ("0/3", "Dead")
    gm.keys("<Ctrl+Z>")
    assert (gm.row("Cultist 3")["Res"], gm.spent("Cinder", "major")) == ("3/3", 0)
    rows, log = gm.rows, gm.log
    gm.restart()
    assert (gm.rows, gm.log, gm.acting) == (rows, log, "Cinder")
    gm.keys("<Ctrl+Shift+Z>")
    assert gm.row("Cultist 3")["State"] == "Dead"

    gm.keys("n a tk <Enter> 661 <Enter> 33333333 <Enter>")
    assert gm.row("The Tallow King")["Vitality"] == "3/9"

    # On the enemies' turns, the players defend.
    gm.keys("n a ash <Enter> 3321 <Enter> <Enter> 65432 <Enter>")
    assert gm.row("Ash")["Vitality"] == "7/12"
    turns = []
    for _ in range(9):
        gm.keys("n a dirge <Enter> 661 <Enter>")
        turns.append(gm.acting)
    assert "Cultist 3" not in turns
    assert (turns[-1], gm.row("Dirge")["Vitality"]) == ("Thing in the Flue", "14/14")

    gm.keys("n")
    assert "Initiative for round 2" in gm.dock
    gm.keys("o a w1,w2,w3 <Enter> 6621 <Enter> 66666 <Enter>")
    assert {gm.row(f"Wick {n}")["State"] for n in (1, 2, 3)} == {"Departed"}
    gm.keys("n a thing <Enter> 6621 <Enter> 65541 <Enter>")
    gm.keys("n a c1,c2,c4,c5,c6 <Enter> 66221 <Enter> 333311 <Enter>")
    gm.keys("n a <Enter> 661 <Enter> 33333333 <Enter>")
    assert gm.row("The Tallow King")["State"] == "Defeated: may be Bound"
    assert "Every enemy is down" in gm.dock

    gm.keys("<Ctrl+E> <Enter>")
    assert (gm.names, gm.row("Ash")["Vitality"]) == (["Ash", "Briar", "Cinder", "Dirge"], "7/12")
    assert sum(isinstance(event, CheckRoll) for event in gm.events) == 23
