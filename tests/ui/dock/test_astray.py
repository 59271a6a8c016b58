"""Keys that have gone astray change nothing."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent


def test_a_throw_too_many_takes_a_volley_back_into_its_dialog(vault):
    vault.keys("nnnnn")
    before = vault.session.state.records
    vault.keys("e b <Space> c <Space> a <Enter> 6666 <Enter> 12345 <Enter> 1234 <Enter>")
    vault.keys("66666 <Enter> 11111 <Enter> 22222 <Enter> n")
    assert (vault.session.state.records, "a throw too many" in vault.dock) == (before, True)
    vault.keys("<Backspace> <Ctrl+A> 11111 <Tab> 22222 <Enter>")
    assert [vault.row(name)["Vitality"] for name in ("Cinder", "Ash")] == ["9/10", "10/12"]


def test_a_throw_too_many_takes_a_group_check_back_and_enter_applies_it_as_it_was(vault):
    vault.keys("d ash,bri <Space> dex <Space> 10 <Enter> 6621 <Enter> 1123 <Enter> 555 <Enter>")
    assert "a throw too many" in vault.dock
    vault.keys("<Right> <Enter>")
    assert (vault.panel, "Briar" in vault.verdict) == (None, True)


@pytest.mark.parametrize(
    ("game", "keys"),
    [
        ("vault", "w1 <Enter> 4421 <Enter> 33321 <Enter> n"),
        ("vault", "wick <Enter> 4421 <Enter> 33321 <Enter> n"),
        ("vault", "morph <Enter> 4421 <Enter> n"),
        ("requiem", "big <Enter><Enter> 83425 <Enter> n"),
        ("requiem", "odile <Enter><Enter> 83425 <Enter> n"),
        ("requiem", "marcel <Enter><Enter> 83425 <Enter> n"),
    ],
)
def test_what_a_name_did_without_its_opening_key_is_taken_back(request, game, keys):
    gm = request.getfixturevalue(game)
    before = gm.session.state.records
    gm.keys(keys)
    assert (gm.session.state.records, gm.panel) == (before, None)
    assert f"“{keys.split()[0]}” was typed with no dialog open" in gm.dock


def test_keys_that_only_spell_a_name_are_left_alone(vault):
    vault.keys("+ Acolyte <Space> 3 <Enter><Enter> m a c3 <Enter> 4421 <Enter> 11111 <Enter>")
    played = vault.session.state.records
    vault.keys("111 <Enter> 222 <Enter>")
    assert (vault.session.state.records, "held back" in vault.dock) == (played, True)


def test_letters_with_a_pause_between_them_are_no_name(vault):
    slips = vault.campaign_page.context.slips
    vault.keys("w")
    late = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_1, Qt.KeyboardModifier.NoModifier, "1")
    assert slips.slip().word == "w"
    late.setTimestamp(5000)
    slips.note(late)
    assert slips.slip() is None


def test_a_reveal_reaches_players_only_once_the_keys_have_paused(requiem, qtbot):
    def is_shown():
        return any("Hunter" in each.name for each in screen.scene.order)

    requiem.keys("+ hunter <Ctrl+H> <Enter> 1 <Enter> <Ctrl+P> <Enter>")
    screen = requiem.window.players_display.screen
    requiem.go("hunter")
    requiem.keys_at_once("hu <Enter> 83425 <Enter>")
    assert (is_shown(), "Hidden" in requiem.row("Hunter")["State"]) == (False, True)
    requiem.keys_at_once("<Esc> h")
    assert not is_shown()
    qtbot.waitUntil(is_shown)
