from PySide6.QtWidgets import (
    QAbstractButton,
    QDialog,
    QMessageBox,
)

from gm_tracker.play.commands.campaign import WriteNote
from gm_tracker.storage.log_reader import LogFilter
from gm_tracker.ui.widgets.keys import key_text


def test_a_switch_to_french_rewords_the_old_log_and_qts_buttons(vault):
    vault.keys("a c3 <Enter> 4421 <Enter> 33321 <Enter> <Ctrl+Shift+P>")
    assert key_text("Esc") == "Esc"
    dialog = vault.window.findChild(QDialog)
    assert dialog.focusWidget() is dialog.form.editors["language"]
    dialog.form.editors["language"].setCurrentText("Français")
    vault.click(
        next(each for each in dialog.findChildren(QAbstractButton) if each.text() == "Save")
    )
    assert vault.log[0].startswith("Ash touche Cultist 3")
    assert len(vault.session.log.exchange_ids(LogFilter("inconscient"))) == 1
    box = QMessageBox(QMessageBox.Icon.NoIcon, "", "", QMessageBox.StandardButton.Cancel)
    assert "Annuler" in box.buttons()[0].text()
    assert key_text("Esc") == "Échap"
    assert vault.window.home.preferences().language == "fr"


def test_a_key_is_rebound_with_its_conflict_reported(vault):
    vault.keys("<Ctrl+K> change <Enter> next <Space> t <Enter> 4")
    assert "needed for moving and typing" in vault.dock
    vault.keys("a")
    assert "A is already “Close attack…”" in vault.dock
    vault.keys("<Enter> n a")
    assert (vault.acting, vault.panel) == ("Briar", None)
    vault.restart()
    vault.keys("a <Ctrl+K> change <Enter> put <Enter> n")
    assert vault.acting == "Dirge"


def test_zoom_and_the_windows_size_are_remembered(vault):
    height = vault.table.rowHeight(0)
    vault.keys("<Ctrl+=> <Ctrl+=> n")
    vault.window.resize(vault.window.width(), 600)
    vault.restart()
    assert (vault.table.rowHeight(0), vault.window.height(), vault.acting) == (
        round(height * 1.25),
        600,
        "Briar",
    )


def test_the_turn_timer_starts_afresh_each_turn(vault):
    assert not vault.campaign_page.top.timer.ticker.isActive()
    vault.prefer(turn_seconds=90)
    timer = vault.campaign_page.top.timer
    timer.show_elapsed(90)
    assert timer.plain == "Time is up"
    vault.keys("n")
    assert (timer.plain, timer.ticker.isActive()) == ("1:30", True)


def test_a_new_text_size_keeps_a_group_unfolded_and_its_member_selected(vault):
    vault.go("Wick")
    vault.keys("<Shift+Down> <Shift+Down> <Ctrl+G>")
    assert "Wick 2" not in vault.names
    vault.keys("<Space> <Down>")
    names = vault.names
    vault.keys("<Ctrl+=>")
    assert (vault.names, vault.selected) == (names, ["Wick 2"])


def test_a_new_text_size_keeps_the_party_grid(vault):
    vault.keys("p <Up> <Up> <Ctrl+=>")
    assert (vault.campaign_page.play.in_grid, vault.selected) == (True, ["Cinder"])


def test_a_new_text_size_keeps_the_keys_on_an_old_line_of_the_log(vault):
    vault.keys("a c3 <Enter> 4421 <Enter> 33321 <Enter>")
    for number in range(70):
        vault.session.perform(WriteNote(str(number)))
    vault.keys("<Tab> <End>")
    while "Ash hits" not in vault.log[vault.campaign_page.play.log.list.currentIndex().row()]:
        vault.keys("<Up>")
    vault.keys("<Right> <Ctrl+=>")
    log = vault.campaign_page.play.log
    chosen = log.list.currentIndex()
    assert log.model.items[chosen.row()].is_unfolded
    assert log.list.viewport().rect().intersects(log.list.visualRect(chosen))
    vault.keys("<F2>")
    assert "Correction" in vault.dock


def test_a_new_text_size_keeps_a_search_and_its_filter(vault):
    vault.keys(
        "j owl <Enter> j oak <Enter>" + "<Ctrl+Shift+F>" * 3 + "<Ctrl+F> o <Ctrl+=> w <Enter>"
    )
    assert vault.log == ["Note: owl"]
    assert vault.campaign_page.play.log.kind.currentText() == "Notes"
