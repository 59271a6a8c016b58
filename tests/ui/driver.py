"""A GM at the keyboard: keys go to whatever has the focus, and results are read off the screen."""

import re
from contextlib import contextmanager
from random import Random

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton, QWidget

from gm_tracker.core.dice.throws import RandomDice
from gm_tracker.core.records import Character
from gm_tracker.games.registry import GAMES
from gm_tracker.storage.home import Home
from gm_tracker.storage.log_reader import LogFilter
from gm_tracker.text.language import _
from gm_tracker.transfer.campaigns import create_campaign, sample_campaign
from gm_tracker.ui.dock.line_view import SumView
from gm_tracker.ui.shell.window import MainWindow
from gm_tracker.ui.widgets import progress
from gm_tracker.ui.widgets.basic import Elided, Label
from gm_tracker.ui.widgets.before_paint import settle_layouts
from gm_tracker.ui.widgets.chips import ChipRow
from gm_tracker.ui.widgets.form import Form
from gm_tracker.ui.widgets.key_button import KeyButton
from tests.support import dice

NONE, SHIFT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier
FRENCH_TOP_ROW = str.maketrans("1234567890", "&é\"'(-è_çà")
WITH_CAPS_LOCK = str.maketrans("1234567890", "&É\"'(-È_ÇÀ")


class Gm:
    def __init__(self):
        self.window = None
        self.layout = {}

    def launch(self, sample=None, state=None):
        self.window = MainWindow(Home())
        if sample or state:
            path = Home().campaigns_folder() / "test.gmtracker"
            self.window.files.adopt(create_campaign(path, state or sample_campaign(GAMES[sample])))
            self.session.dice = RandomDice(Random(1))
        else:
            self.window.files.start()
        self.window.show()
        self.window.activateWindow()
        assert QTest.qWaitForWindowActive(self.window)
        return self

    def quit(self):
        if self.window:
            if self.window.session:
                self.window.session.declared.clear()
            if not self.window.close():  # A test may end in a form or a roll.
                assert self.panel.leaving.is_asking
                self.panel.cancel()
                assert self.window.close()
            self.window.deleteLater()
            self.window = None
            self.settle()

    def restart(self):
        self.quit()
        self.launch()

    def settle(self):
        for _each in range(2):
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        settle_layouts()  # A figure from the background may have come in the last pass.

    def keys(self, script):
        """`a c3 <Enter>`: named keys are in angle brackets. Spaces are not typed."""
        for named, typed in re.findall(r"<([^<> ]+)>|(\S)", script):
            if named:
                self._press(named)
            else:
                self._type(typed.translate(self.layout))

    def keys_at_once(self, script):
        """As keys that piled up in a busy moment: no timer runs between them, and no paint."""
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(self, "settle", lambda: None)
            self.keys(script)
        self.settle()

    def type(self, text):
        for character in text:
            self._type(character)

    def _press(self, name):
        combination = QKeySequence(
            name.replace("Enter", "Return").replace("Shift+Tab", "Shift+Backtab")
        )[0]
        text = " " if name == "Space" else ""
        self._send(combination.key(), text, combination.keyboardModifiers())

    def _type(self, character):
        self._send(
            Qt.Key(ord(character.upper()[0])), character, SHIFT if character.isupper() else NONE
        )

    def _send(self, key, text, modifiers):
        target = QApplication.activePopupWidget() or QApplication.focusWidget()
        assert target is not None, "the keys are dead: nothing has the focus"
        if text.isascii():
            QTest.sendKeyEvent(QTest.KeyAction.Click, target, key, text, modifiers)
        else:  # PySide 6.8 would give the other only the first byte.
            for is_press in (True, False):
                QTest.simulateEvent(target, is_press, key, modifiers, text, False)
        self.settle()

    @contextmanager
    def meanwhile(self, *looks):
        """All work is long. At each look at its progress, the GM does or types the next thing."""
        waiting, advance = list(looks), progress.ProgressCard.advance

        def look(card, done, total):
            advance(card, done, total)
            act = waiting.pop(0) if waiting else ""
            act(card) if callable(act) else self.keys(act)

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(progress, "_PATIENCE_SECONDS", 0)
            patch.setattr(progress, "_FRAME_SECONDS", 0)
            patch.setattr(progress.ProgressCard, "advance", look)
            yield
        assert not waiting, "the work did not show its progress that often"

    def prefer(self, **changes):
        self.window.prefer(replace(self.window.home.preferences(), **changes))
        self.settle()

    def will_throw(self, faces):
        self.session.dice = dice(faces)

    def go(self, name):
        self.keys("g")
        self.type(name)
        self.keys("<Enter>")

    def fill(self, fields):
        """Tab to each field of a form by its label, and type or press keys. Then Enter."""
        for label, keys in fields:
            for _each in range(60):
                if QApplication.focusWidget().accessibleName() == label:
                    break
                self.keys("<Tab>")
            assert QApplication.focusWidget().accessibleName() == label
            self.keys(keys) if "<" in keys else self.type(keys)
        self.keys("<Enter>")

    def click(self, widget, point=None, modifiers=NONE):
        QTest.mouseClick(
            widget, Qt.MouseButton.LeftButton, modifiers, point or widget.rect().center()
        )
        self.settle()

    def double_click(self, widget, point):
        QTest.mouseDClick(widget, Qt.MouseButton.LeftButton, NONE, point)
        self.settle()

    def press_button(self, text):
        buttons = QApplication.activeWindow().findChildren(QPushButton)
        self.click(
            next(
                each
                for each in buttons
                if each.isVisible() and each.isEnabled() and each.text().startswith(text)
            )
        )

    def click_main(self):
        self.click(self.panel.header.main)

    def click_option(self, start):
        options = self.panel.stage.list
        at = next(at for at, label in enumerate(self.options) if label.startswith(start))
        options.scrollTo(index := options.model().index(at))
        self.click(options.viewport(), options.visualRect(index).center())

    def click_faces(self, faces):
        for face in faces:
            self.click(self.panel.stage.head.pad.buttons[(int(face) or 10) - 1])

    def field(self, label):
        shown = filter(QWidget.isVisible, self.window.findChildren(QWidget))
        return next(each for each in shown if each.accessibleName() == label)

    def click_choice(self, label, start):
        """In a drop-down list of a form."""
        box = self.field(label)
        self.click(box)
        index = box.model().index(box.findText(start, Qt.MatchFlag.MatchStartsWith), 0)
        box.view().scrollTo(index)
        point = box.view().visualRect(index).center()
        QTest.mouseMove(box.view().viewport(), point)
        self.click(box.view().viewport(), point)
        self.window.activateWindow()
        self.settle()
        assert box.currentText().startswith(start)

    def click_and_type(self, label, text):
        self.click(self.field(label))
        self.type(text)

    def cell_point(self, name, title="Name", x=30):
        model = self.table.rows
        column = [each.title for each in model.columns].index(title)
        box = self.table.visualRect(model.index(self.names.index(name), column))
        return QPoint(box.left() + x, box.center().y())

    def click_cell(self, name, title="Name", x=30, modifiers=NONE):
        self.click(self.table.viewport(), self.cell_point(name, title, x), modifiers)

    @property
    def campaign_page(self):
        return self.window.campaign_page

    @property
    def session(self):
        return self.campaign_page.session

    @property
    def table(self):
        return self.campaign_page.play.table

    @property
    def panel(self):
        return self.campaign_page.panel

    @property
    def rows(self):
        model = self.table.rows
        return [
            {
                column.title: model.data(model.index(row, at))
                for at, column in enumerate(model.columns)
            }
            for row in range(model.rowCount())
        ]

    @property
    def names(self):
        return [row[_("Name")] for row in self.rows]

    def row(self, name):
        return self.rows[self.names.index(name)]

    def character(self, name):
        return next(each for each in self.session.state.every(Character) if each.name == name)

    def sheet(self, name):
        return self.character(name).sheet

    def spent(self, name, what):
        return self.session.state.spent(self.character(name).id, what)

    @property
    def acting(self):
        return self.campaign_page.top.now.plain.removeprefix("Now ")

    @property
    def selected(self):
        return [who.name for who in self.session.state.who(self.campaign_page.context.selection)]

    def words_in(self, widget):
        labels = [label.plain for label in widget.findChildren(Label) if label.isVisible()]
        forms = filter(QWidget.isVisible, widget.findChildren(Form))
        labels += (title for form in forms for _editor, title in form.titles)
        return "\n".join(labels).replace("\u00a0", " ")

    @property
    def dock(self):
        """All that the dock says, its chips included."""
        shown = self.panel or self.campaign_page.play.idle
        return self._all_said_in(shown)

    @property
    def verdict(self):
        """With all that its exchange still offers."""
        play = self.campaign_page.play
        return "\n".join(map(self._all_said_in, (play.verdict, play.idle.offers)))

    def _all_said_in(self, widget):
        def visible(kind):
            return [each for each in widget.findChildren(kind) if each.isVisible()]

        return "\n".join(
            [
                self.words_in(widget),
                *(each.plain for each in visible(Elided)),
                *(f"{each.label} ({each.key})" for each in visible(KeyButton)),
                *(chip.text for each in visible(ChipRow) for chip in each.chips),
                *(each.accessibleName() for each in visible(SumView)),
            ]
        )

    @property
    def options(self):
        return [label for label, _detail in self.panel.stage.list.labels]

    @property
    def log(self):
        """The log on screen, newest first."""
        model = self.campaign_page.play.log.model
        return [model.data(model.index(row)) for row in range(model.rowCount())]

    def unfolded(self):
        """Unfolds the log's newest line, and gives what it then says."""
        model = self.campaign_page.play.log.model
        model.unfold(0, True)
        return model.items[0].passage

    @property
    def events(self):
        return [event for each in self.session.log.exchanges(LogFilter()) for event in each.events]
