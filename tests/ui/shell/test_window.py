import sqlite3
from contextlib import closing

import pytest
from PySide6.QtWidgets import QDialog, QFileDialog

from gm_tracker.games.registry import GAMES
from gm_tracker.play.commands.campaign import WriteNote


def test_the_log_takes_notes_and_is_searched_and_filtered(vault):
    vault.keys("a c3 <Enter> 4421 <Enter> 33221 <Enter> j")
    vault.type("Élise is watching")
    vault.keys("<Enter> <Ctrl+F> elise <Enter>")
    assert vault.log == ["Note: Élise is watching"]
    vault.keys("<Ctrl+F> 33221 <Enter>")
    assert [text.splitlines()[0] for text in vault.log] == ["Ash hits Cultist 3"]
    vault.keys("<Esc>")
    counts = []
    for _ in range(5):
        vault.keys("<Ctrl+Shift+F>")
        counts.append(len(vault.log))
    assert counts == [2, 1, 1, 3, 3]
    vault.keys("n")
    assert vault.acting == "Briar"


def test_a_logged_roll_says_all_about_itself(vault):
    vault.keys("a c3 <Enter> <Up> 4421 <Enter> 33221 <Enter> <Ctrl+Z>")
    assert vault.log[0].splitlines() == [
        "Ash hits Cultist 3",
        "undone",
        "Ash attacks Cultist 3: 4 4 2 1 → 8 + 3 = 11 against 10 (9, circumstances +1) hits · typed",
        "Damage by Ash: 3 3 2 2 1 · 11 ÷ Resistance 3 = 3 · cap 6 · typed",
        "Cultist 3: Vitality 4 → 1",
    ]
    log = vault.campaign_page.play.log.model
    log.unfold(0, True)
    assert log.items[0].when.startswith("R1 · ")


def test_older_entries_are_read_as_the_log_is_scrolled(vault):
    for number in range(150):
        vault.session.perform(WriteNote(str(number)))
    assert len(vault.log) < 100
    vault.keys("<Tab>" + "<End>" * 4)
    assert vault.log[:-1] == [f"Note: {number}" for number in range(149, -1, -1)]


def test_every_field_away_from_its_default_survives_a_restart(vault):
    vault.keys("<Ctrl+,>" + "<Tab><Space>" * 5 + "<Enter>")
    vault.keys("v m M c insp <Enter> 3 <Tab> Sing <Enter> x Shots <Space> 6 <Enter> w")
    vault.keys("a c1 <Enter> 6621 <Enter> 66111 <Enter> + Fire <Up> <Enter><Enter> j Hm <Enter>")
    vault.go("w1")
    vault.keys("V <Shift+Down> <Ctrl+G> <Alt+Up>")

    def shown():
        vault.keys("<Tab> <End>")  # The log reads its older entries as it is scrolled.
        return vault.session.state.records, vault.rows, vault.log, vault.acting

    before = shown()
    assert before[2][-1].startswith("Round 1")
    vault.restart()
    assert shown() == before


def test_campaigns_are_made_switched_and_reopened(vault, monkeypatch):
    first = vault.session.path
    vault.keys("<Ctrl+N> <Esc> n <Ctrl+N> Other <Enter> Anna <Enter>")
    second = vault.session.path
    assert vault.window.home.recent() == [second, first]
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(first), ""))
    vault.keys("<Ctrl+O> n")
    assert vault.acting == "Cinder"
    recent = vault.window.menus.actions["recent"].menu()
    recent.aboutToShow.emit()
    recent.actions()[1].trigger()
    vault.restart()
    assert vault.names == ["Anna"]


def test_a_last_campaign_that_is_gone_is_explained(vault):
    path = vault.session.path
    vault.quit()
    path.unlink()
    vault.launch()
    assert "is not there" in vault.words_in(vault.window)


def test_a_failed_write_is_a_lasting_warning_until_retry(vault):
    with closing(sqlite3.connect(vault.session.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        vault.keys("a c3 <Enter> 4421 <Enter> 33221 <Enter> n")
    assert (vault.campaign_page.top.saved.plain, vault.campaign_page.warning.isVisible()) == (
        "Not saved",
        True,
    )
    vault.press_button("Retry")
    assert not vault.campaign_page.warning.isVisible()
    vault.restart()
    assert vault.row("Cultist 3")["Vitality"] == "1/4"


@pytest.mark.parametrize("game", GAMES)
def test_no_two_commands_share_a_key_and_the_key_sheet_fits(gm, game):
    gm.launch(game).keys("<F1>")
    keys = [key for command in gm.window.menus.commands.values() for key in command.keys]
    assert len(keys) == len(set(keys))
    sheet = gm.window.findChild(QDialog)
    assert sheet.height() <= 680
    assert "Next turn" in gm.words_in(sheet)
