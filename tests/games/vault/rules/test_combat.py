import pytest
from msgspec.structs import replace

from gm_tracker.core.characters import cast
from gm_tracker.core.errors import Fault
from gm_tracker.core.fight import order, turns
from gm_tracker.core.log.events import ActionOverspent
from gm_tracker.core.records import Side
from gm_tracker.games.vault.rules import actions, combat
from gm_tracker.games.vault.rules.actions import Damaged
from gm_tracker.games.vault.rules.checks import roll_check
from gm_tracker.games.vault.rules.combat import Attack, Strike
from gm_tracker.games.vault.rules.damage import roll_damage
from gm_tracker.games.vault.rules.errors import VaultFault
from gm_tracker.games.vault.rules.sheets import Nature, Status
from tests.support import Table, creature, dice, refused, stalker


@pytest.fixture
def table():
    table = Table()
    table.add("Ash", stalker(insight=3), Side.PARTY)
    table.add("Briar", stalker(insight=5), Side.PARTY)
    table.add("Guard", creature())
    table.add("Shade", creature(Nature.SHADOW, 2, 9, defence=12))
    return table


def test_v6_only_stalkers_roll_and_without_a_skill(table):
    assert order.rollers(table.state) == table.ids(["Ash", "Briar"])
    assert roll_check(combat.initiative_check(table.state, table["Ash"]), dice("4421")).total == 8


def test_v7_ties_go_to_players_then_insight_then_the_gms_order(table):
    table.do(order.move, table.ids(["Shade"]), table.id("Guard"))
    table.start(Ash=8, Briar=8)
    assert table.order == ["Briar", "Ash", "Shade", "Guard"]


@pytest.mark.parametrize("every_round", [True, False])
def test_v6_every_round_or_once(every_round):
    table = Table(initiative_every_round=every_round)
    table.add("Ash", stalker(), Side.PARTY)
    assert turns.next_round_needs_initiative(table.state)
    table.start(Ash=8)
    assert turns.next_round_needs_initiative(table.state) is every_round


def test_editing_a_fixed_initiative_moves_the_row(table):
    table.start(Ash=12, Briar=10)
    table.do(cast.edit_sheet, table.id("Shade"), creature(initiative=11))
    assert table.order == ["Ash", "Shade", "Briar", "Guard"]


def rolled(table, attacker, target, faces):
    roll = roll_check(
        combat.attack_check(table.state, Strike(table[attacker].who), [table[target]], ()),
        dice(faces),
    )
    strike = Strike(table[attacker].who)
    return Attack(
        strike=strike, targets=(table[target].who,), rolls=(roll,), hit=combat.hit_by(roll)
    )


def wounding(table, attack, target, faces):
    blows = combat.aim(table.state, attack.strike, [table.id(target)], is_overruled=True)
    return replace(
        attack, damage=roll_damage(attack.strike.attacker, len(faces), blows, dice(faces))
    )


def test_an_attack_that_its_rolls_do_not_give_is_refused(table):
    miss, hit = rolled(table, "Ash", "Guard", "1123"), rolled(table, "Ash", "Guard", "6666")
    whole = wounding(table, hit, "Guard", "11111")
    inflated = replace(whole.damage, blows=(replace(whole.damage.blows[0], damage=30),))
    for forged in (
        wounding(table, miss, "Guard", "66666"),
        replace(whole, rolls=miss.rolls),
        replace(whole, rolls=()),
        replace(whole, rolls=(replace(miss.rolls[0], verdicts=(True,)),)),
        replace(whole, damage=inflated),
        wounding(table, hit, "Guard", "666666"),
        wounding(table, hit, "Briar", "11111"),
        hit,
    ):
        with refused(Fault.ILLEGAL_EXCHANGE):
            table.do(actions.apply_attack, forged)
    table.do(actions.apply_attack, whole)
    assert table.sheet("Guard").vitality == 3


def test_v16_a_mortal_wounds_a_shadow_only_if_the_gm_overrules(table):
    shade = (table["Shade"].who,)
    called = Attack(strike=Strike(table["Guard"].who), targets=shade, hit=shade)
    attack = wounding(table, called, "Shade", "4444")
    with refused(VaultFault.SHADOW_FOR_MORTAL):
        table.do(actions.apply_attack, attack)
    table.do(actions.apply_attack, replace(attack, overruled=True))
    assert table.sheet("Shade").vitality == 1


def test_v8_a_second_attack_is_noted_and_not_refused(table):
    table.start(Ash=12, Briar=10)
    attack = rolled(table, "Ash", "Guard", "1123")
    for overspent in (False, True):
        table.do(actions.apply_attack, attack)
        assert any(isinstance(event, ActionOverspent) for event in table.events) is overspent
    assert not table.state.spent(table.id("Guard"), "major")


def test_v9_one_roll_against_each_defence_and_each_targets_own_cap(table):
    targets = [table["Guard"], table["Shade"]]
    check = combat.attack_check(table.state, Strike(table["Ash"].who), targets, [])
    assert combat.hit_by(roll_check(check, dice("4421"))) == (table["Guard"].who,)
    blows = combat.aim(table.state, Strike(table["Ash"].who), table.ids(["Guard", "Shade"]))
    landed = roll_damage(None, 5, blows, dice("63321")).blows
    assert [(blow.cap.value, blow.damage, blow.loss) for blow in landed] == [(6, 15, 5), (5, 9, 4)]


@pytest.mark.parametrize(("faces", "is_hit"), [("4421", False), ("6521", True)])
def test_v10_a_failed_defence_is_a_hit(table, faces, is_hit):
    roll = roll_check(
        combat.defence_check(table.state, table["Ash"], Strike(table["Guard"].who)), dice(faces)
    )
    assert bool(combat.hit_by(roll)) is is_hit


def test_between_stalkers_the_defenders_total_is_the_threshold(table):
    defence = roll_check(
        combat.defence_check(table.state, table["Briar"], Strike(table["Ash"].who)), dice("5521")
    )
    assert combat.hit_by(defence) == ()
    [threshold] = combat.attack_check(
        table.state, Strike(table["Ash"].who), [table["Briar"]], [defence]
    ).thresholds
    assert threshold.value == 13


@pytest.mark.parametrize(("attack", "is_hit"), [(9, True), (8, False)])
def test_between_non_players_a_hit_is_suggested_when_attack_reaches_defence(table, attack, is_hit):
    table.add("Maud", creature(attack=attack), Side.ALLY)
    numbers = combat.fixed_numbers(table.state, Strike(table["Maud"].who), table["Guard"])
    assert combat.suggests_hit(*numbers) is is_hit


def test_damage_to_the_fallen_counts_for_a_mortal_and_is_explained_for_others(table):
    everyone = table.state.who(table.ids(["Guard", "Shade"]))
    table.do(actions.apply_damage, Damaged(who=everyone[:1], lost=4))
    table.do(actions.apply_damage, Damaged(who=everyone[:1], raw=3))
    assert (table.sheet("Guard").resistance, table.sheet("Guard").status) == (2, Status.UNCONSCIOUS)
    table.do(actions.apply_damage, Damaged(who=everyone[1:], lost=9))
    with refused(VaultFault.ALREADY_DOWN):
        table.do(actions.apply_damage, Damaged(who=everyone[1:], raw=3))
    with refused(VaultFault.BEYOND_HEALING):
        table.do(actions.heal, table.ids(["Shade"]), "vitality", 1)


def test_a_full_resistance_of_0_is_refused(table):
    with refused(Fault.OUT_OF_RANGE):
        table.add("Paper", creature(resistance=0))
