import pytest
from hypothesis import given
from hypothesis import strategies as st

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.records import Side
from gm_tracker.games.requiem.rules import pools, rolls, sheets
from gm_tracker.games.requiem.rules.consequences import Accepted, VitaeOverspent, accept, offered
from gm_tracker.games.requiem.rules.errors import RequiemFault
from gm_tracker.games.requiem.rules.health import read_wounds
from gm_tracker.games.requiem.rules.pools import Cause, Part, Plan, build_pool
from gm_tracker.games.requiem.rules.settings import read_table
from gm_tracker.games.requiem.rules.sheets import Kind, Urge
from gm_tracker.games.requiem.text.gear import read_equipment
from gm_tracker.games.requiem.text.sums import read_term, split_sum
from gm_tracker.text.refusals import explain
from tests.support import Table, dice, refused, vampire


def table_with(sheet=None, **settings):
    table = Table("requiem", **settings)
    table.add("Vera", sheet or vampire(), Side.PARTY)
    return table


def pool(table, *terms, **plan):
    return build_pool(table.state, Plan(who=table["Vera"].who, terms=terms, **plan))


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("dex+fire", ["dexterity", "firearms"]),
        ("Dextérité+Drive", ["dexterity", "drive"]),
        ("force + bagarre + puissance", ["strength", "brawl", "vigor"]),
        ("ASTUCE+calme-2", ["wits", "composure", -2]),
        ("str+armes a feu", ["strength", "firearms"]),
        ("dex armes à feu animal ken -2", ["dexterity", "firearms", "animal_ken", -2]),
        ("-1", [-1]),
        ("'+é", [4, 2]),
    ],
)
def test_r1_trait_names_in_either_language(text, terms):
    assert [read_term(term, vampire()) for term in split_sum(text, vampire())] == terms


def test_an_unknown_trait_is_named():
    with refused(Fault.UNKNOWN_TRAIT):
        read_term("juggling", vampire())


def test_r1_r3_r4_b5_b7_every_line_of_the_sum():
    suit = Part(Cause.EQUIPMENT, 2, "Suit")
    whole = pool(
        table_with(vampire(bashing=6)),
        "dexterity",
        "firearms",
        difficulty=-7,
        equipment=(suit,),
        intensity=1,
    )
    assert [part.dice for part in whole.parts] == [3, 2, -7, 2, -2, 2]
    assert (whole.total, whole.dice, whole.is_chance, whole.beast) == (0, 1, True, 1)
    assert (pools.is_unusual(-7), pools.is_unusual(5)) == (True, False)


def test_b7_untrained_skills():
    assert [
        pool(table_with(), "dexterity", skill).total for skill in ("occult", "stealth", "empathy")
    ] == [0, 2, 2]


def test_r7_the_taxi_driver():
    table = table_with()
    driving = pool(table, "dexterity", "drive", alongside=(("dexterity", "firearms"),))
    [shooting] = pools.other_actions(table.state, driving.plan)
    assert (driving.total, build_pool(table.state, shooting).total) == (2, 2)


def test_r7_never_a_bonus_and_three_actions_add_up():
    table = table_with(vampire(skills={"drive": 8, "firearms": 2, "athletics": 5}))
    assert pool(table, 9, alongside=(("drive",),)).total == 9
    assert pool(table, 9, alongside=(("firearms",), ("athletics",))).total == 4


def test_r9_an_unset_count_is_never_assumed():
    with refused(RequiemFault.BEAST_UNSET):
        pool(table_with(vampire(beast_dice=None)), 4)
    assert pool(table_with(vampire(beast_dice=None, kind=Kind.MORTAL)), 4).beast == 0


def test_r9_tables_follow_vitae_and_willpower():
    tables = {"beast_table": read_table("0-2: 4, 3-6: 3"), "trauma_table": read_table("5+: 1")}
    sheets = [
        vampire(vitae=0, beast_dice=None),
        vampire(vitae=6, beast_dice=None),
        vampire(vitae=6),
    ]
    assert [pool(table_with(each, **tables), 9).beast for each in sheets] == [4, 3, 2]
    mortal = vampire(kind=Kind.MORTAL, urge=Urge.TRAUMA, beast_dice=None)
    traumatised = pool(table_with(mortal, **tables), 9)
    assert (traumatised.beast, traumatised.urge) == (1, Urge.TRAUMA)
    with refused(RequiemFault.TABLE_OVERLAPS):
        read_table("0+: 1, 4: 2")
    with refused(RequiemFault.NOT_A_TABLE):
        read_table("lots")


@pytest.mark.parametrize(
    ("humanity", "rounds_up", "count"), [(7, False, 3), (7, True, 4), (1, False, 0)]
)
def test_r13_the_control_roll(humanity, rounds_up, count):
    table = table_with(vampire(humanity=humanity, lethal=6), control_rounds_up=rounds_up)
    control = build_pool(table.state, pools.control_plan(table.state, table["Vera"].who))
    assert (control.total, control.beast, control.is_chance) == (count, 0, not count)


def test_r10_r14_b7_beats_become_experience():
    table = table_with(vampire(beats=4, willpower=1, beast_dice=0))
    table.do(accept, offered(rolls.roll_pool(pool(table, 5), dice("88888"))))
    assert (table.sheet("Vera").beats, table.sheet("Vera").experience) == (0, 1)
    table.do(accept, Accepted(rolls.roll_pool(pool(table, 2), dice("22")), dramatic=True))
    assert table.sheet("Vera").beats == 1


def test_r13_willpower_stops_at_0_and_trauma_threatens_the_derangement():
    table = table_with(vampire(willpower=0, urge=Urge.TRAUMA))
    failure = rolls.roll_pool(pool(table, 2), dice("14"))
    control = rolls.roll_pool(pool(table, 2), dice("22"))
    table.do(accept, Accepted(failure, loses_willpower=True, control=control, loses_control=True))
    assert (sheets.willpower(table.sheet("Vera")), table.conditions("Vera")) == (0, ["derangement"])


def test_what_is_not_there_cannot_be_spent():
    table = table_with(vampire(willpower=0, vitae=1))
    with refused(RequiemFault.NO_WILLPOWER):
        table.do(accept, Accepted(rolls.roll_pool(pool(table, 2, willpower=True), dice("222222"))))
    with refused(RequiemFault.NO_VITAE):
        table.do(accept, Accepted(rolls.roll_pool(pool(table, 2, intensity=2), dice("222222"))))


def test_b7_vitae_past_the_turns_limit_is_a_warning():
    table = table_with()
    table.start(Vera=9)
    for warned in (False, True):
        table.do(accept, Accepted(rolls.roll_pool(pool(table, 2, intensity=1), dice("222222"))))
        assert any(isinstance(event, VitaeOverspent) for event in table.events) is warned
    assert table.sheet("Vera").vitae == 4


def test_b7_blood_potency():
    everyone = [vampire(blood_potency=potency) for potency in range(1, 11)]
    assert [sheets.most_vitae(each) for each in everyone] == [
        10,
        11,
        12,
        13,
        15,
        20,
        25,
        30,
        50,
        75,
    ]
    assert [sheets.vitae_per_turn(each) for each in everyone] == [1, 2, 3, 4, 5, 6, 7, 8, 10, 15]
    with refused(RequiemFault.TOO_MUCH_VITAE):
        sheets.check_sheet(vampire(vitae=11))


def test_r4_equipment_holds_labelled_modifiers():
    suit, picks = read_equipment("Zoot suit: criminals +2, own streets +1, police -2\nLockpicks +2")
    assert (suit.modifiers, picks.modifiers) == (
        {"criminals": 2, "own streets": 1, "police": -2},
        {"": 2},
    )


@given(st.text(alphabet="dexfirbla+-−,:0123456789 é&\n", max_size=14) | st.text())
def test_any_text_gives_a_value_or_a_refusal_with_words(text):
    for read in (
        lambda: [read_term(term, vampire()) for term in split_sum(text, vampire())],
        lambda: read_table(text),
        lambda: read_wounds(text),
        lambda: read_equipment(text),
    ):
        try:
            assert read() is not None
        except Refusal as refusal:
            assert explain(refusal)
