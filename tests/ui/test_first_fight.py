import re
from pathlib import Path

import pytest

from gm_tracker.text import language

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize(
    ("code", "folder", "last", "cultist"),
    [
        ("en", "", "Ash, Briar, Cinder succeed · Dirge fails", "Cultist 3"),
        ("fr", "fr", "Ash, Briar, Cinder réussissent · Dirge échoue", "Cultiste 3"),
    ],
)
def test_the_manuals_first_fight_goes_as_it_says(gm, code, folder, last, cultist):
    language.use(code)
    gm.launch().keys("<Enter>")
    page = (DOCS / folder / "first-fight.md").read_text("utf-8").replace("Entrée", "Enter")
    for keys in re.findall(r"^\| (`.*?`) \|", page, re.MULTILINE):
        for key in re.findall("`(.*?)`", keys):
            gm.keys(
                f"<{key}>"
                if key == "Enter" or "Ctrl" in key
                else key.lower().replace(" ", "<Space>")
            )
    assert gm.log[0].startswith(last)
    assert (gm.sheet(cultist).status, gm.sheet("Briar").karma) == ("unconscious", 5)
    assert (gm.sheet("Ash").vitality, gm.sheet("Briar").vitality, gm.panel) == (12, 8, None)
    assert [event.karma for event in gm.events if getattr(event, "karma", 0)] == [1]
