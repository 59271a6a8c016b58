"""What the window does for Windows and macOS, as far as it can be simulated, and its fonts."""

import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFont, QFontInfo, QGuiApplication, QRawFont
from PySide6.QtWidgets import QComboBox, QMenu, QMessageBox

from gm_tracker.games.registry import GAMES
from gm_tracker.storage.errors import FileFault, FileTrouble
from gm_tracker.storage.home import Preferences
from gm_tracker.transfer.campaigns import create_campaign, sample_campaign
from gm_tracker.ui.shell.preflight import obstacle
from gm_tracker.ui.widgets import keys, theme
from gm_tracker.ui.widgets.keys import Hint

ROOT = Path(__file__).parents[3]


def test_every_sign_that_is_shown_is_in_the_trackers_own_fonts(themed):
    catalogue = (ROOT / "resources/translations/fr.po").read_text("utf-8")
    code = "".join(path.read_text("utf-8") for path in (ROOT / "gm_tracker").rglob("ui/**/*.py"))
    fonts = [QRawFont(str(theme.font_file(each)), 12) for each in theme.FONT_FILES]
    signs = {each for each in catalogue + code if not each.isascii()}
    assert [
        each for each in signs if not any(font.supportsCharacter(ord(each)) for font in fonts)
    ] == []
    assert [QFontInfo(theme.font(each)).family() for each in ("body", "title")] == [
        "Arimo",
        "Source Serif Pro",
    ]


def test_text_size_reaches_what_the_system_gives_a_font_of_its_own(gm, qapp):
    gm.launch("vault").prefer(zoom=150)
    small = QFont()
    small.setPixelSize(9)
    for kind in ("QMenu", "QAbstractItemView"):
        qapp.setFont(small, kind)
    box = QComboBox(gm.window)
    for widget in (QMenu(gm.window), box.view()):
        widget.ensurePolished()
        assert widget.font().pixelSize() == 21


def test_on_a_mac_secrecy_and_removal_have_keys_that_work_there(gm, monkeypatch):
    monkeypatch.setattr(keys, "is_mac", lambda: True)
    commands = gm.launch("vault").window.menus.commands
    assert commands["secret"].keys == ("Ctrl+Shift+H",)
    assert commands["remove"].keys[0] == "Ctrl+Backspace"
    gm.keys("d <Ctrl+Shift+H>")
    assert gm.panel.dialogue.is_secret
    assert Hint(("Ctrl+Shift+H",), "Secret") in gm.panel.hints()


def test_hints_write_every_modifier_as_the_system_does(monkeypatch):
    monkeypatch.setattr(
        keys, "_native", lambda key: key.replace("Ctrl+", "⌘").replace("Shift+", "⇧")
    )
    assert [keys.key_text(each) for each in ("Ctrl+Enter", "Shift+Up", "Ctrl+Z", "Up")] == [
        "⌘Enter",
        "⇧↑",
        "⌘Z",
        "↑",
    ]


def test_tab_reaches_every_control(themed, qapp):
    qapp.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusTextControls)
    theme.apply(qapp, Preferences())
    assert qapp.styleHints().tabFocusBehavior() is Qt.TabFocusBehavior.TabFocusAllControls


def test_a_campaign_that_the_finder_sends_is_opened(tmp_path):
    """In a process of its own, since there can be only one application."""
    path = tmp_path / "Sent.gmtracker"
    create_campaign(path, sample_campaign(GAMES["requiem"])).close()
    script = f"""
from PySide6.QtGui import QFileOpenEvent
from gm_tracker.ui.shell import app

def instead_of_waiting(application):
    application.sendEvent(application, QFileOpenEvent({str(path)!r}))
    (window,) = (each for each in application.topLevelWidgets() if hasattr(each, "files"))
    print(window.session.path.name)
    window.close()

app.Application.exec = instead_of_waiting
app.run(None, None)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == path.name


@pytest.mark.parametrize(
    ("is_stuck", "calls"), [(False, []), (True, ["allowsInteraction", "cancel"])]
)
def test_logging_out_waits_only_for_what_cannot_be_saved(vault, monkeypatch, is_stuck, calls):
    manager = Mock()
    with monkeypatch.context() as patch:
        if is_stuck:
            trouble = FileTrouble(FileFault.DISK_FULL, vault.session.path)
            patch.setattr(vault.session._file, "commit", Mock(side_effect=trouble))
        patch.setattr(QMessageBox, "warning", lambda *asked: QMessageBox.StandardButton.Cancel)
        vault.keys("n")
        vault.window.before_logout(manager)
    assert [name for name, *_given in manager.mock_calls] == calls
    assert vault.window.home.preferences().geometry


def test_the_display_that_the_gm_is_on_comes_last_for_the_players(vault, monkeypatch):
    def display(name):
        return Mock(**{"name.return_value": name, "size.return_value": QSize(800, 600)})

    primary, own = display("Projector"), display("Laptop")
    monkeypatch.setattr(QGuiApplication, "screens", lambda: [own, primary])
    monkeypatch.setattr(vault.window, "screen", lambda: own)
    vault.keys("<Ctrl+P>")
    labels = [each.label for each in vault.panel.stage.options]
    assert labels == ["Full screen on Projector", "In a window", "Full screen on Laptop"]


def test_the_advice_to_reinstall_names_this_python(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setitem(sys.modules, "PySide6.QtWidgets", None)
    assert f'"{sys.executable}" -m pip' in obstacle()
