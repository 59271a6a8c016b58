"""Characters as GMs write them: prose, Markdown, a column each, specialties and slips."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gm_tracker.core.errors import Refusal
from gm_tracker.core.records import Side
from gm_tracker.games.registry import GAMES
from gm_tracker.games.requiem.rules import sheets
from gm_tracker.games.requiem.rules.sheets import ATTRIBUTES, SKILLS, Kind, RequiemSheet
from gm_tracker.games.requiem.text.traits import NAMES
from gm_tracker.text.refusals import explain
from gm_tracker.transfer.roster.reading import read_roster
from gm_tracker.transfer.roster.sources import read_source
from tests.transfer.files import read

IDA = RequiemSheet(
    kind=Kind.VAMPIRE,
    clan="Mekhet",
    wits=3,
    strength=2,
    dexterity=4,
    skills={"athletics": 3, "animal_ken": 2},
    specialties={"athletics": ("Running", "Roofs")},
    disciplines={"celerity": 1},
    armour=1,
    ballistic=3,
)
WAYS = {
    "a book": """Ida
Clan: Mekhet
Mental Attributes: Wits 3
Physical Attributes: Strength 2, Dexterity 4
Physical Skills: Athletics (Running, Roofs) 3
Social Skills: Animal Ken 2
Disciplines: Celerity 1
Armor: 1/3""",
    "a line each": """Name: Ida\r
Kind: Vampire | Clan: Mekhet\r
Wits: 3\r
Strength = 2\r
Dexterity:\t4\r
Athletics: 3 (Running, Roofs)\r
Animal Ken: 2\r
Celerity: 1\r
Armour: 1 / 3\r
""",
    "headings and dots": """IDA_
=====
Vampire
Clan: Mekhet

ATTRIBUTES
Finesse Wits ●●●○○ Dexterity ●●●●○
Strength • •

SKILLS

Physical
Athletics (Running, Roofs) ***
Social
Animal Ken ●●○○○

DISCIPLINES
Celerity ●

Combat
Armor 1/3""".replace("IDA_", "Ida"),
    "Markdown": """## Ida (Vampire)

**Clan:** *Mekhet*

### Attributes

| Wits | Str | Dex |
|:-:|:-:|:-:|
| 3 | 2 | 4 |

### Skills
- **Athletics** 3 (Running, Roofs)
- Animal Ken 2

**Disciplines**: Celerity •
> Armor: 1/3""",
    "French": """Nom\u00a0: Ida   Clan : Mekhet
Attributs mentaux : Ast 3
Attributs physiques : For 2 ; Dextérité 4.
Compétences physiques : Sports [Running, Roofs] ●●●,
Animaux ●●
Disciplines : Célérité 1
Armure : 1/3""",
    "one line": "Ida, Vampire: Wits 3, Str 2, Dex 4, Athletics 3 (Running, Roofs), Animal Ken 2, "
    "Celerity 1, Armor 1/3, Clan: Mekhet",
    "a Markdown table": """# Cast

| Name | Clan | Wits | Str | Dex | Skills | Celerity | Armor |
|:--|---|--:|---|---|---|---|---|
| **Ida** | Mekhet | 3 | 2 | 4 | Athletics 3 (Running, Roofs) Animal Ken 2 | ● | 1/3 |
""",
    "a column": """Cast;
;Ida
Clan;Mekhet
Attributs;
Astuce;3
Force;2
Dex;4
Sport;3 (Running, Roofs)
Animaux;2
Célérité;1
Armure;1/3
""".replace("\n;Ida", "\nNom;Ida"),
}
LAMPLIGHTER = "Initiative 7, Attack 10, Defence 9, Damage 3d6, Resistance 3, Vitality 4"


def characters(roster):
    assert list(map(str, roster.problems)) == []
    return [each.character for each in roster.arrivals]


@pytest.mark.parametrize("way", WAYS)
def test_one_character_written_in_many_ways(tmp_path, way):
    roster = read(tmp_path, WAYS[way], "requiem")
    [ida] = characters(roster)
    assert (ida.name, ida.sheet, ida.notes, roster.unread) == ("Ida", IDA, "", [])
    assert sheets.full_defense(ida.sheet) == 6


@pytest.mark.parametrize("way", list(WAYS)[:6])
@pytest.mark.parametrize("between", ["\n", "\n\n", "\n\n---\n"])
def test_several_blocks(tmp_path, way, between):
    names = ["Ida", "Docker 2", "The Grey Man"]
    roster = read(
        tmp_path, between.join(WAYS[way].replace("Ida", each) for each in names), "requiem"
    )
    assert [(each.name, each.sheet) for each in characters(roster)] == [
        (each, IDA) for each in names
    ]


@pytest.mark.parametrize("corner", ["Name", "", "Trait"])
@pytest.mark.parametrize("row", ["{},{},{}\n", "| {} | {} | {} |\n"])
def test_a_column_for_each_character(tmp_path, corner, row):
    rows = [(corner, "Alda", "Bruno"), ("Kind", "Vampire", "Mortal"), ("Strength", 3, "many")]
    lines = [row.format(*each) for each in rows]
    text = "".join([lines[0], *["|-|-|-|\n"] * ("|" in row), *lines[1:]])
    [problem] = read(tmp_path, text, "requiem").problems
    assert str(problem).startswith(f"Row {3 + ('|' in row)}, column C (Strength)")
    found = characters(read(tmp_path, text.replace("many", "2"), "requiem"))
    assert [(each.name, each.sheet.strength) for each in found] == [("Alda", 3), ("Bruno", 2)]


def test_the_vaults_stat_blocks(tmp_path):
    text = f"""Tonight's cast

Lamplighter (Mortal)
{LAMPLIGHTER}
He saw 3 men leave, and will not say so.

Ombre du puits
Nature : Ombre Éveillée
Attributs : Init 12, Attaque 14, Défense 11, Dommage 4, Résistance 5, Vitalité 6/8, Ruse 9
Pouvoirs
Noyade : sous l'eau, 2 fois par nuit
Écho

Yew
Player: Sam
Attributes: Dex 4, Str 3, Fortitude 5
Skills: Attack +3, Evoke +2, Lockpicking +1
Vitality: 12   Karma: 4/5
Disciplines: Morph, Ward
"""
    roster = read(tmp_path, text)
    lamplighter, shadow, yew = characters(roster)
    assert (lamplighter.sheet.nature, lamplighter.sheet.damage) == ("mortal", 3)
    assert lamplighter.notes == "Tonight's cast\nHe saw 3 men leave, and will not say so."
    assert [line for line, _text in roster.unread] == [1, 5]
    assert (shadow.sheet.vitality, shadow.sheet.attributes) == (6, {"Ruse": 9})
    assert [each.name for each in shadow.sheet.powers] == ["Noyade", "Écho"]
    assert (yew.side, yew.sheet.resistance, yew.sheet.karma) == (Side.PARTY, 5, 4)
    assert yew.sheet.skills == {"attack": 3, "evoke": 2, "Lockpicking": 1}
    assert [each.name for each in yew.sheet.disciplines] == ["Morph", "Ward"]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (f"Rag\n{LAMPLIGHTER}", "Line 1: This character lacks a value: Nature."),
        (f"Rag\nMortal\n\n{LAMPLIGHTER}".replace("ance 3", "ance 0"), "Line 4 (Resistance): "),
        (f"Nature: Mortal\n{LAMPLIGHTER}", "A name is needed"),
        ("Yew\nDex 4\nSkills: Bind 1\nSkills: Evok +2", "Line 4 (Skills): “Evok” is nearly Evoke"),
    ],
)
def test_a_fault_in_prose_is_named_by_its_line(tmp_path, text, fault):
    assert [fault in str(each) for each in read(tmp_path, text).problems] == [True]


def test_nothing_is_guessed_or_dropped_in_silence(tmp_path):
    text = """Ida
Clan: Mekhet
Strenght 3, Wits 2, Speed 10
Wits: 4
Initiative: 5 (7 with Celerity)
Skills: Juggling 2
Disciplines: Auspex 1 (Beast's Hackles)
Merits: Status (City, Court) ••, Allies 1 (Police)
She never blinks."""
    roster = read(tmp_path, text, "requiem")
    [ida], said = characters(roster), "\n".join(roster.warnings())
    for words in ("vampires: Ida", "“Strenght” is nearly Strength", "Speed", "own: Juggling"):
        assert words in said
    assert [line for line, _text in roster.unread] == [4, 5, 9]
    for words in ("Strenght: 3", "Wits: 4", "7 with Celerity", "Hackles", "never blinks"):
        assert words in ida.notes
    assert ida.sheet.merits == {"Status (City, Court)": 2, "Allies (Police)": 1}


@pytest.mark.parametrize(("meant", "skill"), [("Persuasion", "persuasion"), (None, "Persuation")])
def test_a_slip_is_read_as_the_gm_settles_it(tmp_path, meant, skill):
    text = "Name,Kind,Dexterty,Skills\nIda,Mortal,3,Persuation 2\n"
    assert list(read(tmp_path, text, "requiem").doubts) == ["dexterty", "persuation"]
    roster = read(tmp_path, text, "requiem", persuation=meant, dexterty=meant and "Dexterity")
    [ida] = characters(roster)
    assert (ida.sheet.skills, ida.sheet.dexterity, roster.doubts) == (
        {skill: 2},
        3 if meant else 1,
        {},
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{\n "name": "Ida"}', "This is JSON"),
        ("%PDF-1.7", "This is PDF"),
        (WAYS["a book"], "the other game"),
        ("Name: a\nDex 1\n" * 20_001, "20,000 rows"),
    ],
    ids=lambda value: value[:12],
)
def test_text_that_cannot_be_read_says_what_it_is(tmp_path, text, cause):
    with pytest.raises(Refusal) as caught:
        read(tmp_path, text)
    assert cause in explain(caught.value)


@st.composite
def blocks(draw):
    ratings = draw(
        st.dictionaries(st.sampled_from([*ATTRIBUTES, *SKILLS]), st.integers(1, 5), min_size=1)
    )
    said = []
    for key, dots in ratings.items():
        name = draw(st.sampled_from(NAMES[key]))
        number = draw(st.sampled_from([str(dots), "●" * dots, ("•" * dots).ljust(5, "○")]))
        said += [
            draw(st.sampled_from([name, name.upper()])),
            draw(st.sampled_from([" ", ": ", " : "])),
            number,
        ]
        said.append(draw(st.sampled_from([", ", "; ", "\n", "\n\n", "  ", "\n- "])))
    return ratings, "".join(said[:-1])


@given(
    st.lists(blocks(), min_size=1, max_size=3), st.sampled_from(["{}\n", "# {}\n\n", "Name: {}\n"])
)
def test_any_block_reads_back_as_it_was_meant(written, heading):
    names, game = ["Alda", "Bruno", "Cléo"], GAMES["requiem"]
    text = "\n\n".join(
        heading.format(name) + block for name, (_, block) in zip(names, written, strict=False)
    )
    found = characters(read_roster(read_source(text, game), game))
    assert [each.name for each in found] == names[: len(written)]
    for (ratings, _block), each in zip(written, found, strict=True):
        own = {key: getattr(each.sheet, key) for key in ATTRIBUTES} | each.sheet.skills
        assert own == dict.fromkeys(ATTRIBUTES, 1) | ratings


PIECES = sorted(
    {*re.findall(r"\w+|\W", "".join([*WAYS.values(), LAMPLIGHTER])), "\0", "9" * 30, "Notes"}
)


@given(
    st.lists(st.sampled_from(PIECES), max_size=60).map("".join),
    st.sampled_from(list(GAMES.values())),
)
def test_any_text_gives_a_roster_or_our_own_error(text, game):
    try:
        roster = read_roster(read_source(f"Ida\nDex 2\n{text}", game), game)
    except Refusal as refusal:
        assert explain(refusal)
    else:
        assert roster.arrivals or all(map(str, roster.problems))
        assert all(roster.warnings())
