"""What is timed in an open window: from the key press, through the commit, to the paint."""

import time
from statistics import median

from PySide6.QtCore import QEvent, QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

_REPEATS, _ENDURANCE, _IDLE_SECONDS = 30, 5000, 2
KEY, CONTROL = Qt.Key, Qt.KeyboardModifier.ControlModifier


def wait(milliseconds):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def press(key, *modifiers):
    """Gives milliseconds. A layout asks for its paint in a later pass, hence three."""
    start = time.perf_counter()
    QTest.keyClick(QApplication.focusWidget(), key, *modifiers)
    for _ in range(3):
        # In the order of Qt's own loop, which deletes before it paints.
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        QApplication.processEvents()
    return (time.perf_counter() - start) * 1000


class Tasks:
    def __init__(self, window, memory):
        self._window, self._session, self._memory = window, window.session, memory
        window.activateWindow()
        assert QTest.qWaitForWindowActive(window)

    def run(self, names):
        wait(400)
        self._window.files.auto_backup.wait()
        return {name: getattr(self, name)() for name in names}

    def _step(self, *key):
        before = self._session.state
        taken = press(*key)
        assert self._session.state is not before
        assert not (self._session.trouble or self._window.campaign_page.panel)
        return taken

    def settled(self):
        return self._memory()

    def next(self):
        return median(self._step(KEY.Key_N) for _ in range(_REPEATS))

    def _hurt(self):
        press(KEY.Key_T)
        press(KEY.Key_1)
        taken = self._step(KEY.Key_Return)
        self._step(KEY.Key_Z, CONTROL)
        return taken

    def damage(self):
        return median(self._hurt() for _ in range(_REPEATS // 2))

    def search(self):
        """For a word in the oldest entry only, from its last letter, typing pause included."""
        from tests.benchmarks.campaigns import RARE_WORD

        log, times = self._window.campaign_page.play.log, []
        for _ in range(3):
            press(KEY.Key_F, CONTROL)
            QTest.keyClicks(log.search, RARE_WORD)
            start = time.perf_counter()
            while log.model.filter.text != RARE_WORD:
                wait(1)
            log.repaint()
            times.append((time.perf_counter() - start) * 1000)
            assert len(log.model.items) == 1
            press(KEY.Key_Escape)
        return median(times)

    def prepare(self):
        """The slowest of each kind of key, in a library that is open."""
        first = press(KEY.Key_F3)
        times = {"move": max(press(KEY.Key_Down) for _ in range(10))}
        times["sort"] = max(press(KEY.Key_S) for _ in range(8))
        press(KEY.Key_F, CONTROL)
        times["search"] = max(press(each) for each in "ture 49")
        press(KEY.Key_Return)
        times["add"] = self._step(KEY.Key_Plus)
        press(KEY.Key_Return)
        QTest.keyClicks(QApplication.focusWidget(), "Renamed")
        return {"open": first, **times, "save": self._step(KEY.Key_Return)}

    def idle(self):
        """In percent of one core."""
        wait(200)
        start = time.process_time()
        wait(_IDLE_SECONDS * 1000)
        return (time.process_time() - start) / _IDLE_SECONDS * 100

    def growth(self):
        """Nothing is timed here, so the disk is not waited for, nor every Next painted."""
        self._session._file._live.connection.execute("PRAGMA synchronous = OFF")
        start = self._memory()
        for _ in range(_ENDURANCE // 20):
            self._hurt()
            for _ in range(3):
                QTest.keyClicks(QApplication.focusWidget(), "nnnnn")
                self._step(KEY.Key_N)
        assert self._session.state.turn.number > _ENDURANCE * 18 // 20
        return self._memory() - start
