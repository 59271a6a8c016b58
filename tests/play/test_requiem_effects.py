"""Effects in Requiem's pools, on its derived numbers and on the Health track."""

from contextlib import closing
from fractions import Fraction
from itertools import product

import pytest
from msgspec.structs import replace

from gm_tracker.core.characters import cast, counters
from gm_tracker.core.conditions import UNTIL_FIGHT_ENDS
from gm_tracker.core.errors import Fault
from gm_tracker.core.fight import fights, order, turns
from gm_tracker.core.fight.conditions import for_rounds
from gm_tracker.core.progress import finish
from gm_tracker.games.requiem.rules import combat, odds
from gm_tracker.games.requiem.rules.actions import Damaged, apply_damage
from gm_tracker.games.requiem.rules.health import Damage, wounds
from gm_tracker.games.requiem.rules.sheets import Status
from gm_tracker.play.commands.fights import EndFight
from gm_tracker.play.questions.dice import Landed
from gm_tracker.storage.file.reader import Reader
from gm_tracker.text import phrases
from tests.support import condition, refused


def pool(gm, line):
    return gm.check().answer(line).question.announce


@pytest.mark.parametrize(
    ("effects", "line", "dice"),
    [
        ({"strength": 2}, "ines str brawl", 5),
        ({"strength": 2}, "ines dex fire", 5),
        ({"strength": -9}, "ines str brawl", 1),
        ({"pools": -1, "social_pools": 3}, "ines pre persua", 8),
        ({"pools": -1, "social_pools": 3}, "ines dex fire", 4),
        ({"mental_pools": 1}, "ines wits fire", 6),
        ({"occult": 1}, "ines wits occult", 4),
    ],
)
def test_what_an_effect_adds_to_a_pool(requiem, effects, line, dice):
    requiem.impose("Ines", condition("Touched", **effects))
    assert pool(requiem, line).startswith(phrases.dice(dice))


def test_a_pool_names_its_effects_and_one_can_be_switched_off(requiem):
    requiem.impose("Ines", condition("Vigour", strength=2))
    requiem.check().answer("ines str brawl")
    assert ("Vigour (Strength)", "+2") in requiem.question.sum_lines
    requiem.press("F").answer("=1")
    assert "Vigour switched off (Strength)" in requiem.told
    assert "= 3 dice" in requiem.told


def test_an_attack_counts_defense_damage_and_armour(requiem):
    requiem.impose("Lazare", condition("Claws", damage=2))
    requiem.impose("Docker 1", condition("Warded", defense=1, armour=1))
    requiem.attack("Lazare").answer("d1", "crow")
    assert requiem.question.announce == "3 dice"
    requiem.answer("=1")
    assert requiem.sheet("Docker 1").lethal == 1 + 2 + 2 - 1
    assert "1 success + 4 = 5 lethal" in requiem.told
    assert "Defense of Docker 1: 2 → 3 (Warded +1)" in requiem.told


def test_derived_numbers_follow_the_traits(requiem):
    ines, before = requiem["Ines"].id, requiem.session.state
    requiem.impose("Ines", condition("Slow", dexterity=-2))
    state = requiem.session.state
    assert combat.defense_left(state, ines) == combat.defense_left(before, ines) - 2
    assert order.in_force(state, ines) == order.in_force(before, ines) - 2


def test_wounds_can_be_ignored(requiem):
    requiem.do(cast.edit_sheet, requiem["Ines"].id, replace(requiem.sheet("Ines"), lethal=6))
    assert pool(requiem, "ines dex fire") == "3 dice"
    requiem.impose("Ines", condition("Rage", ignores_wounds=0))
    assert pool(requiem, "ines dex fire") == "5 dice"


@pytest.mark.parametrize("number", ["health", "stamina"])
def test_extra_boxes_hold_damage_which_is_taken_again_when_they_go(requiem, number):
    tough = condition("Tough", {"expiry": UNTIL_FIGHT_ENDS}, **{number: 2})
    requiem.impose("Ines", tough)
    requiem.do(apply_damage, Damaged((requiem["Ines"].who,), Damage(bashing=9)))
    fight = requiem.session.state.fight_id
    requiem.do(fights.show, None)
    requiem.do(counters.set_counter, [requiem["Ines"].id], "Luck", 1)
    assert wounds(requiem.sheet("Ines")) == Damage(bashing=9)
    requiem.do(fights.show, fight)
    requiem.begin(EndFight())
    assert wounds(requiem.sheet("Ines")) == Damage(bashing=5, lethal=2)


def outlast_extra_boxes(gm, damage):
    """Ines has 7 boxes of her own. Gives her sheet as the last turn with 9 left it."""
    gm.impose("Ines", condition("Tough", {"expiry": for_rounds(gm.session.state, 1)}, health=2))
    gm.do(apply_damage, Damaged((gm["Ines"].who,), damage))
    while gm.conditions("Ines"):
        before = gm.sheet("Ines")
        gm.do(turns.next_turn)
    return before


@pytest.mark.parametrize(
    ("damage", "left", "status"),
    [
        (Damage(bashing=9), Damage(bashing=5, lethal=2), Status.STANDING),
        (Damage(lethal=8), Damage(lethal=6, aggravated=1), Status.TORPOR),
        (Damage(lethal=7), Damage(lethal=7), Status.TORPOR),
        (Damage(aggravated=8), Damage(aggravated=7), Status.DESTROYED),
        (Damage(lethal=1), Damage(lethal=1), Status.STANDING),
    ],
)
def test_previous_turn_gives_back_the_boxes_as_they_were(requiem, damage, left, status):
    before = outlast_extra_boxes(requiem, damage)
    assert (wounds(requiem.sheet("Ines")), requiem.sheet("Ines").status) == (left, status)
    with closing(Reader.snapshot(requiem.session.path)) as file:
        assert file.read_saved().state.records == requiem.records
    requiem.do(turns.previous_turn)
    assert (requiem.conditions("Ines"), requiem.sheet("Ines")) == (["Tough"], before)


def test_what_was_spent_or_suffered_since_the_boxes_went_stays(requiem):
    before = outlast_extra_boxes(requiem, Damage(bashing=9))
    requiem.do(cast.edit_sheet, requiem["Ines"].id, replace(requiem.sheet("Ines"), vitae=1))
    requiem.do(turns.previous_turn)
    assert requiem.sheet("Ines") == replace(before, vitae=1)
    requiem.do(turns.next_turn)
    requiem.do(apply_damage, Damaged((requiem["Ines"].who,), Damage(aggravated=1)))
    hurt = wounds(requiem.sheet("Ines"))
    requiem.do(turns.previous_turn)
    assert wounds(requiem.sheet("Ines")) == hurt


def test_extra_boxes_cannot_last_for_one_roll(requiem):
    with refused(Fault.NOT_FOR_ONE_ROLL):
        requiem.impose("Ines", condition("Tough", {"is_for_one_roll": True}, health=2))


def test_recurring_damage_and_losses(requiem):
    requiem.impose("Odile", condition("Burning", aggravated=1, vitae=-20, willpower=-1))
    sheet = requiem.next().sheet("Odile")
    assert (sheet.aggravated, sheet.vitae, sheet.willpower) == (1, 0, 3)


def test_the_last_weapon_is_offered_first(requiem):
    requiem.attack("Lazare").answer("d1", "unarm", "=0")
    requiem.attack("Lazare").answer("d1")
    assert requiem.question.options("")[0].label == "Unarmed"


def test_a_weapon_that_is_on_no_sheet_is_offered_first_until_another_is_used(requiem):
    def attack_with(weapon):
        first = requiem.attack("Lazare").answer("d1").question.options("")[0]
        requiem.answer(weapon, "=0")
        return first.value

    own = attack_with("+4")
    assert (attack_with("").damage, attack_with(own.name).damage) == (4, 4)
    assert attack_with("") == own


def test_the_odds_agree_with_every_throw_under_effects(requiem):
    requiem.impose("Marcel", condition("Hurt", dexterity=-1, pools=-1))
    question = requiem.check().answer("marcel dex fire").question
    throws = [question.roll(Landed(each)) for each in product(range(1, 11), repeat=3)]
    chances = finish(odds.success_chances(question.odds().roll))
    assert chances[0] == Fraction(sum(not each.successes for each in throws), 1000)
