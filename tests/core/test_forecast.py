from collections import deque
from functools import partial
from random import Random

import pytest
from msgspec.structs import replace

from gm_tracker.core.conditions import Condition
from gm_tracker.core.dice.formulas import Term
from gm_tracker.core.errors import Fault
from gm_tracker.core.fight import conditions
from gm_tracker.core.forecast.forecast import Forecast
from gm_tracker.core.forecast.playing import Ending
from gm_tracker.core.powers import Contest, Harms, Power, PowerRoll, Use
from gm_tracker.core.records import Side
from gm_tracker.core.state import Draft, rehearse
from gm_tracker.games.registry import GAMES, PACKAGES
from gm_tracker.games.requiem.rules import sheets as requiem
from gm_tracker.games.vault.rules.odds import reach
from gm_tracker.games.vault.rules.sheets import Nature, Stalker, Weapon
from gm_tracker.text.forecast import shares_of_use, what_if
from gm_tracker.text.refusals import explain
from gm_tracker.transfer.campaigns import sample_campaign
from tests.support import Table, condition, creature, extra, refused, stalker, vampire


def whole_forecast(state, fights=2000, seed=3, varied=None):
    forecast = Forecast(state, PACKAGES[state.game.id].tactics(), varied)
    deque(forecast.run(Random(seed), fights), maxlen=0)
    assert forecast.figures.played == fights
    return forecast


def forecast_of(*arguments):
    return whole_forecast(*arguments).figures


def duel(hero, enemy, game="vault", **settings):
    table = Table(game, **settings)
    table.add("Ash", hero, Side.PARTY)
    table.add("Foe", enemy)
    return table


def frail(**changes):
    """Falls to any hit."""
    return stalker(**{"vitality": 1, "resistance": 1, "karma": 0, **changes})


def straw(nature=Nature.MORTAL, **changes):
    return creature(nature, resistance=1, vitality=1, **changes)


@pytest.mark.parametrize("initiative", [0, 8, 99])
def test_a_duel_matches_its_exact_odds(initiative):
    table = duel(frail(), straw(Nature.UNBIDDEN, initiative=initiative, defence=11))
    forecast = forecast_of(table.state)
    hits, is_hit, first = reach(4, 8), 1 - reach(4, 8), reach(4, initiative)
    wins_round = first * hits + (1 - first) * (1 - is_hit) * hits
    ends_round = 1 - (1 - hits) * (1 - is_hit)
    assert forecast.share(Ending.WON) == pytest.approx(wins_round / ends_round, abs=0.035)
    assert forecast.falls[table.id("Ash")] == forecast.share(Ending.LOST)
    assert forecast.lengths[1] == pytest.approx(ends_round, abs=0.035)
    assert 0.015 < forecast.margin < 0.023


@pytest.mark.parametrize(("defence", "is_spent"), [(11, True), (23, False)])
def test_karma_is_spent_on_one_chance_in_four_and_no_worse(defence, is_spent):
    table = duel(frail(karma=99, full_karma=99), straw(damage=0, defence=defence))
    forecast = forecast_of(table.state)
    first_round = 0.73 if is_spent else reach(4, 20)
    assert forecast.lengths[1] == pytest.approx(first_round, abs=0.035)
    assert (forecast.spent[table.id("Ash")] > 0) == is_spent


def test_karma_follows_the_setting_and_runs_out():
    def played(karma, once):
        table = duel(frail(karma=karma), straw(damage=0, defence=11), karma_once=once)
        forecast = forecast_of(table.state, 1000)
        return forecast.lengths[1], forecast.spent[table.id("Ash")]

    assert played(5, False)[0] > played(5, True)[0] + 0.1
    assert played(1, False)[1] < 1 and played(0, False)[1] == 0


def test_a_vessel_that_absorbs_costs_a_round():
    def lengths(absorbs):
        table = duel(frail(), straw(Nature.MINION, damage=0, defence=0), vessel_absorbs=absorbs)
        return forecast_of(table.state, 20).lengths

    assert (lengths(False), lengths(True)) == ({1: 1}, {2: 1})


@pytest.mark.parametrize(
    ("hero", "enemy"),
    [
        (stalker(resistance=25), creature(resistance=31)),
        (stalker(), creature(attack=6, defence=28)),
        (stalker(masked=True), creature(Nature.SHADOW, damage=0)),
    ],
)
def test_a_fight_in_which_nobody_can_be_hurt_has_no_winner(hero, enemy):
    forecast = forecast_of(duel(hero, enemy).state, 1)
    assert (forecast.share(Ending.UNDECIDED), forecast.lengths) == (1, {})
    assert forecast.margin > 0


@pytest.mark.parametrize("game", GAMES)
def test_the_party_usually_wins_the_sample(game):
    assert forecast_of(sample_campaign(GAMES[game]), 100).share(Ending.WON) > 0.6


def test_a_fight_that_drags_on_is_given_up():
    table = duel(stalker(), creature(vitality=9999, damage=0))
    assert forecast_of(table.state, 3).share(Ending.UNDECIDED) == 1


def test_conditions_move_the_cap():
    table = duel(frail(resistance=5), straw(damage=1, attack=99, defence=99))
    assert forecast_of(table.state, 20).share(Ending.LOST) == 1
    table.do(conditions.impose, [table.id("Foe")], Condition("terrified", builtin=True))
    assert forecast_of(table.state, 20).share(Ending.UNDECIDED) == 1


def test_a_running_fight_goes_on_from_the_present_turn():
    table = duel(frail(), straw(Nature.UNBIDDEN, attack=99, defence=0))
    table.start(Ash=20)
    assert forecast_of(table.state, 50).share(Ending.WON) == 1
    table.next()
    assert forecast_of(table.state, 50).share(Ending.LOST) == 1


def test_allies_fight_and_the_threat_that_is_soonest_removed_goes_first():
    table = Table()
    table.add("Maud", straw(initiative=20), Side.ALLY)
    table.add("Ox", straw(damage=0))
    table.add("Rat", straw())
    forecast = forecast_of(table.state, 50)
    assert (forecast.share(Ending.WON), forecast.lengths) == (1, {2: 1})


def test_two_stalkers_alike_are_evenly_matched():
    forecast = forecast_of(duel(stalker(), stalker()).state, 400)
    assert 0.42 < forecast.share(Ending.WON) < 0.62
    assert forecast.share(Ending.UNDECIDED) == 0


def test_what_a_forecast_needs():
    table = Table()
    table.add("Foe", creature())
    with refused(Fault.ONE_SIDED):
        forecast_of(table.state)
    table.add("Ash", Stalker(dexterity=4, strength=4, skills={"attack": 1}), Side.PARTY)
    with refused(Fault.UNFINISHED_SHEET) as caught:
        forecast_of(table.state)
    assert "Ash: Defend, Resistance, Vitality" in explain(caught.value)


def test_the_sample_repeats_with_its_seed_and_is_left_untouched():
    state = sample_campaign(GAMES["vault"])
    before = dict(state.records)
    one, same, other = (forecast_of(state, 60, seed) for seed in (1, 1, 2))
    assert one.lengths == same.lengths != other.lengths
    assert state.records == before


def test_a_poor_revolver_is_left_in_its_holster():
    hero = stalker(strength=8, attacks=(Weapon("Revolver", ranged=True, damage=2),))
    forecast = whole_forecast(duel(hero, creature(vitality=12)).state, 50)
    assert shares_of_use(forecast)["Ash"] == {"Close attack": 1}


def test_an_attack_that_would_only_overkill_gives_way_to_a_surer_one():
    hero = stalker(karma=0, attacks=(Weapon("Cannon", damage=40, bonus=-6),))
    forecast = whole_forecast(duel(hero, straw()).state, 50)
    assert shares_of_use(forecast)["Ash"] == {"Close attack": 1}


def test_a_power_is_used_while_it_can_be_paid_for():
    bolt = Power("Bolt", use=Use(price={"karma": 2}, outcomes=(Harms(kind="vitality", amount=3),)))
    hero = stalker(karma=5, powers=(bolt,), skills={"attack": 99, "defend": 99}, strength=1)
    table = duel(hero, creature(resistance=99, vitality=9))
    assert forecast_of(table.state, 5).share(Ending.UNDECIDED) == 1
    table = duel(replace(hero, karma=6), creature(resistance=99, vitality=9))
    forecast = whole_forecast(table.state, 5)
    assert (forecast.figures.lengths, shares_of_use(forecast)["Ash"]) == ({3: 1}, {"Bolt": 1})


def test_a_power_that_needs_a_trait_that_its_target_lacks_is_left_out():
    roll = PowerRoll(Contest.TRAIT, ("dexterity",), ("willpower",))
    harm = Harms(kind="vitality", amount=9, dice=(Term(1, 6),))
    hero = stalker(powers=(Power("Stare", use=Use(roll=roll, outcomes=(harm,))),))
    used = [
        shares_of_use(whole_forecast(duel(hero, creature(**more)).state, 20))["Ash"]
        for more in ({}, {"attributes": {"Willpower": 1}})
    ]
    assert used == [{"Close attack": 1}, {"Stare": 1}]


def test_a_condition_counts_until_it_ends():
    table = duel(frail(), straw(Nature.UNBIDDEN, attack=99, defence=99))
    table.start(Ash=20)
    stunned = condition("Stunned", {"expiry": conditions.for_rounds(table.state, 3)}, no_turn=0)
    table.impose("Foe", stunned)
    assert forecast_of(table.state, 20).lengths.keys() <= {4, 5}


def test_one_who_regenerates_comes_round():
    table = Table()
    table.add("Maud", straw(Nature.UNBIDDEN, initiative=20, damage=0), Side.ALLY)
    table.add("Bran", straw(Nature.UNBIDDEN, damage=0), Side.ALLY)
    table.add("Foe", straw(Nature.UNBIDDEN, defence=99))
    assert forecast_of(table.state, 20).share(Ending.LOST) == 1
    for name in ("Maud", "Bran"):
        table.impose(name, condition("Mending", vitality=1))
    assert forecast_of(table.state, 20).share(Ending.LOST) == 0


def wins(hero, enemy, count=1):
    table = Table("requiem")
    table.add("Ash", hero, Side.PARTY)
    table.add("Foe", enemy, count=count)
    return forecast_of(table.state, 600).share(Ending.WON)


@pytest.mark.parametrize(
    "worse", [{"armour": 0}, {"willpower": 0}, {"defense": 1}, {"lethal": 5}], ids=str
)
def test_requiem_counts_armour_willpower_defense_and_wounds(worse):
    knife = (requiem.Weapon("Knife", requiem.Style.WEAPONRY, 1),)
    hero = extra(armour=1, full_willpower=4, defense=3, weapons=knife)
    assert wins(replace(hero, **worse), hero) < wins(hero, hero) - 0.1


def test_a_count_of_beast_dice_that_is_not_known_yet_does_not_stop_it():
    assert 0 < wins(vampire(beast_dice=None), extra()) < 1


def any_attack(game, random):
    if game == "vault":
        ranged, damage, bonus = random.random() < 0.5, random.randint(1, 9), random.randint(-3, 6)
        return Weapon("New", ranged, damage=damage, bonus=bonus)
    return requiem.Weapon("New", random.choice(list(requiem.Style)), random.randint(-1, 3))


@pytest.mark.parametrize("game", GAMES)
def test_a_further_attack_never_weakens_a_side(game):
    random, table, rules = Random(5), Table(game), GAMES[game]
    if game == "vault":
        party = [stalker(strength=7), stalker(dexterity=5, karma=2)]
        foes = [creature(Nature.MINION, 4, 8, damage=6), creature(vitality=9, attack=14, damage=7)]
    else:
        party, foes = [vampire(strength=4), vampire(stamina=3)], [extra(pool=7), extra(armour=1)]
    for name, sheet in zip(("Ash", "Bran", "Ox", "Rat"), party + foes, strict=True):
        table.add(name, sheet, Side.PARTY if sheet in party else Side.ENEMY)
    before = forecast_of(table.state, 500)
    for name in ("Ash", "Bran", "Ox", "Rat") * 2:
        armed = rules.with_attacks(table.sheet(name), [any_attack(game, random)])
        state = rehearse(table.state, partial(Draft.put_sheet, member=table.id(name), sheet=armed))
        after = forecast_of(state, 500)
        gain = after.share(Ending.WON) - before.share(Ending.WON)
        assert gain * (1 if name in ("Ash", "Bran") else -1) > -before.margin - after.margin


@pytest.mark.parametrize("game", GAMES)
def test_what_if_there_were_more_or_fewer(game):
    table = Table(game)
    table.add("Ash", stalker() if game == "vault" else vampire(strength=6), Side.PARTY)
    table.add("Foe", creature(damage=6) if game == "vault" else extra(), count=2)
    records = dict(table.state.records)
    forecast = whole_forecast(table.state, 300, varied=table.id("Foe 2"))
    chances = what_if(forecast)
    assert (list(chances), chances[0]) == ([0, 1, 2, 3, 4], 1)
    assert chances[2] == forecast.figures.share(Ending.WON)
    assert chances[1] > chances[2] > chances[4]
    assert table.state.records == records
