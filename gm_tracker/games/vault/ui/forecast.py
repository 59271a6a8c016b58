"""The forecast dialog: its figures fill in as the fights are played."""

from random import Random

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressBar

from gm_tracker.games.vault.rules.forecast import FIGHTS, Forecast, has_two_sides, lacking
from gm_tracker.games.vault.text import forecast as words
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.questions.shown import Plot
from gm_tracker.text.language import _
from gm_tracker.text.rich import join
from gm_tracker.ui.dock.asking import Ending, ask_stage, open_dialog
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.stage import Host, Stage
from gm_tracker.ui.widgets.background_work import BackgroundWork
from gm_tracker.ui.widgets.basic import Label
from gm_tracker.ui.widgets.chart import Chart
from gm_tracker.ui.widgets.layouts import column, row

_FIGHTS_BETWEEN_FIGURES = 100


def open_forecast(context: CommandContext) -> None:
    if not has_two_sides(context.state):
        context.noticed.emit(_("A forecast needs someone standing on each side."))
    elif gaps := lacking(context.state):
        context.noticed.emit(words.lacks(*gaps[0]))
    else:
        open_dialog(context, _show_forecast)


def _show_forecast(ask: Asker) -> Ending:
    ask.set_title(_("Forecast"))
    return ask_stage(
        ask, "forecast", lambda panel, answer: ForecastStage(panel, Forecast(ask.state))
    )


class ForecastStage(Stage):
    def __init__(self, panel: Host, forecast: Forecast) -> None:
        super().__init__(panel)
        self.forecast, self._shown = forecast, 0
        self._verdict, self._undecided = Label(font="figure"), Label()
        self._fates, self._count = Label(font="sheet"), Label(font="small", wrap=False)
        self.bar, self.chart = QProgressBar(maximum=FIGHTS, textVisible=False), Chart()
        self.setLayout(
            column(
                self._verdict,
                Label(words.caveat(), font="sheet"),
                self._undecided,
                row(self._count, self.bar),
                self.chart,
                self._fates,
                Label(words.tactics(), font="small"),
            )
        )
        self._undecided.hide()
        self._count.say(words.progress(forecast))
        self._work = BackgroundWork[int](self, self._advance)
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
        if not (self.is_running or self.forecast.played):
            self._work.start(self.forecast.run(Random()))

    def _advance(self, played: int) -> None:
        self.bar.setValue(played)
        if played == FIGHTS:
            self._work.stop()
        # Figures that changed at every slice could not be read. The first few come sooner.
        if not self.is_running or played - self._shown >= min(self._shown, _FIGHTS_BETWEEN_FIGURES):
            self._show_figures()

    def _show_figures(self) -> None:
        forecast = self.forecast
        self._shown = forecast.played
        self._count.say(words.progress(forecast))
        if forecast.played:
            self._verdict.say(words.verdict(forecast))
            self._undecided.say_or_hide(words.undecided(forecast))
            self.chart.show_plot(Plot(_("Length in rounds, from now"), forecast.lengths))
            self.chart.setVisible(bool(forecast.lengths))
            self._fates.say(join((words.fate(forecast, who) for who in forecast.stalkers), "\n"))
        self.panel.refresh()

    def primary(self) -> str:
        return _("Stop") if self.is_running else _("Done")

    def confirm(self) -> None:
        if self.is_running:
            self._work.stop()
            self._show_figures()
        else:
            self.panel.cancel()
