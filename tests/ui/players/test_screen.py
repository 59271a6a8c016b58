import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from gm_tracker.core.powers import Contest, Power, PowerRoll, Use
from gm_tracker.play.commands.edits import SavePower
from gm_tracker.players import verdict
from gm_tracker.storage.log_reader import LogFilter
from gm_tracker.transfer.exports import export


def test_a_hidden_attacker_leaves_only_its_wound(vault):
    vault.keys("<Ctrl+P> <Enter> a c3 <Enter> 4421 <Enter> 33221 <Enter>")
    screen = vault.window.players_display.screen
    public_roll = screen.verdict
    assert ([die.face for die in public_roll.rolls[-1].dice], public_roll.rolls[-1].result) == (
        [3, 3, 2, 2, 1],
        "11 damage",
    )
    vault.keys("+ <Ctrl+H> bell <Enter> A ash <Enter> 1123 <Enter><Enter> 44444 <Enter>")
    vault.keys("d <Ctrl+H> 3d6 <Enter> 666 <Enter> j Twist <Enter>")
    ash = screen.scene.order[0]
    assert (screen.verdict, len(screen.scene.order), ash.tracks[0].current) == (public_roll, 11, 7)
    assert not screen.grab().isNull()
    vault.keys("h")
    for format_ in ("html", "markdown", "csv"):
        report = export(
            format_, vault.session.state, vault.session.log, LogFilter(), for_players=True
        ).decode()
        assert [
            word for word in ("Bell", "3d6", "Twist", "Candle", "Vitality 4 →") if word in report
        ] == []
        assert "Vitality 12 →" in report


def test_unplugging_the_display_loses_nothing(vault):
    players_display, display = vault.window.players_display, QGuiApplication.primaryScreen()
    players_display.open(display)
    players_display._removed(display)
    assert (players_display.screen, "unplugged" in vault.dock) == (None, True)
    vault.window.run("next")
    players_display._added(display)
    vault.settle()
    assert [each.name for each in players_display.screen.scene.order if each.is_acting] == ["Briar"]


def test_secret_rolls_are_not_read_to_find_the_last_public_one(vault, monkeypatch):
    vault.keys("<Ctrl+P> <Enter> d 2d6 <Enter> 34 <Enter>" + "d <Ctrl+H> 1d6 <Enter> 6 <Enter>" * 3)
    looked_at, for_players = [], verdict.for_players
    monkeypatch.setattr(
        verdict, "for_players", lambda *given: looked_at.append(given) or for_players(*given)
    )
    vault.keys("n")
    assert [die.face for die in vault.window.players_display.screen.verdict.rolls[-1].dice] == [
        3,
        4,
    ]
    assert len(looked_at) == 1


def test_what_is_painted_piece_by_piece_is_the_whole_picture(vault):
    vault.keys("<Ctrl+P> <Enter>")
    screen = vault.window.players_display.screen
    for keys in ("a c3 <Enter>", "4421 <Enter> 33221 <Enter>", "n" * 6, "t 40 <Enter>", "h"):
        vault.keys(keys)
        vault.settle()
        shown = screen.screen().grabWindow(screen.winId()).toImage()
        assert shown == screen.grab().toImage().convertToFormat(shown.format()), keys


def test_a_double_click_closes_it_when_it_is_full_screen(vault):
    display = vault.window.players_display
    display.open(QGuiApplication.primaryScreen())
    QTest.mouseDClick(display.screen, Qt.MouseButton.LeftButton)
    assert not display.screen.isVisible()


@pytest.mark.parametrize(
    "keys",
    [
        "c <Ctrl+H> Marked <Enter> <Enter>",
        "c Marked <Enter> <Ctrl+H> <Enter>",
        "c Marked <Enter> <Enter> <Ctrl+H>",
        "c Marked <Enter> <Enter> j Hm <Enter> <Tab> <Home> <Down> <Ctrl+H>",
    ],
)
def test_a_condition_can_be_made_secret_at_any_moment(vault, keys):
    vault.keys("a c3 <Enter> 4421 <Enter> 33321 <Enter>" + keys)
    state = vault.session.state
    borne = (each for member in state.present for each in state.conditions(member))
    assert [each.is_secret for each in borne if each.name == "Marked"] == [True]
    assert "Ash hits Cultist 3" in vault.verdict and "secret" not in vault.verdict


def test_the_gm_is_told_how_a_condition_that_names_someone_unknown_will_read(vault):
    vault.keys("g tallow <Enter> h g ash <Enter> c")
    vault.type("Marked by the Tallow King")
    vault.keys("<Enter>")
    assert "Players will read “Marked by the Tallow King” as “Marked by ???”." in vault.dock


def test_a_state_that_cannot_be_secret_says_so(vault):
    vault.keys("c <Ctrl+H> mask <Enter>")
    assert "Only a condition can be secret" in vault.dock


def test_a_newcomer_is_hidden_by_the_secret_key_just_after_it_came(vault):
    vault.keys("+ bell <Enter> <Ctrl+H>")
    assert vault.session.state.place(max(vault.session.state.present)).hiding


def test_no_one_roll_stands_for_a_volley(vault):
    vault.keys("<Ctrl+P> <Enter>")
    while vault.acting != "Wick 1":
        vault.keys("n")
    vault.keys("e briar <Enter> 1123 <Enter>")
    screen = vault.window.players_display.screen
    assert screen.verdict.rolls and not screen.verdict.is_of_several
    vault.keys("6666 <Enter>" * 2 + "11222 <Enter>")
    assert "hits Briar" in screen.verdict.headline and screen.verdict.is_of_several


def test_no_one_roll_stands_for_a_power_on_several(vault):
    glare = Power("Glare", use=Use(roll=PowerRoll(Contest.RESISTED, theirs=("willpower",))))
    vault.session.perform(SavePower((vault.character("Wick 1").id,), power=glare))
    vault.keys("<Ctrl+P> <Enter>")
    while vault.acting != "Wick 1":
        vault.keys("n")
    vault.keys("u glare <Enter> ash,briar <Enter> <Ctrl+Enter>")
    verdict = vault.window.players_display.screen.verdict
    assert "Glare" in verdict.headline and verdict.rolls and verdict.is_of_several


def test_it_says_whom_a_blow_has_felled(vault):
    vault.keys("<Ctrl+P> <Enter> a c3 <Enter> 4421 <Enter> 33321 <Enter>")
    falls = vault.window.players_display.screen.verdict.falls
    assert list(falls.values()) == ["Cultist 3: Unconscious"]


def test_it_calls_for_the_dice_that_karma_throws_again(vault):
    vault.keys("<Ctrl+P> <Enter> a w1 <Enter> 5321 <Enter> k 321 <Enter>")
    assert vault.window.players_display.screen.scene.calls == (
        "Ash · Karma: keep 5 and throw 3 dice",
    )


@pytest.mark.parametrize("is_left_open", [True, False])
def test_it_comes_back_with_the_fight(vault, monkeypatch, is_left_open):
    monkeypatch.setattr("gm_tracker.ui.widgets.before_paint._FIRST_PAINT_MS", 0)
    vault.keys("<Ctrl+P> win <Enter>" + "<Ctrl+P> close <Enter>" * (not is_left_open))
    vault.restart()
    vault.settle()
    assert (vault.window.players_display.screen is not None) is is_left_open


def test_the_secret_key_looks_past_a_newcomers_initiative(requiem):
    requiem.keys("+ hunter <Enter> 1 <Enter> <Ctrl+H>")
    assert requiem.session.state.place(max(requiem.session.state.present)).hiding
