from fractions import Fraction

import pytest
from msgspec.structs import replace

from gm_tracker.core.characters import cast
from gm_tracker.core.forecast.forecast import Forecast
from gm_tracker.core.records import Side
from gm_tracker.games.vault.rules.sheets import Nature, Stalker
from gm_tracker.play.questions.shown import Plot
from gm_tracker.text.figures import percent
from gm_tracker.ui.widgets.chart import bars_of
from tests import oracle
from tests.support import Table, creature, scripted, stalker


@pytest.fixture
def odds(gm, qtbot):
    """The odds on screen, once they are worked out."""

    def read():
        view = (gm.panel.stage if gm.panel else gm.campaign_page.play.idle.offers).odds_view
        qtbot.waitUntil(lambda: not (view and view.is_working), timeout=30_000)
        return view.label.plain if view.isVisible() else None

    return read


def duel(gm, hero, enemy, **settings):
    table = Table(**settings)
    table.add("Ash", hero, Side.PARTY)
    table.add("Foe", enemy)
    table.start(Ash=20)
    return gm.launch(state=table.state)


def test_a_checks_odds_follow_the_threshold(vault, odds):
    vault.keys("a c3 <Enter> <Up> <Up>")
    assert odds() == "40% to succeed"
    vault.press_button("Adjust")
    assert odds() == "40% to succeed, or 73% with Karma"
    vault.keys("<Up>")
    assert odds().startswith(f"{percent(oracle.brute_reach(4, 9))} to succeed")


@pytest.mark.parametrize(
    ("karma", "once", "said"),
    [
        (0, True, "40% to succeed"),
        (2, False, "40% to succeed, 73% with 1 Karma, or 89% with up to 2"),
    ],
)
def test_karma_odds_follow_the_sheet_and_the_setting(gm, odds, karma, once, said):
    duel(gm, stalker(karma=karma), creature(defence=11), karma_once=once).keys("a <Enter> c")
    assert odds() == said


def test_karma_advice_is_preselected_and_the_chance_follows_the_picks(vault, odds):
    vault.keys("a c3 <Enter> <Up> <Up> 6331 <Enter> k")
    assert vault.panel.stage.field.text() == "331"
    assert odds() == "55% to succeed · The best reroll keeps 6, for 55%."
    vault.keys("61")
    assert odds().startswith("39% to succeed · ")
    vault.keys("<Shift+Tab> k <Enter>")
    assert "keep 6 and throw 3 dice" in vault.dock and odds() == "55% to succeed"


def test_switched_off_there_are_no_odds_and_no_advice(vault, odds):
    context = vault.campaign_page.context
    context.preferences = replace(context.preferences, odds=False)
    vault.keys("a c3 <Enter> <Up> <Up> 5331")
    assert odds() is None and "Chart" not in [hint.does for hint in vault.panel.hints()]
    vault.keys("k")
    assert (vault.panel.stage.field.text(), odds()) == ("51", None)


def test_the_chart_is_one_key_away_and_marks_the_threshold(vault, odds):
    vault.keys("a c3 <Enter> 44 c <Up> <Up>")
    odds()
    chart = vault.panel.stage.odds_view.chart
    assert chart.isVisible() and list(chart.plot.marks) == [11]
    assert sum(bar.chance for bar in chart.bars if bar.reached) == pytest.approx(517 / 1296)
    assert not chart.grab().isNull()
    vault.keys("c 21")
    assert (chart.isVisible(), vault.panel.stage.field.text()) == (False, "4421")


def test_damage_odds_follow_the_cap_and_warn_when_nothing_can_wound(gm, odds):
    duel(gm, stalker(strength=1), creature(resistance=3, vitality=2))
    gm.keys("a <Enter> 6666 <Enter> c")
    assert odds() == "Foe: 0.8 Vitality lost on average, 17% to fall"
    assert list(gm.panel.stage.odds_view.chart.plot.marks) == [6]
    gm.keys("<Down>" * 4)
    assert odds() == "This blow cannot wound Foe."


def test_a_vessel_that_absorbs_is_named(gm, odds):
    duel(gm, stalker(), creature(Nature.MINION), vessel_absorbs=True)
    gm.keys("a <Enter> 6666 <Enter>")
    assert odds() == "This blow cannot wound Foe. · 100% to break the Vessel"


def test_a_large_pool_takes_keys_while_its_odds_are_worked_out(gm, odds):
    duel(gm, stalker(dexterity=18), creature(defence=33)).keys("a <Enter> c 65")
    assert gm.panel.stage.field.text() == "65" and gm.panel.stage.odds_view.is_working
    assert "with Karma" in odds()


def test_free_dice_show_their_average(vault, odds):
    vault.keys("d 3d6+2 <Enter> c")
    assert odds() == "12.5 on average"
    assert vault.panel.stage.odds_view.chart.bars[0].label == "5"


def test_a_pools_odds_follow_its_modifiers_and_willpower(requiem, odds):
    requiem.keys("d 2 <Enter> c")
    assert odds() == "51% (83% with Willpower) · critical <1%"
    requiem.keys("b 1 <Enter>")
    assert odds().endswith("Bestial: critical 9%, failure 7%")
    requiem.keys("w")
    assert odds().startswith("83% to succeed") and "Willpower" not in odds()
    assert requiem.panel.stage.odds_view.chart.bars[-1].label.endswith("+")
    requiem.keys("w 4 <Enter> 1 <Enter>")
    assert odds().startswith("With Willpower: 66% to succeed")
    assert odds().endswith("failure 34%")


def test_the_forecast_runs_to_its_end_and_touches_nothing(gm, qtbot):
    duel(gm, stalker(), creature(damage=0))
    records, events = gm.session.state.records, gm.events
    gm.keys("<Ctrl+B>")
    qtbot.waitUntil(lambda: not gm.panel.stage.is_running, timeout=30_000)
    for said in (
        "The party wins 100% of the time, give or take 0.2 points.",
        "Left out: healing",
        "Fights played: 2000 of 2000",
        "Ash: 0% to fall",
        "Ash: Close attack",
    ):
        assert said in gm.dock
    assert sum(bar.chance for bar in gm.panel.stage.chart.bars) == pytest.approx(1)
    gm.keys("<Enter>")
    assert (gm.panel, gm.session.state.records, gm.events) == (None, records, events)


def test_the_forecast_can_be_stopped_or_cancelled(gm, qtbot):
    gm.launch("vault").keys("<Ctrl+B>")
    stage = gm.panel.stage
    qtbot.waitUntil(lambda: stage.bar.value() > 0)
    gm.keys("<Enter>")
    assert not stage.is_running and f"played: {stage.forecast.figures.played} of" in gm.dock
    assert stage.forecast.figures.played < 2000
    gm.keys("<Esc> <Ctrl+B>")
    forecast = gm.panel.stage.forecast.figures
    gm.keys("<Esc>")
    played = forecast.played
    gm.settle()
    assert (gm.panel, forecast.played) == (None, played)


@pytest.mark.parametrize(
    ("game", "name", "now"), [("vault", "Cultist 2", 6), ("requiem", "Docker 1", 4)]
)
def test_with_a_creature_selected_the_forecast_charts_more_and_fewer(
    gm, qtbot, monkeypatch, game, name, now
):
    monkeypatch.setattr(Forecast.run, "__defaults__", (100,))
    gm.launch(game).click_cell(name)
    records = gm.session.state.records
    gm.keys("<Ctrl+B>")
    qtbot.waitUntil(lambda: not gm.panel.stage.is_running, timeout=30_000)
    chart = gm.panel.stage.what_if
    assert [int(bar.label) for bar in chart.bars] == list(range(now - 2, now + 3))
    assert chart.isVisible() and gm.session.state.records == records


def test_the_forecast_of_a_fight_in_which_nobody_can_be_hurt(gm, qtbot):
    duel(gm, stalker(), creature(resistance=99, damage=0)).keys("<Ctrl+B>")
    qtbot.waitUntil(lambda: not gm.panel.stage.is_running, timeout=30_000)
    assert "100% of the fights have no winner" in gm.dock
    assert not gm.panel.stage.chart.isVisible()


def test_the_forecast_says_what_it_lacks(gm):
    duel(gm, Stalker(dexterity=4, strength=4, skills={"attack": 1}), creature()).keys("<Ctrl+B>")
    assert gm.panel is None and "Ash: Defend, Resistance, Vitality." in gm.dock
    gm.session.perform(scripted(lambda draft: cast.remove(draft, [gm.character("Foe").id])))
    gm.keys("<Ctrl+B>")
    assert "someone standing on each side" in gm.dock


def test_rounding_never_claims_certainty():
    chances = (0, Fraction(1, 1000), Fraction(1, 2), Fraction(999, 1000), 1)
    assert list(map(percent, chances)) == ["0%", "<1%", "50%", ">99%", "100%"]


def test_many_values_share_bars_but_never_across_a_mark():
    bars = bars_of(Plot("", dict.fromkeys(range(200), 0.005), [13]))
    assert [bar.label for bar in bars[2:4]] == ["10–12", "13–17"]
    assert sum(bar.chance for bar in bars if bar.reached) == pytest.approx(187 / 200)
