import datetime
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from gm_tracker.core.campaign import new_campaign
from gm_tracker.core.characters import cast, library
from gm_tracker.core.characters.arrivals import Arrival, everyone, take_in
from gm_tracker.core.conditions import UNTIL_FIGHT_ENDS, Condition, Effect
from gm_tracker.core.errors import Refusal
from gm_tracker.core.records import Character, Side
from gm_tracker.core.state import rehearse
from gm_tracker.games.registry import GAMES
from gm_tracker.games.requiem.rules import sheets
from gm_tracker.games.requiem.rules.sheets import Style
from gm_tracker.games.vault.rules.sheets import Nature, Weapon, npc
from gm_tracker.text import language
from gm_tracker.text.imports import ImportFault
from gm_tracker.text.refusals import explain
from gm_tracker.transfer.campaigns import sample_campaign, shipped_creatures
from gm_tracker.transfer.csv_file import csv_bytes
from gm_tracker.transfer.roster.writing import roster_rows
from gm_tracker.transfer.spreadsheets.xlsx import xlsx_bytes
from tests.support import Table, condition, refused, vampire
from tests.transfer.files import BESTIARY, HEADER, PARTY, ods, read, text, with_part, xlsx, zipped

EXPECTED = [
    Character(
        name="Lamplighter",
        sheet=npc(Nature.MORTAL, 7, 10, 9, 3, 3, 4),
        notes="Old, and sees too much",
    ),
    Character(name="Père Givré", sheet=npc(Nature.UNBIDDEN, 13, 16, 15, 6, 6, 20)),
    Character(name="Rag", sheet=npc(Nature.AWAKENED_SHADOW, 11, 12, 12, 5, 4, 6)),
]
FRENCH = (
    "Bestiaire du port;;;;;;;;\r\n;;;;;;;;\r\n"
    "Vitalité;NOM;resistance;Nature;Init.;Attaque;Défense;Dommages;Notes\r\n"
    "4;Lamplighter;3;MORTEL;7;+10;9;3d6;Old, and sees too much\r\n;;;;;;;;\r\n"
    "20,0; Père  Givré\xa0;6;affranchi;13;16;15;6 dés;\r\n6/6;Rag;4;Ombre éveillée;11;12;12;5D;\r\n"
)


def with_cell(column, value):
    return [
        HEADER,
        [
            value if title == column else cell
            for title, cell in zip(HEADER, BESTIARY[1], strict=True)
        ],
    ]


def hide_a_sheet(book):
    book.create_sheet("Old").append(HEADER)
    book["Old"].append(["Ghost"])
    book["Old"].sheet_state = "hidden"


SAME = {
    "plain": text(BESTIARY),
    "tabs and a mark": text(BESTIARY, "\t", "\r\n").encode("utf-8-sig"),
    "utf-16": text(BESTIARY, "\t").encode("utf-16"),
    "utf-16 unmarked": text(BESTIARY).encode("utf-16-be"),
    "old mac": text(BESTIARY, ";", "\r").encode("mac_roman"),
    "dos": FRENCH.encode("cp850"),
    "french excel": FRENCH.encode("cp1252"),
    "declared separator": "sep=;\n" + text(BESTIARY, ";"),
    "decomposed accents": text(BESTIARY).replace("è", "e\u0300"),
    "header again": text([*BESTIARY[:2], HEADER, *BESTIARY[2:]]),
    "no last newline": text(BESTIARY).rstrip(),
    "xlsx": xlsx([["My bestiary"], [], *BESTIARY], hide_a_sheet),
    "xlsx of text": xlsx([[f" {cell} " for cell in row] for row in BESTIARY]),
    "ods": ods(BESTIARY),
}


@pytest.mark.parametrize("form", SAME)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, form):
    roster = read(tmp_path, SAME[form])
    assert ([each.character for each in roster.arrivals], roster.problems) == (EXPECTED, [])


def test_a_party(tmp_path):
    wren, yew = read(tmp_path, PARTY).arrivals
    sheet = wren.character.sheet
    assert (sheet.resistance, sheet.vitality, sheet.full_vitality, sheet.karma) == (4, 9, 12, 5)
    assert sheet.skills == {"attack": 2, "defend": 3, "evoke": 4, "mask": 2}
    assert (yew.character.side, yew.is_regular, yew.character.sheet.strength) == (
        Side.PARTY,
        True,
        None,
    )


def test_a_requiem_roster_derives_what_it_lacks(tmp_path):
    roster = read(
        tmp_path,
        "Nom;Type;Vigueur;Astuce;Dexterity;Athlétisme;Vitae;Joueur\nIda;Vampire;●●●○○;3;2;2;6/10;Sam\nCop;;;;;;;\n",
        "requiem",
    )
    ida, cop = (each.character for each in roster.arrivals)
    assert (
        sheets.boxes(ida.sheet),
        sheets.full_defense(ida.sheet),
        ida.sheet.vitae,
        ida.sheet.beast_dice,
    ) == (8, 4, 6, None)
    assert (ida.side, cop.side, cop.sheet) == (Side.PARTY, Side.ENEMY, sheets.RequiemSheet())
    assert "only a name" in roster.remarks()[0]


def test_unknown_columns_are_reported_and_kept(tmp_path):
    roster = read(tmp_path, text([[*HEADER, "Page", "Karma"], [*BESTIARY[3], 41, 2]]))
    assert (roster.arrivals[0].character.notes, list(roster.noted)) == (
        "Page: 41\nKarma: 2",
        ["Page", "Karma"],
    )


def test_a_cell_merged_downwards_serves_each_row(tmp_path):
    rows = [[*HEADER, "Side"], [*BESTIARY[1], "Ally"], BESTIARY[2]]
    roster = read(tmp_path, xlsx(rows, lambda book: book.active.merge_cells("J2:J3")))
    assert [each.character.side for each in roster.arrivals] == [Side.ALLY] * 2


def test_every_fault_is_named_by_row_and_column(tmp_path):
    rows = [
        *BESTIARY[:2],
        ["A", "Mortal", 1, 1, 1, 1, 0, 5, ""],
        ["B", "Werebeast", 1, 1, 1, 1, 1, "lots", ""],
    ]
    assert [str(problem).partition(":")[0] for problem in read(tmp_path, text(rows)).problems] == [
        "Row 3, column G (Resistance)",
        "Row 4, column B (Nature)",
        "Row 4, column H (Vitality)",
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (text(with_cell("Vitality", "")), "column H (Vitality): A value is needed"),
        (text(with_cell("Vitality", "1,000"), ";"), "not a whole number"),
        (text(with_cell("Vitality", "4.5")), "not a whole number"),
        (text(with_cell("Vitality", "13/12")), "above the full value"),
        (text(with_cell("Vitality", "12-Sep")), "made a date"),
        (text(with_cell("Damage", "4d10")), "not a whole number"),
        (text(with_cell("Damage", "4d6+1")), "not a whole number"),
        (xlsx(with_cell("Vitality", datetime.date(2026, 9, 12))), "made a date"),
        (xlsx(with_cell("Vitality", "=2+2")), "gives no value"),
        (text([HEADER, BESTIARY[3]]).replace(",4,6,", ",4,0,6,"), "10 cells for 9 columns"),
        (text(BESTIARY)[:-8], "ends in the middle of this row"),
        (text([row[:-2] for row in BESTIARY]), "A Vitality column is needed"),
        (text([[*HEADER, "Vitalité"], [*BESTIARY[1], 5]]), "already gives Vitality"),
        (text(BESTIARY[1:]), "No row has column titles"),
        (PARTY + "Total,,7,5,4,,5,,,\n", "row of totals"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_what_is_ambiguous_or_wrong_is_refused(tmp_path, data, cause):
    assert cause in " ".join(map(str, read(tmp_path, data).problems))


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        ("Name,Kind,Stamina,Wits,Vitae\nIda,Vampire,2,2,5\n", ImportFault.OTHER_GAME),
        (text(BESTIARY).replace('much"', "much"), ImportFault.OPEN_QUOTE),
        (xlsx(BESTIARY)[:2000], ImportFault.DAMAGED_WORKBOOK),
        (zipped("content.xml", '<!DOCTYPE a [<!ENTITY b "c">]><a/>'), ImportFault.DAMAGED_WORKBOOK),
        (zipped("letter.txt", "Dear GM"), ImportFault.NOT_A_SPREADSHEET),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", ImportFault.NOT_A_SPREADSHEET),
        (text(BESTIARY).encode("utf-16")[:-1], ImportFault.BROKEN_TEXT),
        (b"", ImportFault.NO_ROWS),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_a_file_that_is_no_roster(tmp_path, data, fault):
    with refused(fault):
        read(tmp_path, data)


REPEATED = '<table:table-row table:number-rows-repeated="{}"><table:table-cell table:number-columns-repeated="{}"><text:p>x</text:p></table:table-cell></table:table-row>'  # noqa: E501
HUGE = {
    "far column": (
        lambda: xlsx(BESTIARY, lambda book: book.active.cell(6000, 16384, "x")),
        "XFD6000",
    ),
    "far row": (
        lambda: xlsx(BESTIARY, lambda book: book.active.cell(1048576, 1, "x")),
        "row 1048576",
    ),
    "repeated cells": (lambda: ods(BESTIARY, REPEATED.format(20000, 256)), "far more"),
    "repeated rows": (lambda: ods(BESTIARY, REPEATED.format(10**9, 1)), "20,000 rows"),
    "bomb": (lambda: zipped("content.xml", b" " * 101_000_000), "far more"),
    "endless row": (
        lambda: with_part("sheet1", "</row>", "<c/>" * 5_000_000 + "</row>"),
        "far more",
    ),
    "endless styles": (
        lambda: with_part("styles", "<xf ", "<xf/>" * 5_000_000 + "<xf "),
        "far more",
    ),
    "entities": (
        lambda: with_part("sheet1", "<worksheet", '<!DOCTYPE a [<!ENTITY b "c">]><worksheet'),
        "damaged",
    ),
    "long": (lambda: text([HEADER, *[BESTIARY[3]] * 20_001]).encode(), "20,000 rows"),
    "wide": (lambda: b"Name,Nature" + b",x" * 9_000_000, "1,024 columns"),
    "large": (lambda: b"x" * 20_000_001, "20 MB"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap is Linux's")
@pytest.mark.parametrize("case", HUGE)
def test_past_the_limits_is_refused_within_400_mib(tmp_path, case):
    make, cause = HUGE[case]
    (tmp_path / "huge").write_bytes(make())
    code = (
        "import resource, sys; resource.setrlimit(resource.RLIMIT_AS, (400 << 20,) * 2); "
        "from gm_tracker.cli import main; sys.exit(main())"
    )
    arguments = ["import", tmp_path / "huge", "--game", "vault", "--dry-run"]
    done = subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, text=True)
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr


@pytest.mark.parametrize("update", [True, False])
def test_a_name_that_exists_is_updated_or_kept_beside(tmp_path, update):
    table = Table()
    for data, updating in ((PARTY, False), ("Name,Dexterity,Karma\nwren,6,2\n", update)):
        table.do(read(tmp_path, data).command(table.state, updating).apply)
    if update:
        assert (
            table.sheet("wren").dexterity,
            table.sheet("wren").vitality,
            table["wren"].player,
        ) == (6, 9, "Sam")
    assert table.order == (["wren", "Yew"] if update else ["Wren", "Yew", "wren 2"])


def without_ids(state):
    return [(replace(each.character, id=0), each.is_regular) for each in everyone(state)]


def round_trip(folder, state):
    """It gives the same by CSV and by XLSX."""
    rows, empty, back = roster_rows(state), new_campaign(state.game, "Empty"), []
    language.use("en")
    for data in (csv_bytes(rows), xlsx_bytes(rows)):
        roster = read(folder, data, state.game.id)
        assert (roster.problems, roster.noted, roster.unread) == ([], {}, [])
        back.append(without_ids(rehearse(empty, roster.command(empty, update=False).apply)))
    assert back[0] == back[1]
    return back[0]


@pytest.mark.parametrize("code", language.LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_an_exported_roster_imports_back_unchanged(tmp_path, game, code):
    language.use(code)
    draft = rehearse(sample_campaign(GAMES[game]), lambda draft: None)
    first, *_, last = draft.characters(draft.campaign.regulars)
    hurt = {
        "vault": {"vitality": 3, "karma": 0},
        "requiem": {"lethal": 2, "willpower": 1, "beats": 3},
    }[game]
    weapon = {"vault": {"damage": 3}, "requiem": {"style": Style.BRAWL}}[game]
    marks = (
        Condition("Cursed, a bit", reminder="Cough"),
        Condition(GAMES[game].conditions[0], True),
        condition("Armed", {"attack": GAMES[game].attack_type("Claws", **weapon)}, damage=1),
    )
    cast.edit(
        draft,
        replace(
            first,
            name="=1+1",
            sheet=replace(first.sheet, **hurt),
            conditions=marks,
            counters={"A, b": -2},
        ),
    )
    cast.edit(
        draft, replace(last, name="'-<b>x</b>", absent=True, notes='@a\n"b";c', tags=("x;y",))
    )
    library.save(
        draft, [member for member in draft.present if member not in draft.campaign.regulars]
    )
    cast.set_recurring(
        draft, [next(each.id for each in draft.every(Character) if each.side is Side.ENEMY)], True
    )
    take_in(
        draft,
        [
            Arrival(each, False)
            for each in (*shipped_creatures(GAMES[game]), Character(name="Fire"))
        ],
        False,
    )
    assert round_trip(tmp_path, draft) == without_ids(draft)


@pytest.mark.parametrize("game", GAMES)
def test_the_shipped_powers_and_attacks_import_back_unchanged(tmp_path, game):
    draft = rehearse(sample_campaign(GAMES[game]), lambda draft: library.save(draft, draft.present))
    take_in(draft, [Arrival(each, False) for each in shipped_creatures(draft.game)], True)
    assert round_trip(tmp_path, draft) == without_ids(draft)


def test_wounds_in_boxes_that_an_effect_gives_import_back(tmp_path):
    table = Table("requiem")
    table.add("Vera", vampire(), Side.PARTY)
    table.impose("Vera", condition("Tough", health=2))
    table.do(cast.edit_sheet, table.id("Vera"), replace(table.sheet("Vera"), bashing=9))
    assert round_trip(tmp_path, table.state) == without_ids(table.state)


def test_attacks_as_a_gm_writes_them(tmp_path):
    data = b'Name,Dex,Attacks\nWren,4,"Knife; Gun (ranged, mortal, +2, 4d)"\n'
    (arrival,) = read(tmp_path, data).arrivals
    assert arrival.character.sheet.attacks == (Weapon("Knife"), Weapon("Gun", True, True, 4, 2))


@pytest.mark.parametrize(
    ("column", "cell", "cause"),
    [
        ("Attacks", '[{"name": "Gun", "damage": 900}]', "from 0 to 100"),
        ("Powers", '[{"name": "X", "use": {"action": "nap"}}]', "not one of this game"),
        (
            "Powers",
            '[{"name": "X", "use": {"roll": {"contest": "own", "own": [0]}}}]',
            "not one of",
        ),
        ("Powers", '[{"name": "X", "use": {"outcomes": [{"gives": "servitor"}]}}]', "not one of"),
        ("Conditions", '[{"name": "asleep", "builtin": true}]', "asleep"),
    ],
)
def test_a_power_or_attack_that_could_not_be_used_is_refused(tmp_path, column, cell, cause):
    data = csv_bytes([["Name", "Dex", column], ["Wren", "4", cell]])
    (problem,) = read(tmp_path, data).problems
    assert cause in explain(problem.refusal)


CELLS = st.sampled_from(
    [
        *HEADER,
        "Kind",
        "Weapons",
        "Skills",
        "Mortal",
        "Stalker",
        "4",
        "9/12",
        "-",
        '"',
        '[{"a":1}]',
        "é",
    ]
) | st.text(max_size=5)
FILES = st.lists(st.lists(CELLS, max_size=9), max_size=4).map(
    lambda rows: text([HEADER[:2] + rows[0], *rows[1:]] if rows else []).encode()
)


@settings(suppress_health_check=list(HealthCheck))
@given(st.sampled_from(list(GAMES)), FILES | st.binary())
def test_any_file_gives_a_roster_or_our_own_error(tmp_path, game, data):
    try:
        roster = read(tmp_path, data, game)
    except Refusal as refusal:
        assert explain(refusal)
    else:
        assert roster.arrivals or all(map(str, roster.problems))


def test_an_update_leaves_wounds_and_timed_conditions_as_they_are(tmp_path):
    table = Table("requiem")
    table.add("Vera", vampire(), Side.PARTY)
    table.impose("Vera", condition("Tough", {"expiry": UNTIL_FIGHT_ENDS}, health=2))
    table.do(cast.edit_sheet, table.id("Vera"), replace(table.sheet("Vera"), lethal=8))
    before = table["Vera"]
    roster = read(tmp_path, b"Name,Side,Clan\nVera,Party,Gangrel\n", "requiem")
    table.do(roster.command(table.state, update=True).apply)
    assert table["Vera"] == replace(before, sheet=replace(before.sheet, clan="Gangrel"))


def test_a_bane_can_be_written_with_its_effects(tmp_path):
    data = b"Name,Banes\nVera,Bells: all pools -2; Rule: never lie\n"
    sheet = read(tmp_path, data, "requiem").arrivals[0].character.sheet
    assert sheet.banes == ("Bells", "Rule: never lie")
    assert sheet.afflictions == {"Bells": (Effect("pools", -2),)}


@pytest.mark.parametrize("code", language.LANGUAGES)
def test_specialties_and_traits_of_the_gms_own_import_back_unchanged(tmp_path, code):
    language.use(code)
    table = Table("requiem")
    own = {
        "skills": {"brawl": 2, "Persuation": 1, "Lore (old)": 3, "Area 51": 1},
        "specialties": {"brawl": ("Biting", "Bar fights"), "Persuation": ("a, b",)},
        "merits": {"Status (City)": 2, "Haven 2 (x)": 1},
        "armour": 1,
        "ballistic": 3,
    }
    table.add("Vera", replace(vampire(), **own), Side.PARTY)
    assert round_trip(tmp_path, table.state) == without_ids(table.state)
