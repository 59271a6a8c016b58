"""The verdict of the latest exchange, large, with its second try."""

from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from gm_tracker.core.game import Game
from gm_tracker.core.log.events import Standing
from gm_tracker.core.log.exchanges import Exchange
from gm_tracker.play.history import Update
from gm_tracker.play.questions.adjustments import Switch, second_try
from gm_tracker.play.verdict import Verdict, fall_in, is_play, play_events, verdict_of
from gm_tracker.text.language import _
from gm_tracker.text.log import when
from gm_tracker.text.rich import Tone, join, toned
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.offers import of_several_rollers, switch_label
from gm_tracker.ui.dock.playing import take_up
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.announcing import announce
from gm_tracker.ui.widgets.basic import Fitted, tooltip
from gm_tracker.ui.widgets.key_button import KeyButton
from gm_tracker.ui.widgets.layouts import column, give_ground, row

_RECENT, _WIDEST_OFFER = 12, 190
_HEIGHT, _BRIEF_HEIGHT = 97, 61
_CAPTION, _HEADLINE, _COST, _BRIEF_COST = 24, 30, 38, 28


def _is_news(game: Game, exchange: Exchange) -> bool:
    return is_play(game, exchange.headline) or fall_in(game, exchange) is not None


class VerdictView(QFrame):
    def __init__(self, parent: QWidget, context: CommandContext) -> None:
        super().__init__(parent)
        self._context = context
        self.verdict: Verdict | None = None
        self._fresh: int | None = None
        """The exchange that was played here last, until its round is over."""
        give_ground(self, "panel")
        self.caption = Fitted(_CAPTION, "caption", ink="dim")
        self.headline = Fitted(_HEADLINE, "verdict", "name", "small")
        self.cost = Fitted(_COST, "figure", "sheet", "small")
        self._offer: Switch | None = None
        self.second_try = KeyButton(self._take_up, "on")
        self.second_try.setMaximumWidth(theme.px(_WIDEST_OFFER))
        self.second_try.hide()
        below = row(self.cost, self.second_try)
        below.setStretch(0, 1)
        self.setLayout(
            column(self.caption, self.headline, below, spacing=0, margins=(16, 0, 16, 0))
        )
        self._find_latest()

    def _take_up(self) -> None:
        if self._offer:
            self._context.attempt(partial(take_up, self._context, self._offer))

    def set_brief(self, is_brief: bool) -> None:
        """Its height goes by the window's alone."""
        self.setFixedHeight(theme.px(_BRIEF_HEIGHT if is_brief else _HEIGHT))
        self.cost.setFixedHeight(theme.px(_BRIEF_COST if is_brief else _COST))
        self.caption.setVisible(not is_brief)

    def _find_latest(self) -> None:
        session = self._context.session
        game = session.state.game
        latest = next(session.recent(play_events(game), _RECENT), None)
        is_here = latest is not None and latest.last.fight == session.state.campaign.fight
        self._show(verdict_of(game, latest) if latest and is_here else None)

    def follow(self, update: Update) -> None:
        """Only a step of play changes it, a word on the one that it shows, or another fight."""
        session = self._context.session
        if not update.exchanges:
            return
        if update.exchanges[0] == session.open_exchange:
            return  # Its dice are still landing.
        exchange = session.log.exchange(update.exchanges[0])
        game, subject = session.state.game, exchange.subject
        corrected = subject if exchange.is_correction else None
        if corrected and corrected.is_in_story and is_play(game, corrected.headline):
            exchange = corrected
        if update.is_only_secrecy:
            self._find_latest()
        elif exchange.standing is Standing.DONE and _is_news(game, exchange):
            verdict, self._fresh = verdict_of(game, exchange), exchange.id
            self._show(verdict)
            announce(self, join([verdict.headline, verdict.cost], ". "))
        elif (
            exchange.is_correction
            or (subject and (subject.is_correction or _is_news(game, subject)))
            or session.state.campaign.fight != update.before.campaign.fight
        ):
            self._find_latest()
        elif self._fresh and session.state.round != update.before.round:
            self._fresh = None
            self._show(self.verdict)

    def _show(self, verdict: Verdict | None) -> None:
        self.verdict = verdict
        if verdict:
            age = _("Just now") if verdict.exchange == self._fresh else when(verdict.last)
            kind = _("corrected") if verdict.is_corrected else age
            self.caption.say(join([kind, _("secret") if verdict.is_secret else ""]))
        else:
            self.caption.say("")
        self.headline.say(verdict.headline if verdict else "")
        self.cost.say(
            verdict.cost if verdict else toned(_("The result of each roll shows here."), Tone.DIM)
        )
        self.setToolTip(tooltip(join([verdict.headline, verdict.cost], "\n") if verdict else ""))

    def set_free(self, is_free: bool, in_grid: bool) -> None:
        """In the grid, keys are text."""
        offers = self._context.session.offers if is_free else []
        self._offer = second_try(offers)
        if self._offer:
            label = switch_label(self._offer, of_several_rollers(offers))
            self.second_try.offer(label, "" if in_grid else self._offer.hotkey)
        self.second_try.setVisible(bool(self._offer))
