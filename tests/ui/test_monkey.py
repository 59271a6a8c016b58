"""Any keys and any clicks: no exception, and never a dialog that has lost the keyboard.

GM_TRACKER_RUNS sets how many seeds are played.
"""

import os
from random import Random

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog

from gm_tracker.games.registry import GAMES

KEYS = [
    *"aaaeedddnnnnrrrkkwxstlugcihoyvbfpmjz,+=-",
    *"11223344556680",
    *("4421", "5321", "33321", "661", "83405", "1", "ash", "all", "dex", "c3", "d1", "+2d"),
    *["<Enter>"] * 26,
    *("<Esc>", "<Esc>", "<Tab>", "<Shift+Tab>", "<Shift+Tab>", "<Backspace>", "<Right>", "<Space>"),
    *("<Up>", "<Down>", "<Shift+Up>", "<Shift+Down>", "<PgUp>", "<Home>", "<Del>", "<F2>"),
    *("<Ctrl+Enter>", "<Ctrl+H>", "<Ctrl+Z>", "<Ctrl+Y>", "<Ctrl+T>", "<Ctrl+G>", "<Ctrl+D>"),
    "<Tab> <Down> <F2>",
]


def click_somewhere(gm, random):
    area = random.choice([gm.campaign_page, gm.campaign_page.play.sidebar, gm.panel or gm.table])
    point = QPoint(random.randrange(area.width()), random.randrange(area.height()))
    if area.isVisible() and (widget := area.childAt(point)):
        gm.click(widget, widget.mapFrom(area, point))


def close_popups(gm):
    while popup := QApplication.activePopupWidget():
        popup.close()
    for dialog in filter(QDialog.isVisible, gm.window.findChildren(QDialog)):
        dialog.reject()
        gm.window.activateWindow()
    gm.settle()


@pytest.mark.parametrize("seed", range(int(os.environ.get("GM_TRACKER_RUNS", "2"))))
@pytest.mark.parametrize("game", GAMES)
def test_a_monkey_breaks_nothing(request, monkeypatch, game, seed):
    for dialog in ("getOpenFileName", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, dialog, lambda *_, **__: ("", ""))
    gm, random, done, opened = request.getfixturevalue(game), Random(seed), [], 0
    for _ in range(500):
        done.append("click" if random.random() < 0.15 else random.choice(KEYS))
        click_somewhere(gm, random) if done[-1] == "click" else gm.keys(done[-1])
        close_popups(gm)
        focused = QApplication.focusWidget()
        assert focused is not None and focused.isVisible(), done[-12:]
        assert gm.panel is None or gm.panel.isAncestorOf(focused), done[-12:]
        assert gm.session.exchange is getattr(gm.panel, "exchange", None), done[-12:]
        opened += gm.panel is not None
        # Most keys lead nowhere once a line is stopped or a field is full of them.
        if gm.panel and random.random() < 0.08:
            gm.keys("<Ctrl+A> <Backspace>")
    gm.keys("<Esc>" * 4)
    if gm.panel and gm.panel.leaving.has_changes:
        gm.panel.leaving.may_close(then=gm.settle)
        gm.keys("<Down> <Enter>")
    assert (gm.panel, opened > 100) == (None, True)
