import ast
from pathlib import Path

import pytest

import gm_tracker
from gm_tracker.core.errors import Reason
from gm_tracker.core.log.events import InitiativeTaken
from gm_tracker.core.records import Who
from gm_tracker.games.registry import GAMES
from gm_tracker.games.requiem.text import refusals as requiem_refusals
from gm_tracker.games.vault.text import refusals as vault_refusals
from gm_tracker.text import refusals
from gm_tracker.text.events import tell
from gm_tracker.text.games import words_for
from gm_tracker.text.rich import Tone, fill, to_html, toned

SOURCE = sorted(Path(gm_tracker.__file__).parent.rglob("*.py"))
SHOWS_TEXT = {
    "Label",
    "Button",
    "Chip",
    "Tag",
    "Option",
    "Choice",
    "Told",
    "say",
    "say_or_hide",
    "set_title",
    "setPlaceholderText",
    "setWindowTitle",
    "setAccessibleName",
}


def test_every_reason_has_a_sentence():
    worded = {*refusals.SENTENCES, *vault_refusals.SENTENCES, *requiem_refusals.SENTENCES}
    assert worded == {reason for family in Reason.__subclasses__() for reason in family}


def test_a_gms_text_is_never_markup_or_a_template():
    text = fill("{name} hits {other}", name=toned("<b>{other}</b>", Tone.NAME), other="A&B")
    assert text == "<b>{other}</b> hits A&B"
    assert (
        to_html(text, {Tone.NAME: "x"})
        == '<span style="x">&lt;b&gt;{other}&lt;/b&gt;</span> hits A&amp;B'
    )


@pytest.mark.parametrize("layer", ["ui", "text"])
def test_no_words_reach_a_widget_unmarked(layer):
    unmarked = [
        f"{path.name}:{node.lineno}"
        for path in SOURCE
        if layer in path.parts
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call)
        and getattr(node.func, "id", getattr(node.func, "attr", "")) in SHOWS_TEXT
        and node.args
        and isinstance(node.args[0], ast.Constant)
        and any(map(str.isalpha, str(node.args[0].value)))
    ]
    assert unmarked == []


def test_a_large_fights_initiative_is_told_by_its_first_twenty():
    results = tuple((Who(n, f"Rat {n}"), n) for n in range(1, 301))
    headline = tell(words_for(GAMES["requiem"]), InitiativeTaken(results)).headline
    assert headline.startswith("Initiative results: Rat 300 (300), Rat 299 (299)")
    assert headline.endswith("Rat 282 (282), …and 281 more")
