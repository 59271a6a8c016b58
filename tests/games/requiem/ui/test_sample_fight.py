from gm_tracker.games.requiem.rules.rolls import PoolRoll


def test_the_sample_by_keys(requiem):
    gm = requiem
    assert gm.names[:5] == ["Ines", "Odile", "Marcel", "Lazare", "Big Sal"]

    # A Bestial critical: the Beast spends Vitae, the control roll fails, and Frenzy follows.
    gm.keys("s d1 <Enter><Enter> 834 <Enter> 05 <Enter> 5 <Enter>")
    assert "3 successes, Bestial critical" in gm.dock
    gm.keys("i <Enter> 99 <Enter>")
    assert "5 successes, Bestial critical, critical success" in gm.dock
    gm.keys("123")
    assert (gm.row("Ines")["Vitae"], gm.row("Ines")["State"]) == ("7", "")
    gm.keys("<Enter>")
    assert (gm.row("Ines")["Vitae"], gm.row("Ines")["State"], gm.sheet("Ines").beats) == (
        "6",
        "Frenzy of rage",
        1,
    )
    assert (gm.sheet("Docker 1").lethal, gm.row("Docker 1")["Pen"]) == (6, "−2")
    gm.keys("<Ctrl+Z>")
    assert (gm.row("Ines")["Vitae"], gm.row("Ines")["State"], gm.sheet("Docker 1").lethal) == (
        "7",
        "",
        0,
    )
    gm.keys("<Ctrl+Shift+Z>")

    # Odile's Beast count is asked for. Willpower then cancels her Bestial failure.
    gm.keys("n d <Enter> astuce+occult <Enter>")
    assert "Odile has 9 Vitae. How many Beast dice" in gm.dock
    gm.keys("2 <Enter> 7432 <Enter> 15 <Enter>")
    assert "Bestial failure" in gm.dock
    gm.keys("w 823 <Enter><Enter><Enter>")
    assert gm.log[0].startswith("Odile: Wits + Occult, 1 success")
    assert (gm.row("Odile")["WP"], gm.row("Odile")["Beast"]) == ("3/4", "2")

    # The taxi driver drives and shoots at once, with two dice for each.
    gm.keys("n s d1 <Enter><Enter> s dex+drive <Enter>")
    assert "Marcel, Dexterity + Firearms: 2 dice" in gm.dock
    assert "At the same time, Dexterity + Drive: 2 dice" in gm.dock
    gm.keys("89 <Enter><Enter> 93 <Enter><Enter><Enter>")
    assert (gm.row("Docker 1")["Health"], gm.row("Docker 1")["State"]) == (
        "2 aggravated, 5 lethal in 7 boxes",
        "Bleeding out",
    )

    # A pool under 1 is a chance die.
    gm.keys("n d <Enter> int+medicine <Enter>")
    assert "a chance die" in gm.dock
    gm.keys("0 <Enter><Enter><Enter> 88 <Enter><Enter>")
    assert gm.log[0].startswith("Lazare: Intelligence + Medicine, 2 successes, Bestial critical")

    # Buckshot is downgraded and overflows. Fire is not, and brings torpor.
    gm.keys("n s ines <Enter><Enter> 88 <Enter> 9 <Enter> <Ctrl+T> 9 <Enter>")
    assert gm.row("Ines")["Health"] == "2 lethal, 5 bashing in 7 boxes"
    gm.keys("a <Enter><Enter> l 888 <Enter> 9 <Enter><Enter><Enter>")
    assert (gm.row("Ines")["State"], gm.row("Big Sal")["Def"]) == ("Torpor, Frenzy of rage", "0")

    rows = gm.rows
    gm.restart()
    assert gm.rows == rows
    gm.keys("nnnn")
    assert (gm.acting, gm.session.state.round, gm.row("Big Sal")["Def"]) == ("Odile", 2, "3")
    assert sum(isinstance(event, PoolRoll) and not event.owed for event in gm.events) == 11
