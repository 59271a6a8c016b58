"""What was typed in a form is never lost by leaving it."""

import signal
import subprocess
import sys
from unittest.mock import Mock

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication, QMessageBox, QPushButton

from gm_tracker.games.registry import GAMES
from gm_tracker.transfer.campaigns import create_campaign, sample_campaign
from gm_tracker.ui.shell.crash_dialog import CrashDialog
from tests.ui.layout_faults import faults_in
from tests.ui.shell.dialogs import dialog

QUESTION = ["Keep the changes", "Discard the changes"]
FORMS = {
    "a sheet": "<F2> Zed",
    "a new enemy": "+ Thug <Enter> Zed",
    "a new power": "q Zed <Enter> Zed2",
    "settings": "<Ctrl+,> Zed",
    "a sheet in Prepare": "P p <F2> Zed",
    "a new fight": "f <Up> <Up> <Enter> Zed",
}


@pytest.mark.parametrize("leaves", ["<Esc>", "quit"])
@pytest.mark.parametrize("opens", ["<Ctrl+J> <Tab> <Ctrl+A>", "j"])
def test_notes_are_kept_however_they_are_left_as_a_step_to_undo(vault, opens, leaves):
    def is_kept():
        said = vault.log[0] if opens == "j" else vault.session.state.fight.notes
        return "Tallow" in said and "undone" not in said

    before = vault.session.state.records
    vault.keys(f"{opens} Tallow")
    assert vault.campaign_page.top.saved.plain == "Editing…"
    vault.restart() if leaves == "quit" else vault.keys(leaves)
    assert (is_kept(), vault.panel, vault.campaign_page.top.saved.plain) == (True, None, "✓ Saved")
    vault.keys("<Ctrl+Z>")
    assert vault.session.state.records == before
    assert vault.session.state.round == 1


@pytest.mark.parametrize("keys", ["j", "<Ctrl+J>", "<F2>", "<F2> <End> s <Backspace>", "<Ctrl+,>"])
def test_a_form_with_no_change_just_closes(vault, keys):
    entries = vault.session.last_entry
    vault.keys(f"{keys} <Esc>")
    assert (vault.panel, vault.session.last_entry) == (None, entries)


def test_notes_beside_a_refused_name_are_not_dropped(vault):
    vault.keys("<Ctrl+J> <Backspace> <Tab> <Ctrl+A> Tallow <Esc>")
    assert vault.options == QUESTION
    vault.press_button("Back")
    assert vault.panel.hints()[-1].does == "Close"
    vault.keys("<Esc> <Enter> Belfry <Esc>")
    assert (vault.session.state.fight.name, vault.session.state.fight.notes) == ("Belfry", "Tallow")


@pytest.mark.parametrize("answer", ["<Enter>", "d <Enter>"], ids=["keep", "discard"])
@pytest.mark.parametrize("form", FORMS)
def test_a_changed_form_asks_once_and_does_as_it_is_told(vault, form, answer):
    entries = vault.session.last_entry
    vault.keys(f"{FORMS[form]} <Esc>")
    assert (vault.options, list(faults_in(vault.window))) == (QUESTION, [])
    vault.keys(answer)
    is_kept = "Zed" in repr(vault.session.state.records)
    assert (vault.panel, is_kept) == (None, answer == "<Enter>")
    assert is_kept or vault.session.last_entry == entries


def test_escape_at_the_question_goes_back_to_where_the_typing_stopped(vault):
    vault.keys("<F2> <Tab> <Ctrl+A> Sa <Esc> <Esc> m <Enter>")
    assert vault.character("Ash").player == "Sam"


def test_the_cancel_button_asks_too_and_a_changed_list_counts(requiem):
    requiem.keys("<F2>")
    requiem.panel.stage.form.focus("kind")
    requiem.keys("m")
    requiem.press_button("Cancel")
    requiem.press_button("Back")
    requiem.press_button("Cancel")
    assert requiem.options == QUESTION
    requiem.press_button("Choose")
    assert requiem.sheet("Ines").kind == "mortal"


def test_going_back_from_a_changed_form_asks_too(vault):
    vault.keys("q Zed <Enter> Zed2 <Shift+Tab>")
    assert vault.options == QUESTION
    vault.keys("d <Enter>")
    assert "A new power…" in vault.options


@pytest.mark.parametrize(("answer", "name"), [("<Enter>", "Zed"), ("d <Enter>", "Ash")])
def test_quitting_waits_for_the_answer_and_then_goes_on(vault, answer, name):
    vault.keys("<F2> Zed <Ctrl+Q> <Ctrl+Q>")
    assert (vault.window.isVisible(), vault.options) == (True, QUESTION)
    vault.keys(answer)
    assert not vault.window.isVisible()
    vault.restart()
    assert vault.names[0] == name


def test_a_refused_change_stops_the_quitting(vault):
    vault.keys("<F2> <Backspace> <Ctrl+Q> <Enter>")
    assert (vault.window.isVisible(), "Name:" in vault.dock) == (True, True)


def test_a_campaign_that_the_system_opens_waits_for_the_answer(vault, tmp_path):
    first, other = vault.session.path, tmp_path / "other.gmtracker"
    create_campaign(other, sample_campaign(GAMES["requiem"])).close()
    vault.keys("<F2> Zed")
    vault.window.files.open(other)
    assert vault.session.path == first
    vault.keys("<Enter>")
    assert vault.session.path == other.resolve()
    vault.window.files.open(first)
    assert vault.names[0] == "Zed"


def test_a_bug_leaves_a_changed_form_open(vault, monkeypatch):
    monkeypatch.setattr(sys, "__excepthook__", lambda *error: None)
    vault.keys("<F2> Zed")
    CrashDialog(vault.window).catch(ValueError, ValueError(), None)
    vault.settle()
    QApplication.activeModalWidget().accept()
    assert vault.panel.stage.form.text("name") == "Zed"


@pytest.mark.parametrize("answer", ["Cancel", "Discard"])
def test_a_stat_block_that_was_mended_in_the_preview_is_asked_about(vault, monkeypatch, answer):
    button = getattr(QMessageBox.StandardButton, answer)
    monkeypatch.setattr(QMessageBox, "warning", lambda *asked: button)
    QApplication.clipboard().setText("Gaunt\nAttack 11, Defend 9\n")
    vault.keys("<Ctrl+V>")
    preview = QApplication.activeModalWidget()
    preview.text.insertPlainText("The ")
    preview.reject()
    assert preview.isVisible() == (answer == "Cancel")
    preview.accept()


def test_another_preset_leaves_the_numbers_that_were_typed(vault):
    vault.keys("+ Thug <Enter> <Down> <Enter> + Squid <Enter>")
    vault.panel.stage.form.focus("attack")
    vault.keys("17 <Down> <Enter>")
    assert vault.sheet("Squid") == replace(vault.sheet("Thug"), attack=17) != vault.sheet("Thug")


def test_a_weapons_numbers_under_no_name_are_not_dropped(requiem):
    requiem.keys("<F2>")
    requiem.panel.stage.form.focus("weapon0/name")
    requiem.keys("<Backspace>")
    requiem.panel.stage.form.focus("weapon0/damage")
    requiem.keys("3 <Enter>")
    assert "Weapon in hand:" in requiem.dock
    requiem.keys("Axe <Enter>")
    assert [(each.name, each.damage) for each in requiem.sheet("Ines").weapons] == [("Axe", 3)]


@pytest.mark.parametrize(("may_ask", "name"), [(True, "Ash"), (False, "Zed")])
def test_logging_out_asks_if_it_may_and_else_keeps_the_changes(vault, may_ask, name):
    vault.keys("<F2> Zed")
    vault.window.before_logout(manager := Mock(**{"allowsInteraction.return_value": may_ask}))
    assert (manager.cancel.called, vault.panel is not None) == (may_ask, may_ask)
    assert vault.names[0] == name


TERMINATED = """
import signal
from gm_tracker.cli import main
from gm_tracker.ui.shell import app

def type_a_note(self, run=app.Application.exec):
    (window,) = (each for each in self.topLevelWidgets() if hasattr(each, "files"))
    window.run("note")
    window.campaign_page.panel.stage.form.editors["note"].setPlainText("Tallow")
    signal.raise_signal(signal.SIGTERM)
    return run()

app.Application.exec = type_a_note
main()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a program with no signal")
def test_a_note_outlasts_a_program_that_is_told_to_end(vault):
    vault.quit()
    ended = subprocess.run([sys.executable, "-c", TERMINATED], timeout=120)
    assert (ended.returncode, vault.launch().log[0]) == (-signal.SIGTERM, "Note: Tallow")


@pytest.mark.parametrize("answer", ["Cancel", "Discard"])
def test_changed_preferences_are_asked_about(vault, monkeypatch, answer):
    button = getattr(QMessageBox.StandardButton, answer)
    monkeypatch.setattr(QMessageBox, "warning", lambda *asked: button)
    vault.keys("<Ctrl+Shift+P>")
    preferences = dialog(vault)
    preferences.form.focus("seconds")
    vault.keys("90 <Esc>")
    assert (QApplication.activeModalWidget() is not None) == (answer == "Cancel")
    if answer == "Cancel":
        vault.keys("<Enter>")
    assert vault.window.home.preferences().turn_seconds == (90 if answer == "Cancel" else 0)


def test_what_is_typed_after_a_click_on_the_notes_button_is_added_to_the_notes(vault):
    vault.keys("<Ctrl+J> Belfry <Tab> <Ctrl+A> Tallow <Esc>")
    buttons = vault.campaign_page.play.notes.findChildren(QPushButton)
    vault.click(next(each for each in buttons if each.text() == "Edit"))
    vault.keys("<Space> drips <Esc>")
    fight = vault.session.state.fight
    assert (fight.name, fight.notes) == ("Belfry", "Tallow drips")
