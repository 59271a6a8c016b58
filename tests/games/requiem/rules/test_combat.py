import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from gm_tracker.core.errors import Fault
from gm_tracker.games.requiem.rules import actions, combat, health, rolls, sheets
from gm_tracker.games.requiem.rules.actions import Attack
from gm_tracker.games.requiem.rules.consequences import Accepted
from gm_tracker.games.requiem.rules.errors import RequiemFault
from gm_tracker.games.requiem.rules.health import Damage, read_wounds, take_damage, through_armour
from gm_tracker.games.requiem.rules.pools import Plan, build_pool
from gm_tracker.games.requiem.rules.sheets import UNARMED, Harm, Kind, Status, Style, Weapon
from tests.support import Table, dice, extra, refused, vampire

KNIFE, GUN = Weapon("Knife", Style.WEAPONRY, 1, 1), Weapon("Gun", Style.FIREARMS, 2)
TORCH = Weapon("Torch", Style.WEAPONRY, is_fire=True)


@pytest.fixture
def table():
    table = Table("requiem")
    table.add("Vera", vampire(beast_dice=0))
    table.add("Thug", extra())
    table.start(Vera=9, Thug=9)
    return table


def missing(table, attacker, target, weapon, all_out=False, dodging=()):
    who, defending = table[attacker].who, [] if dodging else [table.id(target)]
    defense = combat.defense_against(table.state, weapon, defending)
    pool = build_pool(table.state, Plan(who=who, terms=(3,), all_out=all_out, defense=defense))
    return Attack(
        attacker=who,
        targets=(table[target].who,),
        weapon=weapon,
        rolls=(Accepted(rolls.roll_pool(pool, dice("22222"))),),
        dodging=dodging,
    )


def attack(table, *arguments, **more):
    table.do(actions.apply_attack, missing(table, *arguments, **more))


def test_an_attack_that_its_rolls_do_not_give_is_refused(table):
    miss, vera = missing(table, "Thug", "Vera", KNIFE), table["Vera"]
    roll = miss.rolls[0].roll
    hit = combat.hits(table.state, [vera], KNIFE, replace(roll, successes=2), [])
    for forged in (
        replace(miss, hits=hit),
        replace(miss, rolls=()),
        replace(miss, rolls=(Accepted(replace(roll, successes=2)),), hits=hit),
        replace(miss, rolls=(Accepted(rolls.begin(roll.pool)),)),
        replace(miss, rolls=(Accepted(roll, beat=True),)),
        replace(miss, rolls=(Accepted(roll, loses_control=True),)),
        replace(miss, weapon=GUN),
    ):
        with refused(Fault.ILLEGAL_EXCHANGE):
            table.do(actions.apply_attack, forged)
    with refused(Fault.NOT_A_TARGET):
        table.do(actions.apply_attack, replace(miss, targets=(miss.attacker,)))


def test_b1_initiative_and_its_ties(table):
    assert table.order == ["Vera", "Thug"]
    table.do(
        actions.edit_each, [table.id("Vera")], lambda sheet: vampire(weapons=(KNIFE,), bashing=6)
    )
    modifier = combat.initiative_modifier(table["Vera"].sheet)
    assert (
        combat.roll_initiative(table["Vera"].who, modifier, dice("0")).total == 10 + 3 + 3 - 1 - 2
    )
    table.next()
    table.start(Vera=9, Thug=9)
    assert table.order == ["Thug", "Vera"]


def test_b2_defense_falls_with_each_attack_but_not_to_firearms_and_returns(table):
    vera, left = table.id("Vera"), []
    for weapon in (KNIFE, GUN, UNARMED):
        left.append(combat.defense_against(table.state, weapon, [vera]))
        attack(table, "Thug", "Vera", weapon)
    assert (left, combat.defense_left(table.state, vera)) == ([4, 0, 3], 2)
    table.next(2)
    assert combat.defense_left(table.state, vera) == 4


def test_b2_all_out_forfeits_defense(table):
    attack(table, "Vera", "Thug", KNIFE, all_out=True)
    assert combat.defense_left(table.state, table.id("Vera")) == 0


def test_b2_a_dodge_spends_the_action_and_takes_successes_away(table):
    vera = table["Vera"]
    dodge = rolls.roll_pool(
        build_pool(table.state, combat.dodge_plan(table.state, vera.who)), dice("88222222")
    )
    for faces, points in (("888", [2]), ("882", [])):
        blow = rolls.roll_pool(build_pool(table.state, Plan(terms=(3,))), dice(faces))
        assert [
            hit.points for hit in combat.hits(table.state, [vera], KNIFE, blow, [dodge])
        ] == points
    attack(table, "Thug", "Vera", KNIFE, dodging=(vera.who,))
    assert table.state.spent(vera.id, "action")


@pytest.mark.parametrize(
    ("points", "weapon", "target", "left"),
    [
        (3, UNARMED, extra(), "3b"),
        (3, UNARMED, extra(armour=5), ""),
        (4, KNIFE, extra(ballistic=3), "4l"),
        (4, GUN, extra(ballistic=3), "1l 3b"),
        (4, GUN, extra(ballistic=2, armour=3), "1b"),
        (2, KNIFE, extra(armour=5), "1b"),
        (4, KNIFE, vampire(armour=1), "3b"),
        (4, TORCH, vampire(), "4a"),
        (4, KNIFE, vampire(kind=Kind.GHOUL), "4l"),
        (2, Weapon("Sun", Style.BRAWL, harm=Harm.AGGRAVATED), vampire(armour=1), "1a"),
    ],
)
def test_b3_armour_and_the_downgrade(points, weapon, target, left):
    assert through_armour(points, weapon, target) == read_wounds(left)


@pytest.mark.parametrize(
    ("before", "dealt", "after"),
    [
        ("", "9b", "2l 5b"),
        ("7b", "1l", "1l 6b"),
        ("6l 1b", "3b", "2a 5l"),
        ("3l 4b", "1a", "1a 3l 3b"),
        ("7l", "2a", "2a 5l"),
        ("7a", "5l", "7a"),
    ],
)
def test_b4_overflow(before, dealt, after):
    sheet = health.with_wounds(extra(), read_wounds(before))
    assert health.wounds(take_damage(sheet, read_wounds(dealt))) == read_wounds(after)


def test_nine_damage_marks_nine_of_ten_boxes():
    sheet = take_damage(extra(health=10), Damage(lethal=9))
    assert (health.marks(sheet), health.wound_penalty(sheet)) == ([Harm.LETHAL] * 9 + [None], 2)


@pytest.mark.parametrize("boxes", range(1, 21))
def test_b5_penalties_at_every_length(boxes):
    penalties = [
        health.wound_penalty(extra(health=boxes, bashing=marked)) for marked in range(boxes + 1)
    ]
    assert penalties == [0, *([0] * boxes + [1, 2, 3])[-boxes:]]


@pytest.mark.parametrize(
    ("kind", "dealt", "status", "rolls_stamina"),
    [
        (Kind.MORTAL, "7b", Status.STANDING, True),
        (Kind.GHOUL, "7l", Status.BLEEDING_OUT, False),
        (Kind.MORTAL, "7a", Status.DEAD, False),
        (Kind.VAMPIRE, "7b", Status.STANDING, False),
        (Kind.VAMPIRE, "2a 5l", Status.TORPOR, False),
        (Kind.VAMPIRE, "7a", Status.DESTROYED, False),
    ],
)
def test_b6_the_last_box(kind, dealt, status, rolls_stamina):
    sheet = take_damage(extra(kind=kind), read_wounds(dealt))
    assert (sheet.status, health.must_roll_to_stay_conscious(sheet)) == (status, rolls_stamina)


@pytest.mark.parametrize(
    ("harm", "vitae", "left"),
    [(Harm.BASHING, 5, "1a 2l 1b"), (Harm.LETHAL, 5, "1a 1l 3b"), (Harm.AGGRAVATED, 1, "2l 3b")],
)
def test_b7_healing_with_vitae(table, harm, vitae, left):
    vera = [table.id("Vera")]
    table.do(actions.edit_each, vera, lambda sheet: take_damage(sheet, read_wounds("1a 2l 3b")))
    table.do(actions.heal_with_vitae, vera, harm, 2 if harm is Harm.BASHING else 1)
    assert (table.sheet("Vera").vitae, health.wounds(table.sheet("Vera"))) == (
        vitae,
        read_wounds(left),
    )


def test_healing_needs_vitae_and_ends_torpor(table):
    vera = [table.id("Vera")]
    table.do(
        actions.edit_each, vera, lambda sheet: take_damage(vampire(vitae=1), read_wounds("1a 6l"))
    )
    with refused(RequiemFault.NO_VITAE):
        table.do(actions.heal_with_vitae, vera, Harm.AGGRAVATED, 1)
    table.do(actions.heal_with_vitae, vera, Harm.LETHAL, 1)
    assert table.sheet("Vera").status is Status.STANDING


@given(st.integers(1, 15), st.lists(st.builds(Damage, *[st.integers(0, 6)] * 3), max_size=5))
def test_damage_never_leaves_the_track_and_never_lightens_a_box(boxes, blows):
    def severity(sheet):
        return [[None, *Harm].index(mark) for mark in health.marks(sheet)]

    sheet = extra(health=boxes)
    for blow in blows:
        before, sheet = sheet, take_damage(sheet, blow)
        sheets.check_sheet(sheet)
        assert all(old <= new for old, new in zip(severity(before), severity(sheet), strict=True))
