"""Backups, damaged files and bugs, as the GM meets them."""

import json
import shutil
import subprocess
import sys

import pytest
from PySide6.QtWidgets import QApplication, QFileDialog

from gm_tracker.core.fight import turns
from gm_tracker.core.log.events import Roll
from gm_tracker.storage.file import live_file
from gm_tracker.storage.home import Home
from gm_tracker.storage.log_reader import LogFilter
from gm_tracker.transfer.exports import export
from gm_tracker.ui.shell.crash_dialog import CrashDialog
from tests.ui.driver import Gm
from tests.ui.layout_faults import faults_in
from tests.ui.shell.dialogs import dialog, focus, relaunch


def backed_up(gm, qtbot, count):
    backups = Home().backups(gm.session.path)
    qtbot.waitUntil(lambda: len(backups.newest_first()) == count)
    gm.window.files.auto_backup.wait()
    return backups


def test_backups_are_made_on_opening_and_after_a_fight_and_restored(vault, qtbot):
    backed_up(vault, qtbot, 1)
    vault.keys("<Ctrl+E> <Enter>")
    backed_up(vault, qtbot, 2)
    present, before = vault.session.path, vault.session.path.read_bytes()
    vault.window.run("restore")
    listed = dialog(vault).list
    assert "No fight is running · 4 characters" in listed.item(0).text()
    assert "15 characters" in listed.item(1).text()
    vault.keys("<Down> <Enter>")
    assert (len(vault.names), present.read_bytes()) == (15, before)
    assert Home().recent() == [vault.session.path, present]


@pytest.mark.parametrize(
    ("left", "cause"), [(9000, "is damaged"), (0, "not a GM Tracker"), (None, "is not there")]
)
def test_a_campaign_that_will_not_open_is_left_and_a_backup_offered(vault, qtbot, left, cause):
    vault.window.files.auto_backup.begin()
    path, rows = vault.session.path, vault.rows
    vault.quit()
    remains = path.read_bytes()[:left]
    path.unlink() if left is None else path.write_bytes(remains)
    relaunch(vault)
    assert cause in vault.words_in(dialog(vault))
    vault.keys("<Enter>")
    assert vault.rows == rows
    assert not path.exists() if left is None else path.read_bytes() == remains


def test_damage_found_after_opening_stops_all_writing(vault, qtbot, monkeypatch, tmp_path):
    path = vault.session.path
    [(page,)] = vault.session._file.rows("SELECT rootpage FROM sqlite_master WHERE name = 'steps'")
    vault.quit()
    spoilt = bytearray(path.read_bytes())
    spoilt[(page - 1) * 4096] = 0xFF
    path.write_bytes(spoilt)
    monkeypatch.setattr(live_file, "_CHECKED_AT_ONCE", 0)
    vault.launch()
    qtbot.waitUntil(vault.campaign_page.warning.isVisible)
    vault.keys("n <Ctrl+S>")
    assert "is damaged" in vault.words_in(vault.campaign_page.warning)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, **__: (str(tmp_path / "b"), ""))
    vault.press_button("Save elsewhere")
    assert "can no longer be undone" in vault.dock
    vault.restart()
    assert (vault.acting, path.read_bytes()) == ("Briar", spoilt)


def test_a_damaged_campaign_with_no_backup_is_salvaged(vault, home):
    vault.keys("n")
    path, rows = vault.session.path, vault.rows
    vault.quit()
    shutil.rmtree(home / "backups")
    path.write_bytes(spoilt := bytes(4096) + path.read_bytes()[4096:])
    relaunch(vault)
    [only] = [dialog(vault).list.item(at).text() for at in range(dialog(vault).list.count())]
    assert "Salvage" in only and "Round 1 · 15 characters" in only and "Nothing was lost" in only
    assert not list(faults_in(dialog(vault)))
    vault.keys("<Enter>")
    assert (vault.rows, vault.session.path.stem) == (rows, "test (salvaged)")
    assert path.read_bytes() == spoilt


def test_a_backup_that_fails_is_said_and_play_goes_on(vault, qtbot, home):
    vault.window.files.auto_backup.wait()
    shutil.rmtree(home / "backups", ignore_errors=True)
    home.joinpath("backups").touch()
    vault.window.files.auto_backup.begin()
    qtbot.waitUntil(lambda: "No backup could be made" in vault.dock)
    vault.keys("n")
    assert (vault.acting, vault.session.trouble) == ("Briar", None)


def test_a_vanished_folder_is_a_lasting_warning_until_saved_elsewhere(vault, tmp_path, monkeypatch):
    vault.session.path.parent.rename(tmp_path / "pocket")
    vault.keys("a c3 <Enter> r <Enter> <Esc> n")
    rolls = [event for event in vault.events if isinstance(event, Roll)]
    vault.press_button("Retry")
    assert "is not there" in vault.words_in(vault.campaign_page.warning)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, **__: (str(tmp_path / "b"), ""))
    vault.press_button("Save elsewhere")
    assert not vault.campaign_page.warning.isVisible()
    vault.restart()
    assert (vault.session.path.name, vault.acting) == ("b.gmtracker", "Briar")
    assert [event for event in vault.events if isinstance(event, Roll)] == rolls


def test_a_second_window_says_that_the_campaign_is_open(vault):
    second = Gm().launch()
    assert "already open" in second.words_in(second.window)
    second.quit()


def test_damaged_preferences_are_named_and_the_fight_is_still_there(vault, home):
    vault.quit()
    (home / "preferences.json").write_text('{"rec')
    vault.launch()
    assert ("preferences were damaged" in vault.dock, vault.acting) == (True, "Ash")


@pytest.mark.qt_no_exception_capture
def test_a_bug_gets_one_apology_and_a_report_and_the_fight_goes_on(vault, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", CrashDialog(vault.window).catch)
    with monkeypatch.context() as patch:
        patch.setattr(turns, "_end_turn", lambda draft: 1 / 0)
        vault.keys("t 1 <Enter>")
        assert QApplication.activeModalWidget() is None, "nobody has asked for the next turn yet"
        vault.keys("n")
        [report] = Home().logs.iterdir()
        assert report.name in vault.words_in(dialog(vault))
        assert "ZeroDivisionError" in report.read_text("utf-8")
        vault.keys("<Enter>")
        focus(vault, vault.window)
        vault.keys("n")
        assert (QApplication.activeModalWidget(), "Sorry" in vault.dock) == (None, True)
    vault.keys("n")
    assert (vault.acting, list(Home().logs.iterdir())) == ("Briar", [report])


@pytest.mark.qt_no_exception_capture
def test_a_bug_in_mid_exchange_keeps_the_dice_and_spends_nothing(vault, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", CrashDialog(vault.window).catch)
    before = vault.session.state.records
    vault.keys("a c3 <Enter> 4421 <Enter> 33221")
    with monkeypatch.context() as patch:
        patch.setattr(vault.session, "conclude", lambda action, cover: 1 / 0)
        vault.press_button("Apply")
    dialog(vault).accept()
    focus(vault, vault.window)
    assert (vault.panel, vault.session.state.records) == (None, before)
    assert (4, 4, 2, 1) in [event.faces for event in vault.events if isinstance(event, Roll)]
    vault.keys("n")
    assert vault.acting == "Briar"


@pytest.mark.parametrize(
    ("game", "miss", "second_try"),
    [
        ("vault", "n a w1 <Enter> 5321 <Enter>", "k <Enter> 542 <Enter>"),
        ("requiem", "a d1 <Enter><Enter> 2 <Enter>", "w 023 <Enter>"),
    ],
)
def test_a_second_try_that_the_program_died_in_is_marked_unfinished(
    request, game, miss, second_try
):
    gm = request.getfixturevalue(game)
    gm.keys(miss)
    path, missed, entries = gm.session.path, gm.session.state.records, gm.session.last_entry
    told, exchange = gm.unfolded(), gm.session.would_undo()
    gm.keys(second_try)
    assert gm.panel and "never applied" not in gm.log[0]
    as_it_died = path.read_bytes()
    gm.quit()
    path.write_bytes(as_it_died)
    gm.launch()
    now = gm.unfolded()
    assert (gm.session.state.records, now.mark) == (missed, "second try never applied")
    assert (now.headline, now.gist) == (told.headline, told.gist)
    assert [each for each in now.details if not each.struck] == list(told.details) != []
    log = json.loads(export("json", gm.session.state, gm.session.log, LogFilter()))["log"]
    rolls = [each for each in log if "faces" in each and each["exchange"] == exchange.id]
    assert {(each["number"] > entries, each["standing"]) for each in rolls} == {
        (False, "done"),
        (True, "unfinished"),
    }


COLLECTED = """
import gc, sys, threading
from PySide6.QtWidgets import QWidget
from gm_tracker.cli import main
from gm_tracker.ui.shell import app, collector

def make_garbage():
    for _ in range(50_000):
        cycle = []
        cycle.append(cycle)

def drop_a_widget(self, run=app.Application.exec):
    gc.callbacks.append(lambda phase, counts: threads.add(threading.current_thread().name))
    widget = QWidget()
    widget.itself = widget
    widget.destroyed.connect(self.quit)
    del widget
    worker = threading.Thread(target=make_garbage)
    worker.start()
    worker.join()
    assert not threads
    return run()

threads = set()
collector._EVERY_MS, app.Application.exec = 1, drop_a_widget
main()
print(*threads)
"""


def test_only_the_windows_thread_collects_a_dropped_widget():
    said = subprocess.check_output([sys.executable, "-c", COLLECTED], text=True, timeout=120)
    assert said.split() == ["MainThread"]


SEEN = """
import sys
from gm_tracker.cli import main
from gm_tracker.ui.shell import app
from gm_tracker.ui.widgets.basic import Label

def read_and_close(self):
    print(*(each.plain for window in self.topLevelWidgets() for each in window.findChildren(Label)))
    return 0

app._UNSEEN, app.Application.exec = (), read_and_close
sys.exit(main())
"""


def test_a_path_that_will_not_open_is_explained_in_the_window_and_to_a_script(tmp_path):
    command = [sys.executable, "-c", SEEN, tmp_path / "gone.gmtracker"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert (done.returncode, "is not there" in done.stdout, "is not there" in done.stderr) == (
        2,
        True,
        True,
    )


@pytest.mark.parametrize(
    "fails",
    [
        "n n n n n e b <Space> b <Space> c <Enter> 6621 <Enter> 4321 <Enter>"
        "55321 <Enter> 44332 <Enter>",
        "n u moth <Enter> 1234 <Enter>",
    ],
    ids=["volley", "power"],
)
def test_a_try_that_died_takes_no_part_in_a_later_correction(gm, fails):
    gm.launch("vault").keys("i 6666 <Enter> 5555 <Enter> =18 <Enter> =15 <Enter>")
    gm.keys(fails)
    path, failed = gm.session.path, gm.session.state.records
    gm.will_throw("6" * 9)
    gm.keys("k <Enter> r")
    as_it_died = path.read_bytes()
    gm.quit()
    path.write_bytes(as_it_died)
    assert "second try never applied" in gm.launch().log[0]
    gm.keys("<Tab> <Home> <F2>")
    for _ in range(12):
        if gm.panel:
            gm.keys("<Enter>")
    assert (gm.session.state.records, gm.log[0].startswith("Correction")) == (failed, True)
