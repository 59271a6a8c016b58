"""What the window says of a key or a button is what it does."""

from PySide6.QtWidgets import QApplication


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
