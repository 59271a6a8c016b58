from fractions import Fraction
from random import Random

import pytest

from gm_tracker.core.conditions import Condition
from gm_tracker.core.fight import conditions
from gm_tracker.core.records import Side
from gm_tracker.games.registry import GAMES
from gm_tracker.games.vault.rules import karma
from gm_tracker.games.vault.rules.forecast import Forecast, has_two_sides, lacking
from gm_tracker.games.vault.rules.odds import reach
from gm_tracker.games.vault.rules.sheets import Nature, Stalker
from gm_tracker.games.vault.rules.simulation import Ending
from gm_tracker.transfer.campaigns import sample_campaign
from tests import oracle
from tests.support import Table, creature, stalker


def forecast_of(state, fights=2000, seed=3):
    forecast = Forecast(state)
    assert list(forecast.run(Random(seed), fights))[-1] == fights
    return forecast


def duel(hero, enemy, **settings):
    table = Table(**settings)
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
    assert forecast.falls(table["Ash"].who) == forecast.share(Ending.LOST)
    assert forecast.lengths[1] == pytest.approx(ends_round, abs=0.035)
    assert 0.015 < forecast.margin < 0.023


def test_karma_is_spent_on_one_chance_in_four_and_no_worse():
    table = duel(frail(karma=99, full_karma=99), straw(damage=0, defence=13))
    forecast = forecast_of(table.state)
    advised = [(chance, karma.advise(hand, 10)) for hand, chance in oracle.hands(4)]
    taken = [
        (p, each.chance) for p, each in advised if each.rethrow and each.chance >= Fraction(1, 4)
    ]
    hits = reach(4, 10) + sum(p * chance for p, chance in taken)
    spent = sum(p for p, _chance in taken) / hits
    assert forecast.lengths[1] == pytest.approx(hits, abs=0.035)
    assert forecast.karma_spent(table["Ash"].who) == pytest.approx(spent, abs=0.06)


def test_karma_follows_the_setting_and_runs_out():
    def played(karma, once):
        table = duel(frail(karma=karma), straw(damage=0, defence=11), karma_once=once)
        forecast = forecast_of(table.state, 1000)
        return forecast.lengths[1], forecast.karma_spent(table["Ash"].who)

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
def test_a_fight_in_which_nobody_can_be_hurt_ends_at_once(hero, enemy):
    forecast = Forecast(duel(hero, enemy).state)
    assert len(list(forecast.run(Random(1), 1))) <= 4
    assert (forecast.share(Ending.UNDECIDED), forecast.lengths) == (1, {})
    assert forecast.margin > 0


def test_the_party_usually_wins_the_sample():
    forecast = Forecast(sample_campaign(GAMES["vault"]))
    list(forecast.run(Random(1), 100))
    assert forecast.share(Ending.WON) > 0.6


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


def test_allies_fight_and_the_weakest_enemy_is_attacked_first():
    table = Table()
    table.add("Maud", straw(initiative=20), Side.ALLY)
    table.add("Ox", creature(resistance=1, vitality=2, damage=0))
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
    assert not has_two_sides(table.state)
    table.add("Ash", Stalker(dexterity=4, strength=4, skills={"attack": 1}), Side.PARTY)
    assert has_two_sides(table.state)
    assert lacking(table.state) == [(table["Ash"], ["defend", "resistance", "vitality"])]


def test_the_sample_repeats_with_its_seed_and_is_left_untouched():
    state = sample_campaign(GAMES["vault"])
    before = dict(state.records)
    one, same, other = (forecast_of(state, 60, seed) for seed in (1, 1, 2))
    assert one.lengths == same.lengths != other.lengths
    assert state.records == before
