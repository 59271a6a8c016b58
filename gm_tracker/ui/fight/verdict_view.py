"""The verdict of the latest exchange, large, with what is still on offer."""

from functools import partial

from PySide6.QtWidgets import QFrame

from gm_tracker.core.log.events import Corrected, Redone, Standing, Undone
from gm_tracker.play.history import Update
from gm_tracker.play.verdict import Verdict, fall_in, is_play, play_events, verdict_of
from gm_tracker.text.language import _
from gm_tracker.text.log import when
from gm_tracker.text.rich import join
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.offers import KeyOf, OffersView, key_after_step
from gm_tracker.ui.dock.playing import take_up
from gm_tracker.ui.widgets.announcing import announce
from gm_tracker.ui.widgets.basic import Elided, Paragraph
from gm_tracker.ui.widgets.layouts import column

_RECENT = 12


class VerdictView(QFrame):
    def __init__(self, context: CommandContext) -> None:
        super().__init__()
        self._context = context
        self.verdict: Verdict | None = None
        self._fresh: int | None = None
        """The exchange that was played here last, until its round is over."""
        self.setObjectName("verdict")
        self.caption, self.headline = Elided("caption", "dim"), Paragraph(font="verdict")
        self.cost, self.brief = Paragraph(font="figure"), Elided()
        self.offers = OffersView(
            context, lambda offer: context.attempt(partial(take_up, context, offer))
        )
        parts = (self.caption, self.headline, self.cost, self.brief, self.offers)
        self.setLayout(column(*parts, spacing=2, margins=(16, 7, 16, 9)))
        self._find_latest()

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
        corrected = exchange.subject if exchange.is_correction else None
        if corrected and corrected.is_in_story and is_play(session.state.game, corrected.headline):
            exchange = corrected
        game = session.state.game
        is_news = is_play(game, exchange.headline) or fall_in(game, exchange)
        if update.is_only_secrecy:
            self._find_latest()
        elif exchange.standing is Standing.DONE and is_news:
            verdict, self._fresh = verdict_of(session.state.game, exchange), exchange.id
            self._show(verdict)
            announce(self, join([verdict.headline, verdict.brief], ". "))
        elif (
            isinstance(exchange.headline, Undone | Redone | Corrected)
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
            self.headline.say(verdict.headline)
        self.updateGeometry()

    def set_free(self, is_free: bool, in_grid: bool) -> None:
        """Beside a dialog, it gives way to one line of cost. In the grid, keys are text."""
        if verdict := self.verdict:
            self.cost.say_or_hide(verdict.cost if is_free else "")
            self.brief.say(verdict.brief)
            self.brief.setVisible(not is_free and bool(verdict.brief))
        session = self._context.session
        key_of: KeyOf = (lambda offer: "") if in_grid else key_after_step(session)
        self.offers.show_offers(session.offers if is_free else (), key_of)

    def wanted_height(self, width: int) -> int:
        return self.heightForWidth(width) if self.verdict else 0
