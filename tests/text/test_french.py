import importlib.util
import io
import re
from pathlib import Path

import pytest
from babel.messages import mofile

from gm_tracker.cli import main
from gm_tracker.core.log.events import Joined
from gm_tracker.core.records import Who
from gm_tracker.games.registry import GAMES
from gm_tracker.games.requiem.text.traits import NAMES, trait_name
from gm_tracker.text import language
from gm_tracker.text.events import tell
from gm_tracker.text.games import words_for

ROOT = Path(__file__).parents[2]
spec = importlib.util.spec_from_file_location(
    "translations", ROOT / "packaging" / "translations.py"
)
translations = importlib.util.module_from_spec(spec)
spec.loader.exec_module(translations)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def test_every_string_is_translated_with_the_same_placeholders():
    catalog, wrong = translations.read("fr"), []
    for message in filter(lambda each: each.id, translations.template()):
        english, found = forms(message.id), catalog.get(forms(message.id)[0], message.context)
        french = forms(found.string) if found else []
        fields = [set(re.findall(r"{\w*}|%\(?\w+", text)) for text in english + french]
        if french and len(english) == 2:  # A singular may say "one" in words.
            for singular in fields[::2]:
                singular |= fields[1] & {"{count}"}
        if (
            len(french) != len(english)
            or not all(french)
            or any(each != fields[0] for each in fields)
        ):
            wrong.append(message.id)
    assert wrong == []


def test_the_compiled_catalogue_is_up_to_date():
    def strings(data):
        return {
            (str(each.id), each.context): each.string
            for each in mofile.read_mo(io.BytesIO(data))
            if each.id
        }

    compiled = io.BytesIO()
    mofile.write_mo(compiled, translations.read("fr"))
    assert strings(compiled.getvalue()) == strings((translations.FOLDER / "fr.mo").read_bytes())


def test_the_french_names_that_are_shown_can_be_typed():
    language.use("fr")
    assert [key for key, names in NAMES.items() if trait_name(key) not in names] == []


@pytest.mark.parametrize(
    ("variable", "code"), [("fr_CA.UTF-8", "fr"), ("de:fr", "fr"), ("de_DE", "en"), ("C", "en")]
)
def test_the_systems_language_is_followed(monkeypatch, variable, code):
    monkeypatch.setenv("LANGUAGE", variable)
    language.use(None)
    assert language.current() == code


def test_the_command_line_speaks_french(capsys):
    assert (
        main(
            ["--language", "fr", "roll", "vault", "--dice", "2", "--against", "8", "--faces", "44"]
        )
        == 0
    )
    assert main(["roll", "vault", "--language", "fr"]) == 2
    out, err = capsys.readouterr()
    assert ("8 contre 8\u00a0: réussite" in out, "obligatoires" in err) == (True, True)


@pytest.mark.parametrize("game", ["vault", "requiem"])
def test_both_rules_pages_cover_the_same_rules(game):
    english, french = (
        re.findall(
            r"^[|-] ([VRB]\d+)",
            (ROOT / "docs" / folder / f"rules-{game}.md").read_text("utf-8"),
            re.MULTILINE,
        )
        for folder in ("", "fr")
    )
    assert english == french != []


def test_an_event_that_was_told_in_one_language_is_told_anew_in_another():
    words, event = words_for(GAMES["vault"]), Joined((Who(1, "Odile"),))
    told = language.in_every_language(lambda: tell(words, event).headline)
    assert told == ["Odile joins", "Odile arrive"]
