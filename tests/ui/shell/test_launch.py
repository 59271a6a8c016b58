"""What a launch loads. It takes a process of its own, since the other tests load everything."""

import subprocess
import sys
from pathlib import Path

import pytest

LAUNCH = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from gm_tracker.cli import main
from gm_tracker.ui.widgets import before_paint

before_paint._FIRST_PAINT_MS = NEVER = 10**8

def instead_of_the_loop(app):
    [window] = [each for each in app.topLevelWidgets() if each.isVisible()]
    assert QTest.qWaitForWindowExposed(window)
    app.processEvents()
    print(*sys.modules)
    for timer in window.findChildren(QTimer):
        if timer.interval() == NEVER:
            timer.timeout.emit()
    print(*sys.modules)
    return not window.close()

QApplication.exec = instead_of_the_loop
sys.exit(main(sys.argv[1:]))
"""
ON_USE = ("ui.players.screen", "ui.shell.welcome_page", "ui.prepare.page")


@pytest.mark.parametrize("game", ["vault", "requiem"])
def test_a_fight_is_painted_first_and_then_its_dialogs_are_loaded(game, tmp_path):
    command = [sys.executable, "-c", LAUNCH, "--sample", game, tmp_path / "a.gmtracker"]
    printed = subprocess.check_output(command, cwd=Path(__file__).parents[3], text=True)
    painted, later = (
        {name.removeprefix("gm_tracker.") for name in line.split()} for line in printed.splitlines()
    )
    assert {"ui.dock.exchange_panel", f"games.{game}.flows"} <= later - painted
    assert later.isdisjoint(ON_USE)
