"""Play under the red bar outlasts the program, and is offered at the next start."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication, QMessageBox

from gm_tracker.storage.home import Home
from tests.ui.layout_faults import faults_in
from tests.ui.shell.dialogs import dialog, focus, relaunch

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it moves an open file's folder")
BLOW = "a c3 <Enter> 4421 <Enter> 33321 <Enter> n"
SAVES = Path(__file__).parents[2] / "saves"


@pytest.fixture
def asked(monkeypatch):
    """What was asked on leaving, which is agreed to."""
    questions = []

    def agree(parent, title, text, buttons, default):
        questions.append(text)
        return buttons & ~default

    monkeypatch.setattr(QMessageBox, "warning", agree)
    return questions


def move_away(gm):
    folder = gm.session.path.parent
    pocket = folder.rename(folder.with_name("pocket"))
    return lambda: pocket.rename(folder)


def offered(gm):
    listed = dialog(gm).list
    return [listed.item(at).text() for at in range(listed.count())]


def kept_unsaved(home):
    return list(home.glob("backups/* unsaved/*.gmtracker"))


@pytest.mark.parametrize("is_back", [True, False])
def test_it_is_offered_first_and_opens_with_its_log_and_undo(vault, asked, home, is_back):
    path, put_back = vault.session.path, move_away(vault)
    vault.keys(BLOW)
    assert "kept with the backups" in vault.words_in(vault.campaign_page.warning)
    played = (vault.rows, vault.log)
    vault.quit()
    assert ["offered when you next open" in each for each in asked] == [True]
    if is_back:
        put_back()
    relaunch(vault)
    assert offered(vault)[0].startswith("Play that could not be saved")
    assert not list(faults_in(dialog(vault)))
    vault.keys("<Enter>")
    focus(vault, vault.window)
    assert ((vault.rows, vault.log), vault.session.path == path) == (played, is_back)
    assert (str(vault.session.path) in vault.dock) == (not is_back)
    assert (QApplication.activeModalWidget(), kept_unsaved(home)) == (None, [])
    vault.keys("<Ctrl+Z> <Ctrl+Z>")
    assert vault.row("Cultist 3")["Vitality"] == "4/4"


def test_a_file_that_comes_back_too_late_is_said_to_be_behind(vault, asked, qtbot, tmp_path):
    path = vault.session.path
    pocket = path.parent.rename(tmp_path / "pocket")
    vault.keys(BLOW)
    vault.quit()
    relaunch(vault)
    dialog(vault)
    vault.keys("<Enter>")
    (pocket / path.name).rename(path)
    vault.window.files.open(path)
    qtbot.waitUntil(lambda: "lacks some of what was last played" in vault.dock)


def test_a_file_with_play_of_its_own_is_not_written_over(vault, asked):
    path = vault.session.path
    for unsaved, saved in ((BLOW, ""), ("j second <Enter>", "j own <Enter>")):
        put_back = move_away(vault)
        vault.keys(unsaved)
        vault.quit()
        put_back()
        relaunch(vault)
        dialog(vault).reject()
        focus(vault, vault.window)
        vault.keys(saved)
    vault.quit()
    before = path.read_bytes()
    relaunch(vault)
    assert len(offered(vault)) == 3
    vault.keys("<Enter>")
    assert (vault.log[0], QApplication.activeModalWidget()) == ("Note: second", None)
    assert (vault.session.path != path, path.read_bytes()) == (True, before)


def test_it_is_offered_until_the_gm_chooses_and_is_then_a_backup(vault, asked):
    put_back = move_away(vault)
    vault.keys(BLOW)
    entries = vault.session.last_entry
    vault.quit()
    put_back()
    for keys in ("<Esc>", "<Down> <Enter>"):
        relaunch(vault)
        assert offered(vault)[1].startswith("The file as it is")
        vault.keys(keys)
        vault.quit()
    vault.launch()
    assert (vault.acting, QApplication.activeModalWidget()) == ("Ash", None)
    vault.window.run("restore")
    assert any(each.startswith("Backup") and f"{entries} log" in each for each in offered(vault))
    vault.keys("<Esc>")


def test_it_is_offered_for_the_campaign_in_its_new_place(vault, asked):
    path = vault.session.path
    move_away(vault)
    vault.keys(BLOW)
    vault.quit()
    Home().remember(path.parent.with_name("pocket") / path.name)
    relaunch(vault)
    assert offered(vault)[0].startswith("Play that could not be saved")
    vault.keys("<Esc>")


def test_saving_resumes_by_itself_and_leaves_nothing_to_offer(vault, home):
    put_back = move_away(vault)
    vault.keys(BLOW)
    assert len(kept_unsaved(home)) == 1
    put_back()
    vault.window.files.watching.timeout.emit()
    vault.settle()
    assert (vault.campaign_page.warning.isVisible(), kept_unsaved(home)) == (False, [])
    vault.restart()
    assert (vault.acting, QApplication.activeModalWidget()) == ("Briar", None)


def test_with_no_room_for_it_either_the_bar_says_so_until_there_is(vault, home, asked):
    vault.window.files.auto_backup.wait()
    shutil.rmtree(home / "backups", ignore_errors=True)
    (home / "backups").touch()
    move_away(vault)
    vault.keys(BLOW)
    assert "keep this window open" in vault.words_in(vault.campaign_page.warning)
    (home / "backups").unlink()
    vault.keys("<Ctrl+S>")
    assert "kept with the backups" in vault.words_in(vault.campaign_page.warning)
    vault.quit()


def test_a_campaign_of_format_1_is_kept_too(gm, asked, tmp_path):
    (tmp_path / "stick").mkdir()
    Home().remember(Path(shutil.copy(SAVES / "format-1-vault.gmtracker", tmp_path / "stick")))
    move_away(gm.launch())
    gm.keys("j first <Enter> j second <Enter>")
    gm.quit()
    relaunch(gm)
    dialog(gm)
    gm.keys("<Enter>")
    assert ["second" in gm.log[0], "first" in gm.log[1]] == [True, True]


DIES = f"""
import os
from PySide6.QtWidgets import QApplication
from tests.ui.driver import Gm

app, gm = QApplication([]), Gm()
folder = gm.launch().session.path.parent
pocket = folder.rename(folder.with_name("pocket"))
gm.keys({BLOW!r})
pocket.rename(folder)
os._exit(9)
"""


def test_it_outlasts_a_program_that_dies(vault):
    vault.quit()
    root = Path(__file__).parents[3]
    assert subprocess.run([sys.executable, "-c", DIES], cwd=root).returncode == 9
    relaunch(vault)
    dialog(vault)
    vault.keys("<Enter>")
    assert (vault.acting, vault.row("Cultist 3")["Vitality"]) == ("Briar", "0/4")
