"""Exchanges that are played again on an earlier state: a second try, and a correction."""

from collections.abc import Iterator

from gm_tracker.core.state import Action, Draft, State, rehearse
from gm_tracker.play.exchange import answers
from gm_tracker.play.exchange.open_exchange import OpenExchange
from gm_tracker.play.flows.asker import Answers, Flow
from gm_tracker.play.history import History, Secrecy
from gm_tracker.play.questions.adjustments import Switch


class _Replay(OpenExchange):
    def __init__(
        self, history: History, ids: Iterator[int], flow: Flow, earlier: Answers, past: State
    ) -> None:
        super().__init__(history, ids, flow, earlier)
        self._past = past

    @property
    def state(self) -> State:
        return self._past

    def _keep(self, action: Action) -> None:
        self._past = rehearse(self._past, action)


class Correction(_Replay):
    """Its flow ends with the difference that it makes now, so its action is for the present."""

    @property
    def _secrecy(self) -> Secrecy:
        return Secrecy(self.is_secret, self._past)


class SecondTry(_Replay):
    """Takes up an offer of the exchange that has just ended, whose step it then replaces."""

    def __init__(self, history: History, ids: Iterator[int], first: OpenExchange) -> None:
        last = next(history.steps_back())
        past = history.state.with_writes(last.before)
        super().__init__(history, ids, first.flow, first.earlier, past)
        self.first, self._id = first, last.exchange
        self.given, self.progress, self.remark = first.given, first.progress, first.remark
        self.rolls, self.is_secret = first.rolls, first.is_secret
        self._kept: list[Action] = []

    def take_up(self, offer: Switch) -> None:
        self._history.open_exchange = self._id
        try:
            self.use(offer)
        except BaseException:
            self.is_open, self._history.open_exchange = False, None
            raise

    def _keep(self, action: Action) -> None:
        super()._keep(action)
        self._kept.append(action)

    def _rehearse(self, action: Action) -> Draft:
        return rehearse(self._past, action)

    def _apply(self, action: Action) -> Draft:
        def whole(draft: Draft) -> None:
            for kept in self._kept:
                kept(draft)
            draft.logged.clear()  # The step is known by its first event.
            action(draft)

        return self._history.replace_last_step(whole, self._secrecy)

    def back(self, line: str | None = None) -> None:
        """What the first try settled is not taken back from here, but by a correction."""
        at = answers.last_step(self.given, line)
        if at is not None and at > len(self.first.given):
            super().back(line)
        else:
            self.cancel()

    def _abandon(self) -> None:
        """The step stands as it was, and any new dice are struck out."""
        self.rolls.follow(self.first.progress.rolls, (), self._secrecy)
        self._history.open_exchange = None
