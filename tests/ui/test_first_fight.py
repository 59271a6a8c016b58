import re
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "first-fight.md"


def test_the_manuals_first_fight_goes_as_it_says(gm):
    gm.launch().keys("<Enter>")
    for keys in re.findall(r"^\| (`.*?`) \|", PAGE.read_text("utf-8"), re.MULTILINE):
        for key in re.findall("`(.*?)`", keys):
            gm.keys(f"<{key}>" if key == "Enter" or "Ctrl" in key else key.lower())
    assert gm.log[0].startswith("The Tallow King misses Ash")
    assert (gm.row("Cultist 3")["State"], gm.row("Wick 1")["State"]) == ("Unconscious", "Vessel")
    assert any(text.startswith("Briar hits Wick 1\nundone") for text in gm.log)
