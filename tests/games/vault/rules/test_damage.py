from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from gm_tracker.core.dice.throws import Called
from gm_tracker.games.vault.rules import wounds
from gm_tracker.games.vault.rules.damage import Blow, Cap, cap_for, damage, roll_damage
from gm_tracker.games.vault.rules.errors import VaultFault
from gm_tracker.games.vault.rules.natures import is_of_essence, may_attack
from gm_tracker.games.vault.rules.settings import VaultSettings
from gm_tracker.games.vault.rules.sheets import Nature, Status, check_sheet
from tests.support import creature, dice, refused, stalker

DEFAULT = VaultSettings()
MORTAL, SHADOW, MINION = creature(), creature(Nature.SHADOW, 2), creature(Nature.MINION, 4, 6)
UNMASKED, MASKED = stalker(), stalker(masked=True)
RANGED = {"ranged": True}


def test_v11_dice_above_the_cap_are_dropped():
    assert damage((6, 5, 2), 5) == 7


@pytest.mark.parametrize(
    ("attacker", "target", "morale", "how", "cap", "faces", "amount", "loss"),
    [
        (UNMASKED, MORTAL, [], {}, 6, "63321", 15, 5),
        (MORTAL, UNMASKED, [], {}, 5, "6443", 11, 2),
        (MORTAL, MASKED, [], {}, 6, "6443", 17, 4),
        (MORTAL, creature(Nature.UNBIDDEN, 6), ["terrified"], RANGED, 3, "6432", 5, 0),
        (MORTAL, UNMASKED, ["grouped"], RANGED, 5, "6543", 12, 3),
        (UNMASKED, SHADOW, [], RANGED, 4, "65441", 9, 4),
        (UNMASKED, MINION, [], {**RANGED, "mortal_weapon": True}, 6, "65441", 20, 5),
    ],
)
def test_v11_to_v13_worked_examples(attacker, target, morale, how, cap, faces, amount, loss):
    aimed = Blow(None, cap_for(attacker, target, morale, **how), target.full_resistance)
    [blow] = roll_damage(None, len(faces), (aimed,), dice(faces)).blows
    assert (blow.cap.value, blow.damage, blow.loss) == (cap, amount, loss)


def test_v12_each_line_counts_once_and_the_cap_stays_within_1_to_6():
    assert cap_for(MORTAL, MASKED, ["terrified", "demoralised"]).value == 5
    assert cap_for(MORTAL, UNMASKED, ["inspired", "trained", "grouped"]).value == 6
    assert cap_for(UNMASKED, MORTAL, ["inspired"]).value == 6
    assert cap_for(MORTAL, SHADOW, ["terrified"], ranged=True).value == 2
    assert cap_for(SHADOW, SHADOW).value == 5
    assert (Cap().moved(-9).value, Cap().moved(-9).overruled, Cap().moved(1)) == (1, -5, Cap())


def test_v12_only_a_stalker_gets_round_proximity_and_only_essence_suffers_it():
    assert cap_for(MINION, MORTAL, ranged=True, mortal_weapon=True).value == 5
    assert cap_for(MASKED, MORTAL, ranged=True).value == 6
    assert cap_for(MASKED, MINION, ranged=True).value == 5


def test_a_called_total_cannot_serve_two_caps():
    with refused(VaultFault.CAPS_DIFFER):
        roll_damage(None, 4, (Blow(None, Cap(5), 4), Blow(None, Cap(6), 4)), Called(11))


def test_creatures_of_essence():
    assert [nature for nature in Nature if not is_of_essence(creature(nature))] == [Nature.MORTAL]
    assert (is_of_essence(UNMASKED), is_of_essence(MASKED)) == (True, False)


def test_v13_no_remainder_is_kept():
    twice = wounds.take_damage(wounds.take_damage(UNMASKED, 3, DEFAULT), 3, DEFAULT)
    assert twice.vitality == 12


@pytest.mark.parametrize(
    ("nature", "status"),
    [
        (Nature.AWAKENED_SHADOW, Status.DEPARTED),
        (Nature.MINION, Status.DEPARTED),
        (Nature.SHADOW, Status.DEAD),
        (Nature.MORTAL, Status.UNCONSCIOUS),
        (Nature.UNBIDDEN, Status.DEFEATED),
        (Nature.STALKER, Status.VESSEL_DESTROYED),
    ],
)
def test_v14_to_v18_falling(nature, status):
    assert wounds.take_damage(creature(nature), 11, DEFAULT).status is Status.STANDING
    assert wounds.take_damage(creature(nature), 12, DEFAULT).status is status


@pytest.mark.parametrize(
    ("amount", "absorbs", "vessel", "vitality"),
    [(0, False, True, 6), (1, False, False, 6), (9, False, False, 4), (9, True, False, 6)],
)
def test_v15_any_damage_breaks_a_vessel(amount, absorbs, vessel, vitality):
    hit = wounds.take_damage(MINION, amount, VaultSettings(vessel_absorbs=absorbs))
    assert (hit.vessel, hit.vitality) == (vessel, vitality)


def test_v16_only_essence_attacks_a_shadow():
    assert [may_attack(each, SHADOW) for each in (MORTAL, MASKED, UNMASKED, MINION)] == [
        False,
        False,
        True,
        True,
    ]
    assert may_attack(MORTAL, creature(Nature.AWAKENED_SHADOW))


@pytest.mark.parametrize(
    ("divided", "same_blow", "first", "second"),
    [(True, True, 2, 1), (True, False, 3, 2), (False, True, 0, 0), (False, False, 3, 0)],
)
def test_v17_a_mortals_second_track(divided, same_blow, first, second):
    settings = VaultSettings(overflow_divided=divided, overflow_same_blow=same_blow)
    sheet = creature(resistance=3, vitality=3)
    for amount, left in ((14, first), (4, second)):
        sheet = wounds.take_damage(sheet, amount, settings)
        assert (sheet.vitality, sheet.resistance) == (0, left)
        assert sheet.status is (Status.UNCONSCIOUS if left else Status.DEAD)


@pytest.mark.parametrize(
    ("nature", "after"),
    [
        (Nature.AWAKENED_SHADOW, 3),
        (Nature.MINION, 3),
        (Nature.SHADOW, 7),
        (Nature.MORTAL, 1),
        (Nature.UNBIDDEN, 1),
        (Nature.STALKER, 1),
    ],
)
def test_rest_by_nature(nature, after):
    assert wounds.rest(replace(creature(nature, 3, 9), vitality=1), 2).vitality == after


def test_v18_rest_never_passes_full_nor_helps_the_gone():
    assert wounds.rest(replace(SHADOW, vitality=1), 99).vitality == SHADOW.full_vitality
    for sheet in (SHADOW, MINION):
        gone = wounds.take_damage(sheet, 99, DEFAULT)
        assert wounds.rest(gone, 99) == gone


def test_v18_a_living_mortal_wakes_and_a_dead_one_does_not():
    out, dead = (wounds.take_damage(MORTAL, amount, DEFAULT) for amount in (15, 99))
    assert wounds.restore(out, "vitality", 1).status is Status.STANDING
    assert wounds.restore(out, "resistance", 1).status is Status.UNCONSCIOUS
    assert wounds.restore(dead, "vitality", 1) == dead


@given(
    st.sampled_from(list(Nature)),
    st.sampled_from(list(product([True, False], repeat=5))),
    st.lists(st.integers(0, 40), max_size=6),
)
def test_damage_never_heals_and_never_leaves_a_track(nature, switches, blows):
    sheet = creature(nature)
    for amount in blows:
        before, sheet = sheet, wounds.take_damage(sheet, amount, VaultSettings(*switches))
        check_sheet(sheet)
        assert sheet.vitality <= before.vitality
        assert sheet.resistance <= before.resistance
        assert (sheet.status is Status.STANDING) == (sheet.vitality > 0)
