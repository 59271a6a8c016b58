"""The quiet line of odds in a dice dialog, and the chart that a key unfolds under it."""

from collections.abc import Iterator
from typing import Protocol

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gm_tracker.text.language import _
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.dock.stage import Hint
from gm_tracker.ui.widgets.background_work import BackgroundWork
from gm_tracker.ui.widgets.basic import Button, Label, column, row
from gm_tracker.ui.widgets.chart import Chart, Plot

CHART_KEY = "C"


class Question(Protocol):
    """A value, so that an equal one is not worked out again. Each yields None to pause."""

    def lines(self) -> Iterator[str | None]:
        """Each text replaces the one before, so that quick figures need not wait for slow ones."""

    def plot(self) -> Iterator[Plot | None]: ...


class OddsView(QWidget):
    def __init__(self, panel: Panel) -> None:
        super().__init__()
        self._panel = panel
        self._question: Question | None = None
        self.label, self.chart = Label(font="small"), Chart()
        top = row(self.label)
        top.addWidget(Button(_("Chart"), self.toggle_chart, "small"), 0, Qt.AlignmentFlag.AlignTop)
        top.setStretch(0, 1)
        self.setLayout(column(top, self.chart, spacing=2))
        self._lines = BackgroundWork[str](self, self.label.say)
        self._plot = BackgroundWork[Plot](self, self.chart.show_plot)
        self.chart.hide()
        self.hide()

    @property
    def is_working(self) -> bool:
        return self._lines.is_running or self._plot.is_running

    def ask(self, question: Question | None) -> None:
        if not self._panel.context.preferences.odds:
            question = None
        if question == self._question:
            return
        self._question = question
        self.setVisible(question is not None)
        self._lines.stop()
        if question is not None:
            self.label.say(_("Working out the odds…"))
            self._lines.start(question.lines())
        self._draw()

    def _draw(self) -> None:
        self._plot.stop()
        if self._question is not None and not self.chart.isHidden():
            self.chart.show_plot(Plot(_("Working out the odds…"), {}))
            self._plot.start(self._question.plot())

    def toggle_chart(self) -> None:
        self.chart.setVisible(self.chart.isHidden())
        self._draw()

    def key(self, name: str) -> bool:
        used = name == CHART_KEY and self._question is not None
        if used:
            self.toggle_chart()
        return used

    def hints(self) -> list[Hint]:
        return [] if self._question is None else [Hint((CHART_KEY,), _("Chart"))]
