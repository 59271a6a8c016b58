from itertools import product

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QLabel,
    QScrollArea,
    QWidget,
)

from gm_tracker.games.registry import GAMES
from gm_tracker.text import language


def faults_in(root):
    """What is cut off, and what a screen reader could not name."""
    faults = []
    for widget in filter(QWidget.isVisible, root.findChildren(QWidget)):
        is_one_line = isinstance(widget, QAbstractButton) or (
            isinstance(widget, QLabel) and not widget.wordWrap()
        )
        if is_one_line and widget.text() and widget.width() < widget.sizeHint().width() - 1:
            faults.append(f"clipped: {widget.text()}")
        if (
            isinstance(widget, QScrollArea)
            and widget.widget().minimumSizeHint().width() > widget.viewport().width()
        ):
            faults.append(f"too wide: {widget.widget().width()}")
        if (
            isinstance(widget, QAbstractButton)
            and widget.visibleRegion().isEmpty()
            and widget.property("role") == "primary"
        ):
            faults.append(f"covered: {widget.text()}")
        takes_focus = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy()
        if takes_focus and not (widget.accessibleName() or (is_one_line and widget.text())):
            faults.append(f"unnamed: {widget}")
    return faults


LEFT_OUT = {
    "open",
    "save_as",
    "import",
    "copy_from",
    "quit",
    "recent",
    "larger",
    "undo",
    "smaller",
    "new",
}


@pytest.mark.parametrize(
    ("game", "code", "width"),
    # The dock is at its narrowest at 1024, and French is the longer language.
    [*product(GAMES, language.LANGUAGES, [1366]), *product(GAMES, ["fr"], [1024])],
)
def test_every_dialog_opens_whole_in_every_language(gm, game, code, width):
    language.use(code)
    gm.launch(game).window.resize(width, 680)
    gm.keys("i <Ctrl+Enter> <Ctrl+Home>")
    QApplication.clipboard().setText("Nom\tJoueur\tNature\nAnna\tSam\t?\n")
    faults, opened = [], 0
    for name in [name for name in gm.window.menus.commands if name not in LEFT_OUT]:
        gm.window.activateWindow()
        gm.campaign_page.context.select(gm.session.state.party[:1])
        before = gm.session.state.records
        gm.window.run(name)
        gm.settle()
        for dialog in filter(QDialog.isVisible, gm.window.findChildren(QDialog)):
            assert (dialog.width() <= 1366, dialog.height() <= 680) == (True, True), name
            faults += faults_in(dialog)
            opened += 1
            dialog.reject()
            gm.settle()
        for _ in range(5):
            if gm.panel:
                faults += faults_in(gm.window)
                opened += 1
                gm.panel.confirm()
                gm.settle()
        if gm.panel:
            gm.panel.cancel()
        gm.window.players_display.close()
        while gm.session.state.records != before:
            gm.session.undo()
        gm.window.run("leave_grid")
    gm.window.run("new")
    assert (faults + faults_in(gm.window), gm.window.size().toTuple()) == ([], (width, 680))
    assert opened > 40


@pytest.fixture(autouse=True)
def no_file_dialogs(monkeypatch):
    monkeypatch.setattr("PySide6.QtWidgets.QFileDialog.getSaveFileName", lambda *_, **__: ("", ""))
