"""The optional turn timer. It only shows the time, and never ends a turn."""

from PySide6.QtCore import QElapsedTimer, QTimer

from gm_tracker.text.language import _
from gm_tracker.text.rich import Tone, toned
from gm_tracker.ui.widgets.basic import Label


class TurnTimer(Label):
    def __init__(self, seconds: int) -> None:
        super().__init__(font="figure", wrap=False)
        self.setAccessibleName(_("Time left in this turn"))
        self._seconds = seconds
        self._turn: object = None
        self._clock = QElapsedTimer()
        self.ticker = QTimer(self, interval=1000)
        self.ticker.timeout.connect(lambda: self.show_elapsed(round(self._clock.elapsed() / 1000)))
        self.hide()

    def follow(self, turn: object) -> None:
        """Start afresh whenever `turn` changes. None is no turn."""
        if turn == self._turn or not self._seconds:
            return
        self._turn = turn
        self.setVisible(turn is not None)
        self.ticker.stop()
        if turn is not None:
            self._clock.start()
            self.ticker.start()
            self.show_elapsed(0)

    def show_elapsed(self, elapsed: int) -> None:
        left = self._seconds - elapsed
        if left > 0:
            self.say("{}:{:02}".format(*divmod(left, 60)))
        else:
            self.say(toned(_("Time is up"), Tone.BAD))
            self.ticker.stop()
