"""Taking up an offer of the exchange that has just ended, such as Karma."""

from gm_tracker.play.commands.running import Run
from gm_tracker.play.exchange import answers
from gm_tracker.play.exchange.open_exchange import OpenExchange
from gm_tracker.play.history import History
from gm_tracker.play.questions.adjustments import Switch


class Resumed(OpenExchange):
    """It is played on an earlier state, perhaps from where a first try left off."""

    first: OpenExchange | None = None

    def take_up(self, first: OpenExchange, offer: Switch) -> None:
        self.first, self.suggestions = first, first.suggestions
        self.given, self.progress, self.remark = first.given, first.progress, first.remark
        self.stays_secret |= first.is_secret
        self.switches.offers = [offer]
        self.switches.use(offer)

    def _keep_learnt(self, run: Run) -> bool:
        """A step of its own would come after this one, so the trait becomes part of this one."""
        return False

    def is_back_at_first_try(self, line: str | None) -> bool:
        """What the first try settled is not taken back from here, but by a correction."""
        at = answers.last_step(self.given, line)
        return self.first is not None and (at is None or at <= len(self.first.given))


class SecondTry(Resumed):
    """Its step replaces the last one, so that both are one exchange and one step to undo."""

    def __init__(self, history: History, first: OpenExchange) -> None:
        super().__init__(history, first.played)
        self.state = first.state.with_writes({}, history.state.next_id)
        self.rolls = first.rolls

    def take_up(self, first: OpenExchange, offer: Switch) -> None:
        self._history.open_exchange = first.id
        try:
            super().take_up(first, offer)
        except BaseException:
            self.is_open, self._history.open_exchange = False, None
            raise

    def _conclude(self, run: Run) -> None:
        self.step, self.id = run.draft, self._history.replace_last_step(run, self.is_secret)

    def back(self, line: str | None = None) -> None:
        if self.is_back_at_first_try(line):
            self.cancel()
        else:
            super().back(line)

    def _abandon(self) -> None:
        """The step stands as it was, and any new dice are struck out."""
        assert self.first is not None
        self.rolls.follow(self.first.progress.rolls, (), self.is_secret)
        self._history.open_exchange = None
