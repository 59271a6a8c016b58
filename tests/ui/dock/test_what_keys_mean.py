"""What the window says of a key or a button is what it does."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gm_tracker.core.log.events import Roll
from gm_tracker.ui.help.manual import Manual


def test_delay_shows_no_key_while_that_key_spends_willpower(requiem):
    idle = requiem.campaign_page.play.idle
    assert idle.button_for("delay").key == "W"
    requiem.keys("a d1 <Enter> <Enter> =0 <Enter> n")
    assert idle.button_for("delay").key == ""
    requiem.keys("<Esc>")
    assert idle.button_for("delay").key == "W"


def test_a_clue_that_is_typed_where_there_is_none_becomes_the_first(vault):
    vault.keys("C Hair <Space> on <Space> the <Space> bell <Enter> C")
    assert vault.options == ["Hair on the bell"]


def test_a_frenzy_set_by_hand_lasts_for_the_scene(requiem):
    requiem.keys("c rage <Enter>")
    assert requiem.options[:2] == ["Until the fight or scene ends", "Until removed"]


def test_tab_goes_through_the_welcome_page_in_reading_order(gm):
    gm.launch()
    stops = []
    for _each in range(6):
        gm.keys("<Tab>")
        stop = QApplication.focusWidget()
        stops.append(stop.accessibleName() or stop.text())
    assert stops[1:5] == ["Name", "Game", "Create", "Create elsewhere…"]


def test_notes_keep_their_no_break_spaces(vault):
    vault.keys("<Ctrl+J>")
    vault.field("Notes, for the GM alone").setPlainText("Qui\u00a0?\nLui.")
    vault.keys("<Enter>")
    assert vault.session.state.fight.notes == "Qui\u00a0?\nLui."


@pytest.mark.parametrize("faces", ["22221", "82221"])
@pytest.mark.parametrize("by_mouse", [False, True])
def test_willpower_after_the_faces_are_typed_leaves_the_beast_dice_as_they_fell(
    requiem, faces, by_mouse
):
    requiem.keys(f"d ines <Space> dex <Space> fire <Enter> {faces}")
    before = requiem.panel.stage.page.line.question.table
    requiem.press_button("Willpower (W)") if by_mouse else requiem.keys("w")
    requiem.keys("333 <Enter>")
    roll = [each for each in requiem.events if isinstance(each, Roll)][-1]
    assert ("".join(map(str, roll.faces)), before[-1].special) == (f"{faces}333", True)
    assert "[1]" in requiem.log[0]


def test_a_face_that_was_typed_for_a_beast_die_is_not_taken_for_an_added_die(requiem):
    requiem.keys("d ines <Space> dex <Space> fire <Enter> 23451")
    ordinary = sum(not die.special for die in requiem.panel.stage.page.question.table)
    requiem.keys("<Shift+Up>")
    assert QApplication.focusWidget().text() == "23451"[:ordinary]


def test_quitting_asks_about_dice_that_have_landed(vault):
    vault.keys("a c3 <Enter> 4421 <Enter> 33")
    assert not vault.window.close()
    vault.keys("<Enter> 321 <Enter>")
    assert (vault.window.isVisible(), vault.sheet("Cultist 3").vitality) == (True, 0)
    vault.keys("a c2 <Enter> 4421 <Enter> <Ctrl+Q> <Down> <Enter>")
    vault.settle()
    assert not vault.window.isVisible()


@pytest.mark.parametrize(
    ("keys", "asks"), [("", False), ("<Tab> Leaps", True), ("c3 <Enter>", True)]
)
def test_quitting_asks_once_an_exchange_is_described_or_waits_for_dice(vault, keys, asks):
    vault.keys(f"a {keys}")
    assert vault.window.close() is not asks


def test_enter_in_the_search_leaves_the_manual_open(vault):
    vault.keys("<Shift+F1>")
    manual = vault.window.findChild(Manual)
    QTest.keyClicks(manual.search, "karma")
    QTest.keyClick(manual.search, Qt.Key.Key_Return)
    assert manual.isVisible()
    manual.close()


def test_the_check_button_offers_the_roll_to_stay_conscious(requiem):
    while requiem.acting != "Docker 1":
        requiem.keys("n")
    requiem.keys("t 7b <Enter>")
    requiem.press_button("Check")
    requiem.click_main()
    requiem.keys("22 <Enter>")
    assert "Unconscious" in requiem.row("Docker 1")["State"]


def test_a_control_roll_follows_an_opposed_roll_with_the_adjustments_open(requiem):
    requiem.keys("d ines <Space> 9 <Enter> c v 889234503 <Enter> 5 <Enter> 888")
    assert "Control roll" in QApplication.focusWidget().accessibleName()
    assert QApplication.focusWidget().text() == "888"


def test_quitting_asks_about_faces_that_are_typed_and_not_entered(vault):
    vault.keys("a c3 <Enter> 4421")
    assert not vault.window.close()
    assert "not applied" in vault.dock


def test_clicked_faces_go_on_from_an_attack_to_its_control_roll(requiem):
    requiem.keys("s d1 <Enter> <Enter>")
    requiem.click_faces("2222188")
    assert requiem.panel.stage.field.text() == "88"
