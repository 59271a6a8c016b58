"""The shapes of sheets that GMs really keep. The characters are invented."""

import pytest
from msgspec.structs import asdict

from gm_tracker.games.requiem.rules.sheets import RequiemSheet
from tests.transfer.files import read

MEKHET = {"kind": "vampire", "clan": "Mekhet"}
CLEVER = {"intelligence": 2, "wits": 3}
TAROT = {"skills": {"occult": 3}, "specialties": {"occult": ("Tarot",)}}


def check(roster, sheet, noted):
    """Nothing else is set, and whatever is in the notes has been reported."""
    assert (list(map(str, roster.problems)), roster.doubts) == ([], {})
    [(ida, _is_regular)] = roster.arrivals
    assert (ida.name, asdict(ida.sheet)) == ("Ida", asdict(RequiemSheet()) | sheet)
    assert (bool(ida.notes), bool(roster.noted or roster.unread)) == (bool(noted),) * 2
    assert all(each in ida.notes for each in noted.split("|"))


@pytest.mark.parametrize(
    ("text", "sheet", "noted"),
    [
        ("Clan: Mekhet Attributes: Intelligence 2, Wits 3", MEKHET | CLEVER, ""),
        ("Clan: Mekhet Intelligence 2, Wits 3", MEKHET | CLEVER, ""),
        ("Clan: Mekhet Apparent Age: 30", MEKHET, "Apparent Age: 30"),
        ("Clan: Mekhet, embraced long ago", MEKHET, "embraced long ago"),
        ("Mask: Nurturer Mental Attributes: Intelligence 2, Wits 3", CLEVER, "Mask: Nurturer"),
        ("Virtue: Hope Intelligence: 2 Wits: 3", CLEVER, "Hope"),
        (
            "Skills: Brawl 2 Merits: Haven 2 Herd 1 Health: 9",
            {"skills": {"brawl": 2}, "merits": {"Haven": 2, "Herd": 1}, "health": 9},
            "",
        ),
        (
            "Merits:\nHaven: 2\nStatus (Invictus): 1\nStatus: 3",
            {"merits": {"Haven": 2, "Status (Invictus)": 1, "Status": 3}},
            "",
        ),
        (
            "Merits: Striking Looks, Style: Boxing ••, Herd 1, Herd 2",
            {"merits": {"Style: Boxing": 2, "Herd": 1}},
            "Striking Looks|Herd 2",
        ),
        ("Attributes: Intelligence\n2, Wits 3\nSkills: Occult\n(Tarot) 3", CLEVER | TAROT, ""),
        (
            "Skills: Occult 3\n(Tarot), Animal\nKen 2\n"
            "Merits: Safe Place (Old tannery) 1, Fast\nReflexes ●●",
            TAROT
            | {
                "skills": {"occult": 3, "animal_ken": 2},
                "merits": {"Safe Place (Old tannery)": 1, "Fast Reflexes": 2},
            },
            "",
        ),
        (
            "Occult: 3 (Tarot), (Ghosts)",
            TAROT | {"specialties": {"occult": ("Tarot", "Ghosts")}},
            "",
        ),
        ("Occult 3\nOccult Specialty: Tarot", TAROT, ""),
        ("Occult: 3, Tarot", {"skills": {"occult": 3}}, "Tarot"),
        ("Clan: Mekhet\nNature: Survivor", MEKHET, "Nature: Survivor"),
        ("Nature: Survivor\nType: Ghoul", {"kind": "ghoul"}, "Nature: Survivor"),
        (
            "Wits 3\nVitae per turn: 1\nWillpower (spent): 2\nMental Defense: 4\nWeapons 2",
            {"wits": 3},
            "turn: 1|(spent): 2|Mental Defense: 4|Weapons: 2",
        ),
        ("Vitae/per Turn: 9/1", {"kind": "vampire", "vitae": 9}, ""),
        ("Health: □□□■\nSize: Medium\nDrive ●●*", {"skills": {"drive": 2}}, "□■|Medium|*"),
        (
            "Wits 3\nTheban Sorcery 2\nDisciplines: Vigueur 2",
            {"wits": 3, "disciplines": {"Theban Sorcery": 2, "vigor": 2}},
            "",
        ),
        ("Wits 3\nWeapons: Knife +1 Health: 7", {"wits": 3}, "Knife +1 Health: 7"),
    ],
)
def test_a_stat_block(tmp_path, text, sheet, noted):
    check(read(tmp_path, f"Ida\n{text}\n", "requiem"), sheet, noted)


@pytest.mark.parametrize(
    ("cells", "sheet", "noted"),
    [
        (
            {"Vitae Per Turn": 1, "Strength (bonus)": 2, "Dex (dots)": 3},
            {"dexterity": 3},
            "Turn|bonus",
        ),
        ({"XP Left": 3, "XP Spent": 9, "Willpower Spent": 1}, {"experience": 3}, "XP Spent: 9"),
        ({"Resolve": 4, "WP left": 2}, {"resolve": 4, "willpower": 2}, ""),
        (
            {"Occult": 3, "Occult Spec": "Tarot", "Merit 1": "Haven ●●", "Theban": "●", "Coils": 0},
            TAROT | {"merits": {"Haven": 2}, "disciplines": {"Theban Sorcery": 1}},
            "",
        ),
        (
            {"Merit 1": "Haven", "Merit 1 Dots": 2, "Merit #2": "Striking Looks"},
            {"merits": {"Haven": 2}},
            "Merit #2: Striking Looks",
        ),
        ({"Stealth": "●●●†", "Health": "□□□□■■"}, {"skills": {"stealth": 3}}, "†|Health: □"),
        ({"Wits": "3*", "Defense": "4 (5 armed)"}, {"wits": 3, "defense": 4}, "*|5 armed"),
        (
            {"Nature": "Survivor", "Type": "Ghoul", "Status": 2},
            {"kind": "ghoul"},
            "Survivor|Status",
        ),
        ({f"X{at}": "" for at in range(365)} | {"Wits": 3}, {"wits": 3}, ""),
    ],
)
@pytest.mark.parametrize("around", ["{}", "```csv\n{}```\n"])
def test_a_table(tmp_path, cells, sheet, noted, around):
    rows = (["Name", "Size", *cells], ["Ida", "5", *map(str, cells.values())])
    text = "".join(",".join(row) + "\n" for row in rows)
    check(read(tmp_path, around.format(text), "requiem"), sheet, noted)


def test_a_cell_that_should_be_a_number_is_still_a_fault(tmp_path):
    problems = read(tmp_path, "Name,Wits,Health\nIda,lots,7 boxes\n", "requiem").problems
    places = [str(each).partition(":")[0] for each in problems]
    assert places == ["Row 2, column B (Wits)", "Row 2, column C (Health)"]


def test_a_nickname_in_quotation_marks_as_the_clipboard_has_it(tmp_path):
    text = 'Name\tWits\tNotes\n"Lucky" Sam\t2\t"Hi", he said\nBo\t3\t"two\n""lines"""\n'
    found = [each.character for each in read(tmp_path, text, "requiem").arrivals]
    assert [(each.name, each.notes) for each in found] == [
        ('"Lucky" Sam', '"Hi", he said'),
        ("Bo", 'two\n"lines"'),
    ]


def test_the_words_around_a_fenced_table_are_no_characters(tmp_path):
    roster = read(tmp_path, "Here it is:\n~~~\nName;Wits\nIda;3\n~~~\nEnjoy!", "requiem")
    assert (len(roster.arrivals), [line for line, _text in roster.unread]) == (1, [1, 6])


def test_an_odd_attack_does_not_cost_the_others(tmp_path):
    roster = read(tmp_path, "Name,Dex,Attacks\nWren,4,Gun (loud); Knife (3 dice)\n")
    [(wren, _is_regular)] = roster.arrivals
    assert ([each.name for each in wren.sheet.attacks], wren.notes) == (
        ["Knife"],
        "Attacks: Gun (loud)",
    )
