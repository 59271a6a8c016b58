"""Effects and named attacks in the Vault's rolls."""

from fractions import Fraction
from itertools import product

import pytest
from msgspec.structs import replace

from gm_tracker.core.characters import cast
from gm_tracker.core.conditions import Condition, Expiry, Moment
from gm_tracker.core.progress import finish
from gm_tracker.games.vault.flows.check_line import thresholds_of
from gm_tracker.games.vault.rules import combat, odds
from gm_tracker.games.vault.rules.actions import Damaged, apply_damage
from gm_tracker.games.vault.rules.damage_odds import blow_odds, damage_chances
from gm_tracker.games.vault.rules.sheets import Weapon
from gm_tracker.games.vault.text import odds as words
from gm_tracker.play.questions.dice import Landed
from tests.support import condition

ONE_ROLL = {"is_for_one_roll": True}


def give(gm, name, *weapons):
    gm.do(cast.edit_sheet, gm[name].id, replace(gm.sheet(name), attacks=weapons))


def test_claws_add_damage_dice_and_the_roll_names_them(vault):
    vault.impose("Ash", condition("Claws", damage=2))
    vault.attack("Ash").answer("c3", "4421")
    assert "Damage dice 5 → 7 (Claws +2)" in vault.question.reasons
    vault.answer("1111122")
    assert vault.sheet("Cultist 3").vitality == 1
    assert "Damage dice 5 → 7 (Claws +2)" in vault.told
    assert vault.sheet("Ash").strength == 5


def test_both_sides_of_a_check_count_their_effects(vault):
    vault.impose("Ash", condition("Drunk", dexterity=-1, checks=-1, attack=-1))
    vault.impose("Cultist 3", condition("Blind", checks=-3, resistance=-1))
    vault.attack("Ash").answer("c3")
    assert vault.question.announce == "3 dice +1, need 6"
    vault.answer("521", "11112")
    assert vault.sheet("Cultist 3").vitality == 4 - 6 // 2
    assert "Defence of Cultist 3: 9 → 6 (Blind −3)" in vault.told


def test_effects_stop_at_the_bounds_and_the_working_says_so(vault):
    vault.impose("Ash", condition("Withered", dexterity=-9, cap=-9))
    vault.impose("Cultist 3", condition("Soft", resistance=-9))
    vault.attack("Ash").answer("c3", "6", "11123")
    for said in (
        "Dexterity 4 → 1 (Withered −9, stops at 1)",
        "cap 1 (Withered −9, stops at 1)",
        "Resistance of Cultist 3: 3 → 1 (Soft −9, stops at 1)",
    ):
        assert said in vault.told
    assert vault.sheet("Cultist 3").vitality == 1


def test_a_hit_with_no_damage_dice_left_says_why(vault):
    vault.impose("Ash", condition("Feeble", damage=-9))
    vault.attack("Ash").answer("c3", "4421")
    assert vault.exchange is None
    assert "Damage dice 5 → 0 (Feeble −9, stops at 0)" in vault.told


def test_an_effect_is_switched_off_for_one_roll_and_a_correction_keeps_that(vault):
    vault.impose("Ash", condition("Drunk", dexterity=-1, damage=-1))
    vault.attack("Ash").answer("c3").press("F").answer("4421", "1113")
    assert "Dexterity 4 (Drunk switched off)" in vault.told
    vault.correct("Ash hits").answer("", "", "3333", "")
    assert vault.sheet("Cultist 3").vitality == 0


def test_among_several_effects_the_gm_names_the_one_to_switch_off(vault):
    vault.impose("Ash", condition("Drunk", attack=-1))
    vault.impose("Cultist 3", condition("Cover", defence=4))
    vault.attack("Ash").answer("c3").press("F").answer("cov")
    assert vault.question.announce == "4 dice +2, need 9"


def test_what_lasts_one_roll_waits_for_a_roll_that_it_changes(vault):
    vault.impose("Ash", condition("Aim", ONE_ROLL, attack=2))
    vault.check().answer("ash will 12", "11234")
    vault.attack("Ash").answer("c3").press("F").answer("1123")
    assert vault.conditions("Ash") == ["Aim"]
    vault.attack("Ash").answer("c3", "1123")
    assert vault.conditions("Ash") == []
    vault.strike_out("Ash misses").answer("")
    assert vault.conditions("Ash") == ["Aim"]


def test_initiative_neither_counts_nor_uses_up_what_lasts_one_roll(sample):
    vault = sample("vault")
    vault.impose("Ash", condition("Lucky", ONE_ROLL, dexterity=1))
    vault.impose("Briar", condition("Quick", initiative=2))
    vault.next().answer("6666", "5555", "=18", "=15")
    assert "Ash (24), Briar (20)" in vault.told
    assert "Initiative of Briar: 20 → 22 (Quick +2)" in vault.told
    assert vault.conditions("Ash") == ["Lucky"]


def test_conditions_end_between_the_attacks_of_a_volley(vault):
    vault.next(5)
    vault.impose("Briar", condition("Braced", ONE_ROLL, defence=2))
    until = Expiry(vault["Wick 2"].id, Moment.END)
    vault.impose("Briar", condition("Shield", {"expiry": until}, defence=1))
    vault.volley().answer("briar")
    bonuses = [each.announce for each in vault.exchange.questions]
    assert bonuses == [f"4 dice +{n}, need 12" for n in (6, 4, 3)]
    vault.answer("6666", "6666", "6666")
    assert (vault.exchange, vault.conditions("Briar")) == (None, [])


def test_one_who_burns_to_death_before_its_turn_is_left_out_of_the_volley(vault):
    vault.next(5)
    vault.impose("Wick 2", condition("Burning", vitality=-9))
    vault.volley().answer("briar", "6666", "6666")
    assert vault.exchange is None
    assert not vault.session.state.is_standing(vault["Wick 2"].id)


def test_each_range_keeps_its_last_attack_and_one_key_changes_it(vault):
    gun = Weapon("Revolver", ranged=True, mortal_weapon=True, damage=3, bonus=1)
    give(vault, "Ash", Weapon("Shears", damage=6), gun)
    vault.attack("Ash", ranged=True).answer("c3")
    assert vault.question.announce == "4 dice +1, need 9"
    vault.answer("4421")
    assert vault.question.announce == "3 dice, all count"
    vault.answer("111").attack("Ash", ranged=True).answer("c3").press("Q").answer("4421")
    assert vault.question.announce == "5 dice, ignore 6s"
    vault.answer("66666").attack("Ash").answer("c3", "4421")
    assert vault.question.announce == "6 dice, all count"
    vault.attack("Ash", ranged=True).answer("c3")
    assert vault.question.announce == "4 dice +3, need 9"


def test_an_enemys_named_attack_has_its_own_numbers(vault):
    give(vault, "Wick 1", Weapon("Hot wax", damage=2, bonus=15))
    vault.attack("Wick 1").answer("ash")
    assert vault.question.announce == "4 dice +3, need 15"
    vault.answer("1123", "44")
    assert vault.sheet("Ash").vitality == 10


def test_raw_damage_is_divided_by_the_resistance_in_force(vault):
    vault.impose("Ash", condition("Stone", resistance=2))
    vault.do(apply_damage, Damaged(who=(vault["Ash"].who,), raw=12))
    assert vault.sheet("Ash").vitality == 10


def test_players_learn_nothing_of_a_secret_condition(vault):
    secret = {"is_secret": True}
    vault.impose("Ash", condition("Hexed", secret, attack=-1, cap=-1, vitality=-1))
    vault.impose("Ash", Condition("terrified", builtin=True, is_secret=True))
    vault.impose("Briar", condition("Hexed", secret, no_turn=0))
    vault.attack("Ash").answer("c3").press("F").answer("1123")
    assert "switched off" not in vault.for_players
    vault.attack("Ash").answer("c3", "5521", "11111")
    assert "Hexed" in vault.told
    vault.next(14).answer("6666", "5555", "=18", "=15")
    assert "hits" in vault.for_players
    assert "Hexed" not in vault.for_players
    assert "Terrified" not in vault.for_players


@pytest.mark.parametrize(
    ("own", "theirs"),
    [
        ({"dexterity": -1, "attack": 1, "damage": -2, "cap": -1}, {"resistance": -1}),
        ({"check_dice": -2, "strength": -1}, {"defence": -4, "resistance": 1}),
    ],
)
def test_the_odds_agree_with_every_throw_played_out(vault, own, theirs):
    vault.impose("Ash", condition("Mine", **own))
    vault.impose("Cultist 3", condition("Theirs", **theirs))
    question = vault.attack("Ash").answer("c3").question

    def throws(question):
        return [Landed(each) for each in product(range(1, 7), repeat=len(question.sides))]

    def share(results):
        return Fraction(sum(results), len(results))

    hits = share([not question.roll(each).failed for each in throws(question)])
    check = question.odds().check
    assert odds.success(check, check.thresholds[0].value) == hits

    question = vault.answer("6" * len(question.sides)).question
    steps = (vault.exchange.preview(question.id, each) for each in throws(question))
    left = [step.character(vault["Cultist 3"].id).sheet.vitality for step in steps]
    shown = question.odds()
    chances = finish(damage_chances(shown.dice, shown.blows[0].cap.value))
    found = finish(blow_odds(chances, shown.sheets[0], shown.settings, shown.blows[0].resistance))
    assert (found.loss, found.fells) == (4 - share(left), share([not each for each in left]))
    assert words.blow_odds([vault["Cultist 3"].who], found) in list(shown.lines())[-1]


def test_initiative_is_no_check(vault):
    vault.impose("Ash", condition("Deafened", checks=-2, check_dice=-1, dexterity=1))
    check = combat.initiative_check(vault.session.state, vault["Ash"])
    assert (check.dice, check.bonus) == (4 + 1, 0)


def test_an_effect_on_all_checks_spares_a_fixed_initiative_and_resistance(vault):
    def to_reach():
        known = thresholds_of(vault.session.state, vault["The Tallow King"])
        return [known[name].value for name in ("initiative", "resistance", "attack", "defence")]

    initiative, resistance, attack, defence = to_reach()
    vault.impose("The Tallow King", condition("Terrified", checks=-2, initiative=1))
    assert to_reach() == [initiative + 1, resistance, attack - 2, defence - 2]
