"""The quiet line of odds in a dice dialog, and the chart that a key unfolds under it."""

from PySide6.QtWidgets import QWidget

from gm_tracker.play.questions.shown import Odds, Plot
from gm_tracker.text.language import _
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.widgets.background_work import BackgroundWork
from gm_tracker.ui.widgets.basic import Paragraph
from gm_tracker.ui.widgets.chart import Chart
from gm_tracker.ui.widgets.keys import Hint
from gm_tracker.ui.widgets.layouts import column

CHART_KEY = "C"


class OddsView(QWidget):
    def __init__(self, context: CommandContext) -> None:
        super().__init__()
        self._context = context
        self._odds: Odds | None = None
        self.label, self.chart = Paragraph("small", "dim", 120), Chart()
        self.setLayout(column(self.label, self.chart, spacing=2))
        self._lines = BackgroundWork[str](self, self.label.say)
        self._plot = BackgroundWork[Plot](self, self.chart.show_plot)
        self.chart.hide()
        self.hide()

    @property
    def is_working(self) -> bool:
        return self._lines.is_running or self._plot.is_running

    def show_odds(self, odds: Odds | None) -> None:
        if not self._context.preferences.odds:
            odds = None
        if odds == self._odds:
            return
        self._odds = odds
        self.setVisible(odds is not None)
        self._lines.stop()
        if odds is not None:
            self.label.say(_("Working out the odds…"))
            self._lines.start(odds.lines())
        self._draw()

    def _draw(self) -> None:
        self._plot.stop()
        if self._odds is not None and not self.chart.isHidden():
            self.chart.show_plot(Plot(_("Working out the odds…"), {}))
            self._plot.start(self._odds.plot())

    def show_chart(self, is_shown: bool) -> None:
        if is_shown == self.chart.isHidden():
            self.chart.setVisible(is_shown)
            self._draw()

    def key(self, name: str) -> bool:
        used = name == CHART_KEY and self._odds is not None
        if used:
            self.show_chart(self.chart.isHidden())
        return used

    def hints(self) -> list[Hint]:
        return [] if self._odds is None else [Hint((CHART_KEY,), _("Chart"))]
