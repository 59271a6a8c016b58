from itertools import product

import pytest
from PySide6.QtWidgets import QApplication, QDialog, QLabel, QLineEdit, QWidget

from gm_tracker.games.registry import GAMES
from gm_tracker.text import language
from gm_tracker.ui.dock.dice_stage import DiceStage
from gm_tracker.ui.widgets.basic import Elided
from tests.ui.layout_faults import ellipses_in, faults_in
from tests.ui.layouts import every_layout

SIZES = [(1024, 600), (1366, 768), (1920, 1080)]
LEFT_OUT = {
    *("open", "save_as", "import", "copy_from", "recent"),  # The system's own dialogs.
    *("quit", "new", "guide", "larger", "smaller", "undo", "play", "prepare"),
}


class Walk:
    def __init__(self, gm):
        self.gm, self.faults, self.screens = gm, {}, 0
        self.notes = gm.session.state.fight.notes

    def look(self, where, root=None):
        self.screens += 1
        root = root or self.gm.window
        # A fight's notes stand in full beside their column.
        cut = [text for text in ellipses_in(root) if not self.notes.endswith(text)]
        for fault in faults_in(root) + [f"cut short: {text!r}" for text in cut]:
            self.faults.setdefault(fault, where)

    def through(self, name):
        """Run a command, look at each stage that Enter leads to, and put everything back."""
        gm, before = self.gm, self.gm.session.state.records
        gm.window.activateWindow()
        gm.window.run(name)
        gm.settle()
        for dialog in filter(QDialog.isVisible, gm.window.findChildren(QDialog)):
            if dialog.size().boundedTo(gm.window.size()) != dialog.size():
                self.faults[f"{name} is {dialog.size().toTuple()}"] = name
            self.look(name, dialog)
            dialog.reject()
            gm.settle()
        stage = None
        for _ in range(5):
            if gm.panel and getattr(gm.panel, "stage", gm.panel) is not stage:
                stage = getattr(gm.panel, "stage", gm.panel)
                self.look(name)
                if (
                    any("Ctrl+H" in each.keys for each in gm.panel.hints())
                    and not gm.panel.dialogue.is_secret
                ):
                    gm.keys("<Ctrl+h>")
                    self.look(f"{name}, secret")
                if name != "palette":  # Its first line would leave the campaign.
                    gm.panel.confirm()
                gm.settle()
        if gm.panel:
            gm.panel.cancel()
        elif stage is None:
            self.look(name)
        assert gm.campaign_page.isVisible(), name
        gm.window.players_display.close()
        while gm.session.state.records != before:
            gm.session.undo()

    def throw_through(self, name):
        """Look at a dialog after each throw, and at its verdict."""
        gm = self.gm
        gm.window.run(name)
        gm.keys("<Enter>")
        while gm.panel:
            self.look(f"{name}, thrown")
            is_owed = isinstance(gm.panel.stage, DiceStage) and not gm.panel.stage.page.line.roll
            gm.keys("r" if is_owed else "<Enter>")
        self.look(f"verdict of {name}")

    def exchanges(self):
        """From the turn of the first of several copies, so that the volley has lines."""
        self.gm.window.activateWindow()
        self.gm.settle()
        while not self.gm.acting.endswith(" 1"):
            self.gm.keys("n")
        self.throw_through("volley")
        self.gm.keys("n")
        self.throw_through("attack")

    def play(self):
        gm = self.gm
        for name in [name for name in gm.window.menus.commands if name not in LEFT_OUT]:
            gm.campaign_page.context.select(gm.session.state.party[:1])
            self.through(name)
            gm.window.run("play")
            gm.window.run("leave_grid")

    def prepare(self):
        gm = self.gm
        gm.window.run("prepare")
        page = gm.campaign_page.prepare
        for key in [each.key for each in page.contents.entries if each.key]:
            page.enter(key)
            gm.settle()
            self.look(f"Prepare, {key}")
            for name in ("edit", "create", "abilities", "add", "portrait", "print", "forecast"):
                if page.offers(name):
                    self.through(name)
                    gm.window.run("play")
                    gm.window.run("prepare")
                    page.enter(key)


@pytest.mark.parametrize(
    ("game", "code", "zoom", "size"),
    every_layout(
        product(GAMES, language.LANGUAGES, [100, 150], SIZES),
        # The tightest of each game, since French is the longer, and the usual one.
        always=[
            ("vault", "fr", 150, (1024, 600)),
            ("requiem", "fr", 150, (1024, 600)),
            ("vault", "en", 100, (1366, 768)),
        ],
    ),
    ids=str,
)
def test_every_page_and_dialog_is_whole_and_named(gm, game, code, zoom, size):
    language.use(code)
    gm.launch(game).prefer(zoom=zoom, language=code)
    gm.window.resize(*size)
    walk = Walk(gm)
    gm.settle()
    walk.look("before the fight")
    gm.keys("i <Ctrl+Enter> <Ctrl+Home>")
    QApplication.clipboard().setText("Nom\tJoueur\tNature\nAnna\tSam\t?\n")
    walk.play()
    walk.exchanges()
    walk.prepare()
    gm.window.run("new")
    gm.settle()
    walk.look("welcome")
    assert not walk.faults, "\n".join(f"{where}: {fault}" for fault, where in walk.faults.items())
    assert gm.window.size().toTuple() == size
    assert walk.screens > 100


def test_the_walk_would_find_each_kind_of_fault(themed, qtbot):
    frame = QWidget()
    qtbot.addWidget(frame)
    frame.resize(100, 60)
    QLabel("A long line of words", frame).setGeometry(0, 0, 30, 30)
    QLineEdit(frame).setGeometry(20, 0, 200, 30)
    frame.findChild(QLineEdit).setPlaceholderText("A hint of many words, " * 3)
    line = Elided()
    line.setParent(frame)
    line.say("A painted line that is wider than its frame")
    line.setGeometry(0, 30, 50, 30)
    frame.show()
    assert ellipses_in(frame) == [line.plain]
    found = " ".join(faults_in(frame))
    for kind in ("too narrow", "overlaps", "outside its frame", "unnamed", "cuts its words"):
        assert kind in found


@pytest.fixture(autouse=True)
def no_file_dialogs(monkeypatch):
    for name in ("getSaveFileName", "getOpenFileName"):
        monkeypatch.setattr(f"PySide6.QtWidgets.QFileDialog.{name}", lambda *_, **__: ("", ""))
