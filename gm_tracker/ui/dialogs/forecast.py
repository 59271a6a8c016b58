"""The forecast dialog: its figures fill in as the fights are played."""

from random import Random

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressBar

from gm_tracker.core.forecast.forecast import FIGHTS, Forecast
from gm_tracker.games.registry import PACKAGES
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.questions.shown import Plot
from gm_tracker.text import forecast as words
from gm_tracker.text.language import _
from gm_tracker.text.phrases import at_most
from gm_tracker.text.rich import join
from gm_tracker.ui.dock.asking import Ending, ask_stage, open_dialog
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.stage import Host, Stage
from gm_tracker.ui.widgets.background_work import BackgroundWork
from gm_tracker.ui.widgets.basic import Label
from gm_tracker.ui.widgets.chart import Chart
from gm_tracker.ui.widgets.layouts import column, row

_FIGHTS_BETWEEN_FIGURES, _MOST_LINES = 500, 20


def open_forecast(context: CommandContext) -> None:
    state, selected = context.state, next(iter(context.selection), None)
    forecast = Forecast(state, PACKAGES[state.game.id].tactics(), selected)

    def show(ask: Asker) -> Ending:
        ask.set_title(_("Forecast"))
        return ask_stage(ask, "forecast", lambda panel, answer: ForecastStage(panel, forecast))

    open_dialog(context, show)


class ForecastStage(Stage):
    def __init__(self, panel: Host, forecast: Forecast) -> None:
        super().__init__(panel)
        self.forecast, self._shown = forecast, 0
        self._verdict, self._undecided = Label(font="figure"), Label()
        self._fates, self._uses = Label(font="sheet"), Label(font="sheet")
        self._count = Label(words.progress(forecast), font="small", wrap=False)
        self.bar = QProgressBar(maximum=FIGHTS, textVisible=False)
        self.chart, self.what_if = Chart(), Chart()
        self.setLayout(
            column(
                self._verdict,
                self._undecided,
                Label(words.left_out(), font="small"),
                row(self._count, self.bar),
                Label(words.what_if_title(forecast), font="caption"),
                self.what_if,
                self._fates,
                Label(_("Who used what"), font="caption"),
                self._uses,
                self.chart,
            )
        )
        self._undecided.hide()
        self.what_if.setVisible(bool(forecast.varied))
        self._work = BackgroundWork[bool](self, lambda _has_played: self._advance())
        panel.context.panel_closed.connect(self._stop)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(_("Forecast"))

    def _stop(self) -> None:
        self._work.stop()

    @property
    def is_running(self) -> bool:
        return self._work.is_running

    def activate(self) -> None:
        super().activate()
        self.setFocus()
        if not (self.is_running or self.forecast.figures.played):
            self._work.start(self.forecast.run(Random()))

    def _advance(self) -> None:
        played = self.forecast.figures.played
        self.bar.setValue(played)
        if self.forecast.is_done:
            self._work.stop()
        # Figures that changed at every slice could not be read. The first few come sooner.
        is_due = played - self._shown >= min(4 * self._shown, _FIGHTS_BETWEEN_FIGURES)
        if is_due or self._shown < played == FIGHTS or not self.is_running:
            self._show_figures()

    def _show_figures(self) -> None:
        forecast, figures = self.forecast, self.forecast.figures
        self._shown = figures.played
        self._count.say(words.progress(forecast))
        if figures.played:
            self._verdict.say(words.verdict(forecast))
            self._undecided.say_or_hide(words.undecided(forecast))
            self.chart.show_plot(Plot(_("Length in rounds, from now"), figures.lengths))
            self.chart.setVisible(bool(figures.lengths))
            self._fates.say(join(at_most(words.fates(forecast), _MOST_LINES), "\n"))
            self._uses.say(join(at_most(words.uses(forecast), _MOST_LINES), "\n"))
        if forecast.varied:
            self.what_if.show_plot(Plot(_("To win"), words.what_if(forecast)))
        self.panel.refresh()

    def primary(self) -> str:
        return _("Stop") if self.is_running else _("Done")

    def confirm(self) -> None:
        if self.is_running:
            self._work.stop()
            self._show_figures()
        else:
            self.panel.cancel()
