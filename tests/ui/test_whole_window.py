from itertools import product

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QLabel,
    QMessageBox,
    QScrollArea,
    QWidget,
)

from gm_tracker.games.registry import GAMES
from gm_tracker.storage.log_reader import LogFilter
from gm_tracker.text import language
from gm_tracker.transfer.exports import export
from gm_tracker.ui.help.reference import Reference
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.chips import Look


def prefer(gm, **changes):
    gm.window.prefer(replace(gm.window.home.preferences(), **changes))
    gm.settle()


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


@pytest.mark.parametrize(("game", "code"), list(product(GAMES, language.LANGUAGES)))
def test_every_dialog_opens_whole_in_every_language(gm, game, code):
    language.use(code)
    gm.launch(game).keys("i <Ctrl+Enter> <Ctrl+Home>")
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
    assert (faults + faults_in(gm.window), gm.window.size().toTuple()) == ([], (1366, 680))
    assert opened > 40


@pytest.fixture(autouse=True)
def no_file_dialogs(monkeypatch):
    monkeypatch.setattr("PySide6.QtWidgets.QFileDialog.getSaveFileName", lambda *_, **__: ("", ""))


def test_a_switch_to_french_rewords_the_old_log_and_qts_buttons(vault):
    vault.keys("a c3 <Enter> 4421 <Enter> 33321 <Enter> <Ctrl+Shift+P>")
    dialog = vault.window.findChild(QDialog)
    dialog.form.editors["language"].setCurrentText("Français")
    vault.click(
        next(each for each in dialog.findChildren(QAbstractButton) if each.text() == "Save")
    )
    assert vault.log[0].startswith("Ash touche Cultist 3")
    assert len(vault.session.log.exchange_ids(LogFilter("inconscient"))) == 1
    box = QMessageBox(QMessageBox.Icon.NoIcon, "", "", QMessageBox.StandardButton.Cancel)
    assert "Annuler" in box.buttons()[0].text()
    assert vault.window.home.preferences().language == "fr"


def contrast(one, other):
    def luminance(name):
        parts = (
            each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4
            for each in QColor(name).getRgbF()[:3]
        )
        return sum(
            weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), parts, strict=True)
        )

    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("name", ["dark", "light"])
def test_all_text_has_wcag_aa_contrast(name):
    colours = theme.colours(name)
    pairs = [
        *product(
            ("text", "dim", "faint", "accent", "good", "bad"),
            ("bar", "ground", "panel", "raised", "field", "turn", "selected"),
        ),
        *((look.value[1], look.value[0]) for look in Look if look.value[0]),
        *(("dim", "chip_strong"), ("text", "chip_bad"), ("pip", "die"), ("pip", "die_special")),
        *(("text", "die_unlit"), ("text", "die_special_unlit")),
    ]
    assert [pair for pair in pairs if contrast(colours[pair[0]], colours[pair[1]]) < 4.5] == []
    assert colours.keys() == theme.colours("dark").keys()


def test_the_palette_finds_commands_and_combatants(vault):
    vault.keys("<Ctrl+K> next <Space> t <Enter> <Ctrl+K> w2 <Enter>")
    assert (vault.acting, vault.selected) == ("Briar", ["Wick 2"])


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


def test_the_rules_are_searched(vault):
    vault.keys("<Shift+F1>")
    reference = vault.window.findChild(Reference)
    reference.search.setText("proximity")
    text = reference.text.toPlainText()
    assert ("mortal weapon" in text, "Insight" in text) == (True, False)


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
    prefer(vault, turn_seconds=90)
    timer = vault.campaign_page.top.timer
    timer.show_elapsed(90)
    assert timer.plain == "Time is up"
    vault.keys("n")
    assert (timer.plain, timer.ticker.isActive()) == ("1:30", True)


def test_a_hidden_attacker_leaves_only_its_wound(vault):
    vault.keys("<Ctrl+P> <Enter> a c3 <Enter> 4421 <Enter> 33221 <Enter>")
    screen = vault.window.players_display.screen
    public_roll = screen.roll
    assert ([die.face for die in public_roll.dice], public_roll.result) == (
        [3, 3, 2, 2, 1],
        "11 damage",
    )
    vault.keys("+ <Ctrl+H> bell <Enter> A ash <Enter> 1123 <Enter><Enter> 44444 <Enter>")
    vault.keys("d <Ctrl+H> 3d6 <Enter> 666 <Enter> j Twist <Enter>")
    ash = screen.scene.order[0]
    assert (screen.roll, len(screen.scene.order), ash.tracks[0].current) == (public_roll, 15, 7)
    assert not screen.grab().isNull()
    vault.keys("h")
    for format_ in ("html", "markdown", "csv"):
        report = export(
            format_, vault.session.state, vault.session.log, LogFilter(), for_players=True
        ).decode()
        assert [
            word for word in ("Bell", "3d6", "Twist", "Candle", "Vitality 4 →") if word in report
        ] == []
        assert "Vitality 12 →" in report


def test_unplugging_the_display_loses_nothing(vault):
    players_display, display = vault.window.players_display, QGuiApplication.primaryScreen()
    players_display.open(display)
    players_display._removed(display)
    assert (players_display.screen, "unplugged" in vault.dock) == (None, True)
    vault.window.run("next")
    players_display._added(display)
    assert [each.name for each in players_display.screen.scene.order if each.is_acting] == ["Briar"]
